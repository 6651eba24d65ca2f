"""Reads a photo of a rack, or of a few loose tiles."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine import TileSet
from vision.arrays import Array, median, normalised
from vision.board.grid import FaceCutter, Grid, placing, pose_matrix
from vision.board.square_colours import light_and_hues
from vision.classes import BLANK_FACE, NO_FACE, POSES
from vision.errors import VisionError
from vision.pictures.photo import Photo
from vision.reading import margins
from vision.tiles import letters
from vision.tiles.finder import Found, distances
from vision.tiles.rack_search import MOST_TILES, find_rack

_FACE = 0.93  # the share of a square that a tile takes, as the reader is used to
_SURE = 4.0  # nats between a tile's two likeliest faces, as for a new tile on the board
_VOICE = 6.0  # the most nats that either net says on whether there is a letter
_SURELY_A_TILE, _SURELY_NONE = 2.0, -2.0  # log-odds
_FIRM = 6.0  # the reader's lead of a letter over no tile, which says neither yes nor no
# Nats for and against a blank: as such, in the gap between two letters, by its colour, and by the count.
_BLANK_COST, _BETWEEN_TILES, _OTHER_COLOUR, _FILLS_THE_RACK, _ONE_TOO_MANY = 1.5, 1.5, 4.0, 1.5, 2.5
_ALIKE = np.array([0.2, 0.06, 0.08])  # of `light_and_hues`; wooden tiles of one set differ by about so much
_RIM = 0.35 * np.array(
    [(x, y) for x in np.linspace(-1, 1, 5) for y in np.linspace(-1, 1, 5) if 1 in (abs(x), abs(y))]
)
_NOT_UNSEEN = 5.0  # nats against a face of which none is left; the game may be wrong, too
_NAME = Counter("SCRABBLE")
_TOUCHING = 1.35  # tile sides between centres


@dataclass(frozen=True, eq=False)
class RackReading:
    """Public are `tiles`, `unsure` and `likeliest`. It holds nothing of the photo."""

    faces: tuple[str, ...]
    """"?" and the tile set's letters."""
    odds: Array
    """Log-probabilities by place and face."""
    unsure: frozenset[int]
    """The places, from 0, that a person should check, or beside which a tile may be missing."""

    @property
    def tiles(self) -> tuple[str, ...]:
        """From left to right, with "?" for a blank."""
        return tuple(self.faces[index] for index in self.odds.argmax(-1))

    def likeliest(self, place: int) -> list[str]:
        """The set's letters and "?", the likeliest for this place first."""
        return [self.faces[index] for index in (-self.odds[place]).argsort(kind="stable")]


def _strewn(found: Found) -> bool:
    return bool(np.ptp(found.angles) > np.pi / 6)


def _read(photo: Photo, found: Found, tiles: TileSet) -> tuple[Array, Array]:
    """The reader's numbers for each tile, and the pose that it was read in."""
    square = float(found.sizes.min()) / _FACE
    cutter = FaceCutter(photo.pixels, Grid(placing(square, 0, 0)))
    centres, sides, lettered = found.centres / square, found.sides / _FACE / square, found.blank < 0
    pose = letters.way_up(cutter, centres[lettered], sides[lettered])
    return letters.read_tiles(cutter, centres, sides, pose, tiles, strewn=_strewn(found))


def _lettered(found: Found, outputs: Array) -> Array:
    return np.asarray(
        letters.letter_nats(outputs).clip(-_VOICE, _VOICE) - found.blank.clip(-_VOICE, _VOICE) / 2
    )


def _other_colour(photo: Photo, found: Found, lettered: Array) -> Array:
    """The nats against each find for having, along its edge, another colour than any of the letters."""
    places = found.centres[:, None] + _RIM @ found.sides.transpose(0, 2, 1)
    x, y = np.moveaxis(places.clip(0, np.array(photo.pixels.shape[1::-1]) - 1).astype(int), -1, 0)
    colours = light_and_hues(median(photo.pixels[y, x].transpose(0, 2, 1))) / _ALIKE
    apart = np.linalg.norm(colours[:, None] - colours[lettered], axis=-1).min(1, initial=np.inf)
    return np.asarray((2 * (apart - 1)).clip(0, _OTHER_COLOUR) * lettered.any())


def _presence(photo: Photo, found: Found, outputs: Array, lettered: Array, rack: int) -> Array:
    """The log-odds that each find is a tile. A letter vouches for itself; bare wood looks like a blank."""
    firmness = outputs[:, :BLANK_FACE].max(-1) - outputs[:, NO_FACE]
    nats = found.nats + np.where(lettered, (firmness - _FIRM).clip(-4, 3), -_BLANK_COST)
    nats -= ~lettered * _other_colour(photo, found, lettered & (nats > 0))
    touching = distances(found.centres, found.centres) < _TOUCHING * found.sizes
    nats += ~lettered * _BETWEEN_TILES * (touching[:, lettered & (nats > 0)].sum(1) > 1)
    count = int((lettered & (nats > 0)).sum())
    for blank in sorted(np.flatnonzero(~lettered), key=lambda index: -nats[index]):
        nats[blank] += _FILLS_THE_RACK * (count == rack - 1) - _ONE_TOO_MANY * (count >= rack)
        count += nats[blank] > 0
    return np.asarray(nats)


def _rightwards(found: Found, poses: Array) -> Array:
    """The photo's own direction, unless most letters agree on another."""
    counts = np.bincount(poses, minlength=POSES)
    pose = int(counts.argmax())
    if counts[pose] <= 2 / 3 * len(poses) or _strewn(found):
        return np.array([1.0, 0])
    return np.asarray(median(found.sides.transpose(1, 2, 0)) @ pose_matrix(pose)[0, :2])


def _within(odds: Array, faces: tuple[str, ...], unseen: Mapping[str, int]) -> tuple[Array, set[int]]:
    """The odds given the tiles that are left, the clearest first, and the places where that mattered."""
    left, odds, doubted = Counter(unseen), odds.copy(), set()
    for place in np.argsort(-margins(odds)).tolist():
        if left[faces[odds[place].argmax()]] <= 0:
            doubted.add(place)
        odds[place] -= [_NOT_UNSEEN * (left[face] <= 0) for face in faces]
        left[faces[odds[place].argmax()]] -= 1
    return normalised(odds), doubted


def _at_the_edge(found: Found, shape: tuple[int, ...], room: float) -> Array:
    reach = room * np.abs(found.sides).max(-1)
    return np.asarray(((found.centres < reach) | (found.centres + reach > shape[1::-1])).any(1))


def read_rack(photo: Photo, tiles: TileSet, *, unseen: Mapping[str, int] | None = None) -> RackReading:
    """One to eight tiles on a rack or on the table, or `VisionError` if there are none or more.

    `unseen` counts by face, with "?" for a blank, the tiles that can be there.
    """
    reading = _rack(photo, tiles, unseen, rim=True)
    # Some boards print their name on the rim as a row of tiles.
    is_name = (Counter(reading.tiles) & _NAME).total() >= max(len(reading.tiles) - 1, _NAME.total() / 2)
    return _rack(photo, tiles, unseen, rim=False) if is_name else reading


def _rack(photo: Photo, tiles: TileSet, unseen: Mapping[str, int] | None, *, rim: bool) -> RackReading:
    found, others_near = find_rack(photo.pixels, rim=rim)
    if not len(found):
        raise VisionError("no_rack")
    if len(found) > 2 * MOST_TILES:
        raise VisionError("overfull_rack", count=len(found))
    outputs, poses = _read(photo, found, tiles)
    lettered = _lettered(found, outputs)
    presence = _presence(photo, found, outputs, lettered > 0, tiles.rack)
    kept = np.flatnonzero(presence > 0)
    if not len(kept) or presence.max() < _SURELY_A_TILE / 2:
        raise VisionError("no_rack")
    if len(kept) > MOST_TILES:
        raise VisionError("overfull_rack", count=len(kept))
    kept = kept[np.argsort(found.centres[kept] @ _rightwards(found[kept], poses[kept]))]
    rack, faces = found[kept], ("?", *tiles.letters)
    odds = letters.ink_odds(outputs[kept], tiles)
    odds[:, 0] = np.logaddexp(odds[:, 0], -lettered[kept])
    odds, unsure = _within(
        odds, faces, {face: tiles.count(face) for face in faces} if unseen is None else unseen
    )
    # A rack that is not full may go on beyond the photo.
    cut = _at_the_edge(rack, photo.pixels.shape, 0.8 if len(kept) < tiles.rack else 0.25)
    unsure |= set(np.flatnonzero((margins(odds) < _SURE) | (presence[kept] < _SURELY_A_TILE) | cut).tolist())
    maybe = found[(presence <= 0) & (presence > _SURELY_NONE)]
    unsure |= set(distances(maybe.centres, rack.centres).argmin(1).tolist())
    if others_near and len(kept) < tiles.rack:
        unsure.add(len(kept) - 1)
    return RackReading(faces, odds, frozenset(unsure))
