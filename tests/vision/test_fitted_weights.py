"""The weights of the evidence come from a command, and belong to the nets that are shipped."""

import json

import numpy as np

from training import fit_evidence, record
from vision.nets import MODELS
from vision.tiles.evidence import WEIGHTS, signs


def test_the_weights_were_fitted_to_these_nets_and_these_signs():
    made = json.loads((record.RECORDS / "evidence.json").read_text(encoding="utf-8"))
    assert made["nets"] == {net.stem: record.digest(net) for net in MODELS.glob("*.onnx")}
    assert [*json.loads(WEIGHTS.read_bytes())] == [*signs(fit_evidence.example(0)[0])]


def test_the_fit_finds_the_weights_that_made_its_examples():
    rng, true = np.random.default_rng(0), np.array([[2, 0], [0, -1], [-1, 1]])
    rows = rng.normal(size=(5000, 2))
    truths = (np.pad(rows @ true.T, ((0, 0), (1, 0))) + rng.gumbel(size=(5000, 4))).argmax(1)
    np.testing.assert_allclose(fit_evidence.fitted(rows, truths), true, atol=0.15)
