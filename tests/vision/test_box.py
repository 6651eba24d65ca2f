"""What the box's counts say about a reading."""

import numpy as np

from tests.vision.positions import STUDIO, drawn, read
from vision.arrays import normalised
from vision.reading import SURE_MARGIN, margins
from vision.tiles.box import within


def weighed(nats, counts):
    odds = within(normalised(np.array(nats, np.float32)), counts)
    return odds.argmax(-1).tolist(), (margins(odds) > SURE_MARGIN).tolist()


def test_a_tile_in_doubt_is_not_the_face_that_is_used_up():
    assert weighed([[12, 0, 0], [9, 8, 0]], [1, 1, 1]) == ([0, 1], [True, True])


def test_nothing_changes_while_the_box_has_enough():
    assert weighed([[12, 0, 0], [9, 8, 0]], [2, 1, 1]) == ([0, 0], [True, False])


def test_one_clear_tile_too_many_stays_and_is_unsure():
    assert weighed([[20, 0, 0], [15, 0, 0]], [1, 1, 1]) == ([0, 0], [True, False])
    assert weighed([[20, 0, 0]], [0, 1, 1]) == ([0], [False])


def test_two_that_are_alike_in_doubt_are_both_unsure():
    assert weighed([[9, 5, 0], [9, 5, 0]], [1, 1, 1])[1] == [False, False]


def test_tiles_from_several_boxes_are_not_doubted():
    assert read(STUDIO.photo(drawn("F8", "PIZZA"))).unsure
    assert not read(STUDIO.photo(drawn("B8", "ZZZXXXJJJKKK"))).unsure
