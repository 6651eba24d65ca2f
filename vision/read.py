"""Reads one photo: every square's probabilities, upright."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine import TileSet
from vision import letters
from vision.advice import advise
from vision.arrays import Array, Image, in_pose, normalised, undoing
from vision.classes import POSES, SIZE, Kind
from vision.colours import tile_likeness
from vision.errors import VisionError
from vision.evidence import square_odds
from vision.glimpse import glimpse, unchanged_tiles
from vision.grid import FaceCutter
from vision.load import Photo
from vision.locate import follow, locate, locate_between
from vision.reading import EMPTY_INDEX, FIRST_LETTER, HIDDEN, Reading, half_hidden, margins

READERS = ("net", "tesseract")
_WORTH_READING = np.log(0.01)  # log-probability of a tile
_SETTLED_MARGIN = 6.0  # nats; an unchanged tile that was read so clearly is not read again
_TRUSTED_FIT, _DISTRUST = 0.65, 0.3  # below this `Survey.fit` the grid may be off, and all margins shrink so
_HIDDEN_TILE_COST = 2.0  # nats; an unseen square is more often empty than not


def _known_tiles(previous: Reading | None, now: Image) -> tuple[int | None, Array]:
    """How the board lies, and the last photo's numbers for the clear tiles that still look the same."""
    outputs = np.zeros((SIZE, SIZE, letters.OUTPUTS), np.float32)
    if previous is None or previous.glimpse is None:
        return None, outputs
    clear = margins(previous.odds) > _SETTLED_MARGIN
    # One accent is too like another in a thumbnail.
    clear &= np.array([face.isascii() and face.isalpha() for face in previous.faces])[
        previous.odds.argmax(-1)
    ]
    if not (found := unchanged_tiles(previous.glimpse, now, clear)):
        return None, outputs
    pose, same = found
    outputs[same] = in_pose(previous.tile_outputs, pose)[same]
    return pose, outputs


def _with_hidden_unknown(odds: Array, hidden: Array) -> Array:
    unknown = np.full(odds.shape[-1], -_HIDDEN_TILE_COST - np.log(odds.shape[-1]), np.float32)
    unknown[EMPTY_INDEX] = 0
    share = hidden.clip(1e-9, 1 - 1e-6)[..., None]
    return normalised(np.logaddexp(odds + np.log1p(-share), unknown + np.log(share)))


def check_reader(reader: str) -> None:
    """Raise a `VisionError` that says what to do, unless this reader can be used here."""
    if reader not in READERS:
        raise VisionError("unknown_reader", reader=reader)
    if reader == "tesseract":
        from vision.tesseract import installed_languages

        installed_languages()


def read_board(
    photo: Photo,
    tiles: TileSet,
    *,
    reader: str = "net",
    previous: Reading | None = None,
    corners: Sequence[tuple[float, float]] | None = None,
) -> Reading:
    """What lies on the board, or `VisionError` if no whole board is in the photo.

    `previous`, the game's last reading, saves time on what has not changed. `corners` are the
    grid's four corners in any order, as fractions of the photo's width and height.
    """
    check_reader(reader)
    pixels, followed = photo.pixels, None
    if corners is None and previous and previous.shape == pixels.shape:
        followed = follow(pixels, previous.grid)
    survey = followed or (locate(pixels) if corners is None else locate_between(pixels, corners))
    hidden = np.where(survey.outside, 1, np.exp(survey.kinds[..., Kind.HIDDEN])).astype(np.float32)
    kinds = normalised(survey.kinds[..., : Kind.HIDDEN])
    colour = tile_likeness(survey) * ~half_hidden(hidden)
    wanted = (
        np.logaddexp(kinds[..., Kind.LETTER], kinds[..., Kind.BLANK]) + colour.clip(-1, 3) > _WORTH_READING
    )
    wanted &= hidden < 0.98
    lettered = (kinds.argmax(-1) == Kind.LETTER) & (hidden < HIDDEN)

    thumbnails = glimpse(survey)
    pose, outputs = _known_tiles(previous if reader == "net" else None, thumbnails)
    known = outputs.any(-1)
    cutter, centres = FaceCutter(pixels, survey.raised), survey.face_centres
    if pose is None:
        pose = letters.way_up(cutter, centres[lettered])
    fresh = wanted & ~known
    outputs[fresh], poses = letters.read_tiles(cutter, centres[fresh], pose, tiles)
    if not known.any() and lettered.any():
        # Each tile has now been tried all ways up, which is better evidence than the first vote.
        counts = np.bincount(poses[lettered[fresh]], minlength=POSES)
        pose = int(counts.argmax()) if counts.max() > counts[pose] else pose
    odds = square_odds(kinds, colour, outputs, tiles)
    if reader == "tesseract":
        from vision.tesseract import with_its_letters

        named = odds.argmax(-1) >= FIRST_LETTER
        odds = with_its_letters(odds, named & fresh, pixels, survey, poses[named[fresh]], tiles)

    faces = (".", "?", *tiles.letters)
    odds = _with_hidden_unknown(odds if survey.fit > _TRUSTED_FIT else normalised(odds * _DISTRUST), hidden)
    reading = Reading(faces, odds, hidden, outputs, survey.grid, pixels.shape, glimpse=thumbnails)
    return replace(reading, advice=advise(reading, survey.view)).in_pose(undoing(pose))
