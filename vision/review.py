"""Holds a photo against the committed tiles: how it lies, whether it is this game, what was misread."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from engine import Board, Game, Join, Play, Square, Tile, TileSet
from vision.arrays import Array
from vision.classes import POSES
from vision.errors import Advice, VisionError
from vision.memory import Memory, tile_gain
from vision.reading import EMPTY_INDEX, HIDDEN, SURE_MARGIN, Reading

_MOST_VOICE = 6.0  # nats that one square says about how the photo lies
_TURN_COST, _MIRROR_COST = 1.0, 8.0  # nats against overruling the letters' own way up
_MOST_CONTRADICTED = 0.3  # share of the committed tiles, beyond two, before it is another game
_OTHER_DIGITS = 3  # tiles whose digit must contradict the tile set


@dataclass(frozen=True)
class Correction:
    """The photos say that `square` holds `tile`, or nothing, and the game says otherwise."""

    square: Square
    tile: Tile | None

    def apply(self, game: Game) -> Game:
        """The game with the turn that laid the square put right; a missed tile joins the last play."""
        withdrawn, events = game.withdrawn, list(game.events)
        laid = {
            index: event.tiles if isinstance(event, Play) else event.board
            for index, event in enumerate(events)
            if isinstance(event, Play | Join) and index not in withdrawn
        }
        if not laid:
            return game
        index = next((index for index, tiles in laid.items() if self.square in tiles), max(laid))
        tiles, event = Board(laid[index]).without([self.square]), events[index]
        tiles = tiles.with_tiles({self.square: self.tile} if self.tile else {})
        assert isinstance(event, Play | Join)
        events[index] = (
            replace(event, tiles=tiles, rack=()) if isinstance(event, Play) else replace(event, board=tiles)
        )
        return replace(game, events=events)


def agreement(reading: Reading, board: Board, odds: Array | None = None) -> Array:
    """For each tile of the board, in its order, the log-probability that the photo gives it."""
    if not board:
        return np.zeros(0)
    rows, columns, faces = zip(*((*s, reading.index(tile)) for s, tile in board.items()), strict=True)
    return np.asarray((reading.odds if odds is None else odds)[rows, columns, faces])


def align(reading: Reading, board: Board) -> Reading:
    """The reading turned to lie as this position does."""
    if not board or (agreement(reading, board) > -1).mean() > 0.9:
        return reading
    poses = [reading.in_pose(pose) for pose in range(POSES)]
    costs = [0, *[_TURN_COST] * 3, *[_MIRROR_COST] * 4]
    fits = [np.maximum(agreement(turned, board), -_MOST_VOICE).sum() for turned in poses]
    return poses[int(np.argmax(np.subtract(fits, costs)))]


def contradicted(reading: Reading, board: Board) -> list[Square]:
    """The board's tiles that the photo clearly shows to be something else, or gone."""
    against = agreement(reading, board) < -SURE_MARGIN
    return [s for s, bad in zip(board, against, strict=True) if bad and reading.hidden[s] < HIDDEN]


def check_same_game(game: Game, reading: Reading, board: Board) -> None:
    """Refuse a photo that lacks whole plays of `board`, or contradicts much of it."""
    wrong = contradicted(reading, board)
    if not wrong:
        return
    gone = {square for square in wrong if square not in reading.board}
    if len(gone) >= 2:
        for earlier in {turn.before.board for turn in game.turns}:
            missing = board.keys() - earlier.keys()
            if len(missing) >= 2 and len(missing - gone) <= len(missing) // 4:
                seen = align(reading, earlier)
                slips = len(contradicted(seen, earlier)) + len(seen.board.keys() - earlier.keys())
                if slips <= 1 + len(earlier) // 10:
                    raise VisionError("old_photo")
    if len(wrong) > min(2 + _MOST_CONTRADICTED * len(board), 0.6 * len(board)) or len(gone) > 6:
        raise VisionError("other_game")


def review_tiles(
    reading: Reading, odds: Array, board: Board, memory: Memory
) -> tuple[list[Correction], set[Square]]:
    """Corrections to committed tiles, and the tiles that are in doubt, those included."""
    corrections, doubtful = [], set()
    for (square, tile), nats in zip(board.items(), agreement(reading, board, odds), strict=True):
        seen, index = memory.tiles.get(square), reading.index(tile)
        if seen and seen.face != tile.face:
            # The players have edited this tile since its last photo.
            continue
        trusted = seen is None or seen.confirmed
        if nats > -0.01 or (reading.hidden[square] > HIDDEN and trusted):
            continue
        pooled = memory.pooled(square, odds[square], reading.faces)
        rival = int(np.argmax(np.where(np.arange(len(pooled)) == index, -np.inf, pooled)))
        lead = pooled[index] - pooled[rival]
        if seen and seen.overruled == reading.faces[rival]:
            continue
        if lead < (-SURE_MARGIN if trusted else -0.5):
            corrections.append(Correction(square, None if rival == EMPTY_INDEX else reading.tile(rival)))
        if lead < (-SURE_MARGIN if trusted else SURE_MARGIN) or nats < -2 * SURE_MARGIN:
            doubtful.add(square)
    return corrections, doubtful


def missed_tiles(game: Game, reading: Reading, odds: Array, memory: Memory) -> list[Correction]:
    """Tiles that the last photo hid or barely showed, where they complete the play of that photo."""
    last, gain = game.open_play, tile_gain(odds)
    if last is None or not isinstance(last.event, Play):
        return []
    squares = sorted(s for s in memory.overlooked if gain[s] > 0 and s not in game.board)
    line = [s for s in squares if any(all(s[axis] == t[axis] for t in last.event.tiles) for axis in (0, 1))]
    found = [Correction(s, reading.tile(1 + int(odds[s][1:].argmax()))) for s in line]
    mended = game
    for correction in found:
        mended = correction.apply(mended)
    return found if len(mended.misfits) <= len(game.misfits) else []


def value_advice(memory: Memory, tiles: TileSet) -> Advice | None:
    """Say so when the digits of several tiles contradict the set, and no tile of their letter agrees."""
    digits = [(t.face, t.digit) for t in memory.tiles.values() if t.digit and t.face in tiles.letters]
    agreeing = {face for face, digit in digits if digit == tiles.value(face)}
    others = Counter((face, digit) for face, digit in digits if face not in agreeing)
    if others.total() < _OTHER_DIGITS:
        return None
    letter, seen = others.most_common(1)[0][0]
    return Advice("other_values", {"letter": letter, "seen": seen, "expected": tiles.value(letter)})
