"""Reads a photo of a rack, or of a few loose tiles."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine import TileSet
from vision.arrays import Array, median
from vision.board.grid import FaceCutter, Grid, placing, pose_matrix
from vision.classes import BLANK_FACE, NO_FACE, POSES
from vision.errors import VisionError
from vision.nats import MOST_VOICE
from vision.pictures.photo import Photo
from vision.reading import margins
from vision.tiles import letters
from vision.tiles.box import within
from vision.tiles.finder import Found, distances
from vision.tiles.rack_search import MOST_TILES, TOUCHING, find_rack

_FACE = 0.93  # the share of a square that a tile takes, as the reader is used to
_SURE = 4.0  # nats between a tile's two likeliest faces, as for a new tile on the board
_SURELY = 2.0  # log-odds from which a find is surely a tile, or surely none
_FIRM = 6.0  # the reader's lead of a letter over no tile, which says neither yes nor no
_HINT = 1.5  # nats against a blank as such, and for it between two letters or as the tile that fills the rack
_NAME = Counter("SCRABBLE")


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
        letters.letter_nats(outputs).clip(-MOST_VOICE, MOST_VOICE)
        - found.blank.clip(-MOST_VOICE, MOST_VOICE) / 2
    )


def _presence(found: Found, outputs: Array, lettered: Array, rack: int) -> Array:
    """The log-odds that each find is a tile. A letter vouches for itself; bare wood looks like a blank."""
    firmness = outputs[:, :BLANK_FACE].max(-1) - outputs[:, NO_FACE]
    nats = found.nats + np.where(lettered, (firmness - _FIRM).clip(-4, 3), -_HINT)
    touching = distances(found.centres, found.centres) < TOUCHING * found.sizes
    nats += ~lettered * _HINT * (touching[:, lettered & (nats > 0)].sum(1) > 1)
    count = int((lettered & (nats > 0)).sum())
    for blank in sorted(np.flatnonzero(~lettered), key=lambda index: -nats[index]):
        nats[blank] += _HINT * ((count == rack - 1) - (count >= rack))
        count += int(nats[blank] > 0)
    return np.asarray(nats)


def _rightwards(found: Found, poses: Array) -> Array:
    """The photo's own direction, unless most letters agree on another."""
    counts = np.bincount(poses, minlength=POSES)
    pose = int(counts.argmax())
    if counts[pose] <= 2 / 3 * len(poses) or _strewn(found):
        return np.array([1.0, 0])
    return np.asarray(median(found.sides.transpose(1, 2, 0)) @ pose_matrix(pose)[0, :2])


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
    presence = _presence(found, outputs, lettered > 0, tiles.rack)
    kept = np.flatnonzero(presence > 0)
    if not len(kept) or presence.max() < _SURELY / 2:
        raise VisionError("no_rack")
    if len(kept) > MOST_TILES:
        raise VisionError("overfull_rack", count=len(kept))
    kept = kept[np.argsort(found.centres[kept] @ _rightwards(found[kept], poses[kept]))]
    rack, faces = found[kept], ("?", *tiles.letters)
    odds = letters.ink_odds(outputs[kept], tiles)
    odds[:, 0] = np.logaddexp(odds[:, 0], -lettered[kept])
    seen = odds.argmax(-1)
    odds = within(odds, [tiles.count(face) if unseen is None else unseen.get(face, 0) for face in faces])
    doubted = (margins(odds) < _SURE) | (odds.argmax(-1) != seen) | (presence[kept] < _SURELY)
    # A rack that is not full may go on beyond the photo.
    cut = _at_the_edge(rack, photo.pixels.shape, 0.8 if len(kept) < tiles.rack else 0.25)
    unsure = set(np.flatnonzero(doubted | cut).tolist())
    maybe = found[(presence <= 0) & (presence > -_SURELY)]
    unsure |= set(distances(maybe.centres, rack.centres).argmin(1).tolist())
    if others_near and len(kept) < tiles.rack:
        unsure.add(len(kept) - 1)
    return RackReading(faces, odds, frozenset(unsure))
