"""Reads one photo: every square's probabilities, upright."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine import Board, TileSet
from vision.arrays import Array, Image, undoing
from vision.board.camera_shift import plainly_differ, shades
from vision.board.location import follow, locate, locate_between
from vision.board.square_contents import Survey
from vision.errors import VisionError
from vision.pictures.photo import Photo
from vision.reading import EMPTY_INDEX, FIRST_LETTER, Reading, align
from vision.tiles.advice import advise
from vision.tiles.evidence import (
    bright,
    faded,
    square_odds,
    with_unseen_unknown,
    without_letter,
    without_proof_of_blank,
)
from vision.tiles.observations import Sight, look

READERS = ("net", "tesseract")
_ROOM = 0.35  # squares around its middle that the photo must show, or a square is cropped


def check_reader(reader: str) -> None:
    """Raise a `VisionError` that says what to do, unless this reader can be used here."""
    if reader not in READERS:
        raise VisionError("unknown_reader", reader=reader)
    if reader == "tesseract":
        from vision.tiles.tesseract import installed_languages

        installed_languages()


def read_board(
    photo: Photo,
    tiles: TileSet,
    *,
    reader: str = "net",
    previous: Reading | None = None,
    corners: Sequence[tuple[float, float]] | None = None,
    position: Board | None = None,
) -> Reading:
    """What lies on the board, or `VisionError` if no whole board is in the photo.

    `previous`, the game's last reading, saves time on what has not changed. `corners` are the
    grid's four corners in any order, as fractions of the photo's width and height. Of two boards
    it reads the one that shows the game's `position`, or else the larger.
    """
    check_reader(reader)
    pixels, followed = photo.pixels, None
    if corners is None and previous and _may_lie_as_before(pixels, previous):
        followed = follow(pixels, previous.grid)
    if corners is not None:
        surveys = [locate_between(pixels, corners)]
    else:
        surveys = [followed] if followed else locate(pixels)
    readings = [
        _read(pixels, survey, tiles, reader, previous)
        for survey in (surveys[:1] if position is None else surveys)
    ]
    if position is None or len(readings) == 1:
        return readings[0]
    # A turn changes a rack's worth of squares, so fewer differences are no reason against the larger.
    return min(readings, key=lambda reading: max(_differences(reading, position), tiles.rack))


def _may_lie_as_before(pixels: Image, previous: Reading) -> bool:
    if previous.shape != pixels.shape:
        return False
    return previous.shades is None or not plainly_differ(previous.shades, shades(pixels, previous.grid))


def _differences(reading: Reading, position: Board) -> int:
    seen = align(reading, position).board
    return sum(position.get(square) != seen.get(square) for square in {*position, *seen})


def _read(pixels: Image, survey: Survey, tiles: TileSet, reader: str, previous: Reading | None) -> Reading:
    sight = look(pixels, survey, tiles, previous if reader == "net" else None)
    odds = square_odds(sight, tiles)
    if reader == "tesseract":
        from vision.tiles.tesseract import with_its_letters

        named = (odds.argmax(-1) >= FIRST_LETTER) & sight.outputs.any(-1)
        odds = with_its_letters(odds, named, pixels, sight, tiles)
    return reading_of(sight, odds, tiles)


def _angles(sight: Sight) -> Array:
    """In degrees. A pose turns anticlockwise."""
    degrees = np.degrees(sight.placement.angles) - 90 * (sight.poses - sight.pose)
    return np.asarray((degrees * (-1 if sight.pose >= 4 else 1) + 180) % 360 - 180)


def reading_of(sight: Sight, odds: Array, tiles: TileSet) -> Reading:
    survey, unread = sight.survey, without_letter(sight)
    placement, pale = sight.placement, faded(odds, sight)
    odds = with_unseen_unknown(without_proof_of_blank(odds, pale), survey)
    laid = odds.argmax(-1) != EMPTY_INDEX
    reading = Reading(
        (".", "?", *tiles.letters),
        odds,
        survey.hidden,
        sight.outputs,
        survey.grid,
        sight.shape,
        glimpse=sight.glimpse,
        shades=sight.shades,
        washed=sight.glare.glaring & unread,
        odd=sight.odd & ~sight.glare.halo & unread,
        offsets=(placement.offsets[..., ::-1] * laid[..., None]).astype(np.float32),
        angles=(_angles(sight) * laid).astype(np.float32),
        foreign=placement.foreign & ~sight.glare.halo,
        faded=pale,
        bright=bright(sight) & laid,
        cropped=survey.raised.outside(sight.shape, _ROOM),
    )
    return replace(reading, advice=advise(reading, sight)).in_pose(undoing(sight.pose))
