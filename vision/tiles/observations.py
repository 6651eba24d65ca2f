"""What the nets and the colours make of one photo, before any of it is weighed."""

from dataclasses import dataclass, replace

import numpy as np

from engine import TileSet
from vision.arrays import Array, Image, beside, in_pose
from vision.board.grid import FaceCutter
from vision.board.square_colours import Colours, compare_colours, without_rim
from vision.board.square_contents import Survey
from vision.classes import POSES, SIZE, Kind
from vision.nats import CLEAR_MARGIN
from vision.reading import HIDDEN, Reading, half_hidden, margins
from vision.tiles import letters
from vision.tiles.finder import turning
from vision.tiles.glare import Glare, find_glare
from vision.tiles.ink import Ink, measure_ink
from vision.tiles.placement import Placement, place_tiles
from vision.tiles.thumbnails import glimpse, unchanged_tiles

_WORTH_READING = np.log(0.01)  # log-probability of a tile
_WORTH_READING_BESIDE = np.log(0.001)  # the same, next to a tile


@dataclass(frozen=True, eq=False)
class Sight:
    """All of it lies as the grid was found, and `pose` says how that is."""

    placement: Placement
    shape: tuple[int, ...]
    colour: Array
    """The nats by which each square has a tile's colour."""
    colours: Colours
    glare: Glare
    white_spots: Array
    """The glaring squares on which no edge of a tile shows."""
    outputs: Array
    """The reader's numbers for each square that it looked at, and zeros for the rest."""
    poses: Array
    """The pose that each tile was read in."""
    pose: int
    glimpse: Image
    ink: Ink

    @property
    def survey(self) -> Survey:
        return self.placement.survey


def look(pixels: Image, survey: Survey, tiles: TileSet, previous: Reading | None = None) -> Sight:
    """Show the reader each square that may hold a tile, unless `previous` knows it."""
    placement = place_tiles(survey)
    survey, clear = placement.survey, ~placement.overhung
    kinds, hidden, glare = survey.kinds_in_view, survey.hidden, find_glare(survey)
    colours = compare_colours(survey)
    colour = colours.tile_likeness * ~(half_hidden(hidden) | glare.glaring) * clear
    any_tile = np.logaddexp(kinds[..., Kind.LETTER], kinds[..., Kind.BLANK])
    # The surveyor takes a pale tile for an empty square long before the reader loses its letter.
    lettered = (kinds.argmax(-1) == Kind.LETTER) & (hidden < HIDDEN)
    likely = any_tile + colour.clip(-1, 3) > np.where(beside(lettered), _WORTH_READING_BESIDE, _WORTH_READING)
    wanted = (likely | glare.glaring | placement.unsurveyed) & clear & (hidden < 0.98)

    thumbnails = glimpse(survey)
    pose, outputs = _known_tiles(previous, thumbnails)
    known = outputs.any(-1)
    centres, sides = survey.face_centres, turning(placement.angles)
    cutter = FaceCutter(pixels, survey.raised, near=centres[(wanted | lettered) & ~known])
    if pose is None:
        pose = letters.way_up(cutter, centres[lettered], sides[lettered])
    fresh, poses = wanted & ~known, np.full((SIZE, SIZE), pose)
    outputs[fresh], poses[fresh] = letters.read_tiles(cutter, centres[fresh], sides[fresh], pose, tiles)
    if not known.any() and lettered.any():
        # Each tile has now been tried all ways up, which is better evidence than the first vote.
        counts = np.bincount(poses[lettered], minlength=POSES)
        pose = int(counts.argmax()) if counts.max() > counts[pose] else pose
    return Sight(
        placement,
        pixels.shape,
        colour,
        replace(colours, odd=colours.odd & clear),
        glare,
        without_rim(survey, glare.glaring),
        outputs,
        poses,
        pose,
        thumbnails,
        measure_ink(survey, wanted | known),
    )


def _known_tiles(previous: Reading | None, now: Image) -> tuple[int | None, Array]:
    """How the board lies, and the last photo's numbers for the clear tiles that still look the same."""
    outputs = np.zeros((SIZE, SIZE, letters.OUTPUTS), np.float32)
    if previous is None or previous.glimpse is None:
        return None, outputs
    clear = margins(previous.odds) > CLEAR_MARGIN
    # One accent is too like another in a thumbnail.
    clear &= np.array([face.isascii() and face.isalpha() for face in previous.faces])[
        previous.odds.argmax(-1)
    ]
    if not (found := unchanged_tiles(previous.glimpse, now, clear)):
        return None, outputs
    pose, same = found
    outputs[same] = in_pose(previous.tile_outputs, pose)[same]
    return pose, outputs
