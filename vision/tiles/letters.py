"""Shows tiles to the reader net: finds the way up, turns stray tiles, and looks twice at hard ones."""

import math
import unicodedata
from functools import lru_cache

import numpy as np

from engine import TileSet
from vision import nets
from vision.arrays import Array, Image, in_pose, log_sum, normalised, undoing
from vision.board.grid import FaceCutter
from vision.classes import (
    BLANK_FACE,
    DRAWN_FACE,
    LETTERS,
    NO_FACE,
    POSES,
    READ_EMBEDDING,
    READ_FACES,
    READ_POSES,
    READ_VALUES,
    SHOWN,
    VALUES,
)
from vision.nats import CLEAR_MARGIN, MOST_VOICE
from vision.reading import margins

OUTPUTS = READ_EMBEDDING.stop
_VOTERS = 10  # tiles asked for the way up; all are asked if these disagree
_CLEAR_VOTE = 15.0  # nats
_MIRROR_COST = 4.0  # nats against a mirrored picture
_TURNED_COST = 1.5  # nats against one tile lying otherwise than the rest
_ASKEW = 0.35  # the slope from which a tile may as well lie any way round
# Right, down and zoom. From closer, small letters show their accents and thin strokes.
_LOOKS = ((0.04, 0.02, 1.1), (-0.04, -0.02, 1.2), (-0.01, 0.02, 1.3), (0.01, -0.02, 1.4))
_BATCH = 32  # tiles; more would only take memory
_VALUE_VOICE = 4.0  # the most nats that a value digit says against a letter: sets get mixed
_FREQUENCY_WEIGHT = 0.6  # how far a common letter is favoured over a rare one
_OWN_DIGIT = np.log(0.5)  # the least log-probability of its own value, or of none, for a turned tile


def _net_index(letter: str) -> int:
    """A letter of the user's own set that the net never saw is read as its plain kin, or as nothing."""
    plain = unicodedata.normalize("NFD", letter)[0]
    return (
        LETTERS.index(letter) if letter in LETTERS else LETTERS.index(plain) if plain in LETTERS else NO_FACE
    )


@lru_cache(32)
def net_columns(tiles: TileSet) -> tuple[Array, Array, Array]:
    """For each letter of the set: its face and its value among the net's, and its log-prior."""
    faces = np.array([_net_index(letter) for letter in tiles.letters])
    values = np.array([min(tiles.value(letter), VALUES - 1) for letter in tiles.letters])
    counts = np.array([max(tiles.count(letter), 1) for letter in tiles.letters])
    shown = np.take(SHOWN, faces, mode="clip") / max(SHOWN)
    return faces, values, _FREQUENCY_WEIGHT * np.log(counts) - np.log(shown)


def letter_odds(outputs: Array, tiles: TileSet) -> Array:
    """Log-probabilities of the set's letters, given that the tile has one."""
    faces, values, prior = net_columns(tiles)
    digits = np.log(np.exp(normalised(outputs[..., READ_VALUES])) + math.exp(-_VALUE_VOICE))
    return normalised(outputs[..., faces] + digits[..., values] + prior)


def ink_odds(outputs: Array, tiles: TileSet) -> Array:
    """Log-probabilities of a blank's drawing and then of the set's letters, given that the tile has ink."""
    drawn = outputs[..., DRAWN_FACE] - log_sum(outputs[..., :DRAWN_FACE])
    either = normalised(np.stack([drawn, np.zeros_like(drawn)], -1))
    return np.concatenate([either[..., :1], either[..., 1:] + letter_odds(outputs, tiles)], -1)


def letter_nats(outputs: Array) -> Array:
    """For ink, against a blank or no tile."""
    faces = outputs[..., READ_FACES]
    return np.asarray(log_sum(faces[..., :BLANK_FACE]) - log_sum(faces[..., BLANK_FACE:]))


def _shows_its_value(outputs: Array, tiles: TileSet) -> bool:
    value = net_columns(tiles)[1][letter_odds(outputs, tiles).argmax()]
    return bool(log_sum(normalised(outputs[READ_VALUES])[[0, value]]) > _OWN_DIGIT)


def _run(faces: Image) -> Array:
    batches = [nets.run("reader", faces[i : i + _BATCH]) for i in range(0, len(faces), _BATCH)]
    return np.concatenate(batches) if batches else np.zeros((0, OUTPUTS), np.float32)


def upright(faces: Image, poses: Array) -> Image:
    """The pictures of tiles that lie in these poses, turned back."""
    turned = np.empty_like(faces)
    for pose in set(poses.tolist()):
        turned[poses == pose] = in_pose(faces[poses == pose].transpose(1, 2, 0), undoing(pose)).transpose(
            2, 0, 1
        )
    return turned


def way_up(cutter: FaceCutter, centres: Array, sides: Array) -> int:
    """The pose in which most of these lettered tiles lie."""
    votes = np.where(np.arange(POSES) >= 4, -_MIRROR_COST, 0)
    step = max(1, len(centres) // _VOTERS)
    for start in range(step):
        poses = normalised(_run(cutter.cut(centres[start::step], sides[start::step]))[:, READ_POSES])
        votes += np.logaddexp(poses, -MOST_VOICE).sum(0)
        if margins(votes) > _CLEAR_VOTE:
            break
    return int(votes.argmax())


def read_tiles(
    cutter: FaceCutter, centres: Array, sides: Array, pose: int, tiles: TileSet, *, strewn: bool = False
) -> tuple[Array, Array]:
    """The reader's numbers for each tile, and the pose that it was read in. `strewn` ones lie anyhow."""
    faces, poses = cutter.cut(centres, sides), np.full(len(centres), pose)
    outputs = _run(upright(faces, poses))
    turns = normalised(outputs[:, READ_POSES])
    # A label on an empty square looks like a letter in one of four turns, so the first look must see one.
    lettered = letter_nats(outputs) > np.log(0.3 / 0.7)
    askew = (np.abs(sides[:, 1, 0]) > _ASKEW * np.abs(sides[:, 0, 0])) | strewn
    suspects = np.flatnonzero(lettered & (turns[:, 0] < np.log(np.where(askew, 0.99, 0.8))))
    if len(suspects):
        # A mirror shows all tiles mirrored or none, so only the three other turns are tried.
        others = np.array([pose // 4 * 4 + (pose + turn) % 4 for turn in (1, 2, 3)])
        tried = _run(upright(np.repeat(faces[suspects], 3, 0), np.tile(others, len(suspects))))
        for index, tries in zip(suspects, tried.reshape(len(suspects), 3, -1), strict=True):
            straight = normalised(tries[:, READ_POSES])[:, 0]
            best = straight.argmax()
            # A logo, too, looks like a letter in one of four turns, but it lacks that letter's value.
            lead = straight[best] - turns[index, 0]
            if lead > 0 if askew[index] else lead > _TURNED_COST and _shows_its_value(tries[best], tiles):
                outputs[index], poses[index] = tries[best], others[best]
    hard = np.flatnonzero(lettered & (margins(letter_odds(outputs, tiles)) < CLEAR_MARGIN))
    if len(hard):
        looks = [cutter.cut(centres[hard] + (x, y), sides[hard] / zoom) for x, y, zoom in _LOOKS]
        again = _run(upright(np.concatenate(looks), np.tile(poses[hard], len(looks))))
        outputs[hard] = (outputs[hard] + again.reshape(len(looks), len(hard), -1).sum(0)) / (1 + len(looks))
    return outputs, poses
