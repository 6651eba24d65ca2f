"""Reads one photo: every square's probabilities, upright."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from engine import Board, TileSet
from vision.arrays import Array, Image, undoing
from vision.board.grid import CENTRES, project
from vision.board.location import follow, lies_as, locate, locate_between, other_board, quick_look
from vision.board.square_contents import Survey
from vision.classes import Kind
from vision.errors import VisionError
from vision.pictures.photo import Photo
from vision.reading import EMPTY_INDEX, FIRST_LETTER, SHAKEN, Reading, align
from vision.tiles.advice import advise
from vision.tiles.evidence import faded, square_odds, with_unseen_unknown, without_proof_of_blank
from vision.tiles.observations import Sight, look
from vision.tiles.visibility import visibility

READERS = ("net", "tesseract")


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
    """What lies on the board, as far as the photo shows it, or `VisionError` if it shows none.

    `previous`, the game's last reading, saves time on what has not changed. `corners` are the
    grid's four corners in any order, as fractions of the photo's width and height. Of two boards
    it reads the one that shows the game's `position`, or else the larger. A position also tells where a
    close-up lies, and leaves it to `infer_move` to refuse another layout.
    """
    check_reader(reader)
    pixels, followed = photo.pixels, None
    if corners is None and previous and previous.at_rest and previous.shape == pixels.shape:
        followed = follow(pixels, previous.grid)
    if corners is not None:
        surveys = [locate_between(pixels, corners)]
    elif followed:
        surveys = [followed]
    else:
        surveys = locate(pixels, quick_look(previous.grid, previous.shape)) if previous else locate(pixels)
    read = partial(_read, pixels, tiles=tiles, reader=reader, previous=previous)
    if not position:
        if refusal := other_board(surveys[0]):
            raise refusal
        return align(read(surveys[0]), Board())
    # A turn changes a rack's worth of squares, so fewer differences are no reason against the larger.
    survey, reading = min(
        ((survey, read(survey)) for survey in surveys),
        key=lambda each: len(surveys) > 1 and max(_differences(each[1], position), tiles.rack),
    )
    if len(reading.places) > 1:
        # The tiles may know better than the premiums, by which each square was judged.
        middle = project(
            np.linalg.inv(survey.grid.matrix) @ align(reading, position).grid.matrix, CENTRES[7, 7]
        )
        if (shift := (middle - CENTRES[7, 7]).round().astype(int)).any():
            reading = read(survey := survey.shifted(pixels, *shift))
    refusal = other_board(survey)
    return replace(reading, other_layout=refusal is not None and refusal.code == "other_layout")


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
    reading = reading_of(sight, odds, tiles)
    # A score sheet has lines too, and a few of its cells can pass for premiums.
    if (survey.is_close_up or not survey.trusted) and not SHAKEN < reading.firmness < np.inf:
        raise VisionError("no_board")
    return replace(reading, at_rest=previous is None or lies_as(survey.grid, previous.grid))


def _angles(sight: Sight) -> Array:
    """In degrees. A pose turns anticlockwise."""
    degrees = np.degrees(sight.placement.angles) - 90 * (sight.poses - sight.pose)
    return np.asarray((degrees * (-1 if sight.pose >= 4 else 1) + 180) % 360 - 180)


def reading_of(sight: Sight, odds: Array, tiles: TileSet) -> Reading:
    survey, kinds, pale = sight.survey, sight.survey.kinds, faded(odds, sight)
    odds = with_unseen_unknown(without_proof_of_blank(odds, pale), survey)
    laid, (seen, cause, foreign) = odds.argmax(-1) != EMPTY_INDEX, visibility(sight, odds, pale)
    reading = Reading(
        (".", "?", *tiles.letters),
        odds,
        seen,
        cause,
        sight.outputs,
        survey.grid,
        sight.shape,
        glimpse=sight.glimpse,
        offsets=(sight.placement.offsets[..., ::-1] * laid[..., None]).astype(np.float32),
        angles=(_angles(sight) * laid).astype(np.float32),
        foreign=foreign,
        blank_looks=(kinds[..., Kind.BLANK] - kinds[..., Kind.EMPTY] + sight.colour).astype(np.float32),
        places=survey.shifts if survey.outside.any() else np.zeros((1, 3)),
    )
    return replace(reading, advice=advise(reading, sight)).in_pose(undoing(sight.pose))
