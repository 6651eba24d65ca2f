"""Tiles that lie off their squares or turned, and other things on the board."""

from dataclasses import replace

import numpy as np
import pytest

from tests.vision.positions import drawn, names, seen
from vision import Reading


def with_a_pushed_tile():
    offsets = np.zeros((15, 15, 2), np.float32)
    offsets[3, 2] = 0.1, 0.45
    return replace(seen(drawn("C4", "A")), offsets=offsets)


@pytest.mark.parametrize("pose", range(8))
def test_an_offset_turns_with_the_board(pose):
    turned, neighbour = with_a_pushed_tile().in_pose(pose), seen(drawn("D4", "A")).in_pose(pose)
    (square,), (towards,) = turned.board, neighbour.board
    assert np.round(turned.offsets[square] * 2).tolist() == np.subtract(towards, square).tolist()


def test_a_tile_between_two_squares_is_unsure_also_when_stored():
    assert names(Reading.from_bytes(with_a_pushed_tile().to_bytes()).unsure) == ["C4"]
