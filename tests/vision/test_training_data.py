import numpy as np

from training import make_data
from training.batches import Shards
from training.render.dice import Dice
from vision import nets
from vision.classes import READ_FACES, SURVEY_KINDS


def test_a_shard_depends_on_its_seed_alone(monkeypatch):
    monkeypatch.setattr(make_data, "SCENES_PER_SHARD", 2)
    first, again, other = (make_data.render_shard(seed) for seed in (1, 1, 2))
    assert all(np.array_equal(first[name], again[name]) for name in first)
    assert not np.array_equal(first["views"], other["views"])


def test_the_labels_of_new_renders_agree_with_the_shipped_nets(monkeypatch, tmp_path):
    monkeypatch.setattr(make_data, "SCENES_PER_SHARD", 8)
    make_data.write_shard(tmp_path, 9999)
    shards = Shards(tmp_path, Dice(0))
    faces, labels, *_ = shards.faces(200)
    said = nets.session("reader").run(None, {"x": faces})[0][:, READ_FACES].argmax(1)
    assert (said == labels)[labels >= 0].mean() > 0.7
    views, kinds, *_ = shards.views(1, squares=17)
    said = nets.session("surveyor").run(None, {"x": views})[0][:, SURVEY_KINDS].argmax(1)
    assert (said == kinds)[kinds >= 0].mean() > 0.9
