"""Why a photo shows no change that this game can take."""

from itertools import product

import numpy as np

from engine import Board, Square
from engine.board import CENTRE
from vision.arrays import in_pose
from vision.errors import VisionError
from vision.moves.explanation import Finding
from vision.moves.plays import Squares, around, lengthening
from vision.moves.repair import FEW
from vision.moves.search import Change
from vision.nats import CLEAR_MARGIN, MOST_VOICE
from vision.reading import (
    EMPTY_INDEX,
    FIRST_LETTER,
    SURE_MARGIN,
    Reading,
    align,
    odds_of,
    squares_where,
)
from vision.tiles.advice import ABOUT_OBSTACLES

_MOST_CONTRADICTED = 0.3  # share of the committed tiles, beyond a few, before it is another game
_MOST_SLIDE = 3  # squares


def check_same_game(found: Finding) -> None:
    """Refuse a photo that no repair should make the game agree with."""
    game, clues, reading = found.game, found.clues, found.clues.reading
    if reading.other_layout and not clues.memory.knows_layout:
        raise VisionError("other_layout")
    if not (wrong := _contradicted(reading, game.board)):
        return
    if len(wrong) > len(game.board.without(squares_where(reading.outside))) / 2:
        _check_not_slid(reading, game.board)
    # The last play may have been taken back, and a tile that was never seen well proves nothing.
    weak = squares_where((clues.presence < MOST_VOICE) | clues.memory.guessed)
    if code := _other_position(found, (wrong & found.before.keys()) - weak):
        unclear = len(reading.board.keys() & reading.unsure) > _MOST_CONTRADICTED * len(reading.board)
        blurred = clues.blurred or (unclear and _excuse(reading) == "unclear_photo")
        raise VisionError("unclear_photo" if blurred else code)


def _excuse(reading: Reading) -> str | None:
    """A poor photo can make a legal play look illegal, or this game like another. That is nobody's fault."""
    if reading.advice is None or reading.advice.code == "straighten":
        return None
    if reading.advice.code not in ABOUT_OBSTACLES:
        return "unclear_photo"
    return _obstacle(reading) if reading.obstacle else "board_cut_off"


def _obstacle(reading: Reading) -> str:
    return "board_glaring" if reading.obstacle == "glare" else "board_covered"


def _contradicted(reading: Reading, board: Board) -> Squares:
    """The board's tiles that the photo shows to be something else, or gone."""
    indexes = reading.indexes(board)
    against = odds_of(reading.odds, indexes) < -SURE_MARGIN
    return squares_where(against & (indexes != EMPTY_INDEX) & ~reading.unseen)


def check_usable(found: Finding) -> None:
    """Refuse a photo that shows too little, or new tiles that are no play."""
    clues, change, laid = found.clues, found.change, found.laid
    reading, gain = clues.reading, clues.gain
    if not laid and not found.withdraws:
        if len(squares_where(reading.unseen & ~reading.outside) & found.before.keys()) > FEW:
            raise VisionError(_obstacle(reading))
        if clues.blurred:
            raise VisionError("unclear_photo")
    # The search takes a faint blank where the rules want one. Inside a word that is likely, at its end not.
    filled = laid | change.base.board.keys()
    wished = {s for s in laid - reading.obscured if gain[s] < -SURE_MARGIN and not _between(s, filled)}
    strays = clues.strays(filled) & squares_where(clues.odds.argmax(-1) >= FIRST_LETTER)
    strays &= squares_where(gain > CLEAR_MARGIN)
    # One tile, away from the play, was put down by mistake.
    in_line = any(all(stray[axis] == s[axis] for s in laid) for stray in strays for axis in (0, 1))
    if wished or len(strays) > 1 or in_line:
        excuse = _excuse(reading)
        raise VisionError(excuse) if excuse else _no_legal_play((laid - wished) | strays, change)


def _between(square: Square, filled: Squares) -> bool:
    above, below, left, right = (other in filled for other in around(square))
    return (above and below) or (left and right)


def _check_not_slid(reading: Reading, board: Board) -> None:
    """Refuse a photo in which the game's tiles lie together as before, but on other squares."""
    rows, columns = np.array(list(board)).T
    faces = reading.indexes(board)[rows, columns]
    steps = range(-_MOST_SLIDE, _MOST_SLIDE + 1)
    found = []
    for pose in range(4):
        seen = np.pad(in_pose(reading.odds.argmax(-1), pose), _MOST_SLIDE)
        for down, right in product(steps, steps):
            same = seen[rows + down + _MOST_SLIDE, columns + right + _MOST_SLIDE] == faces
            found.append((int(same.sum()), -pose, down, right))
    count, _, down, right = max(found)
    if count > max(FEW, (1 - _MOST_CONTRADICTED) * len(board)) and (down or right):
        if abs(down) >= abs(right):
            raise VisionError("tiles_moved_down" if down > 0 else "tiles_moved_up")
        raise VisionError("tiles_moved_right" if right > 0 else "tiles_moved_left")


def _other_position(found: Finding, wrong: Squares) -> str | None:
    """The refusal of a photo that lacks whole plays of the game, or contradicts much of it."""
    reading = found.clues.reading
    board = found.before.without(squares_where(reading.outside))
    gone = {square for square in wrong if square not in reading.board}
    if len(gone) >= 2:
        for earlier in {turn.before.board for turn in found.game.turns}:
            missing = board.keys() - earlier.keys()
            if len(missing) >= 2 and len(missing - gone) <= len(missing) // 4:
                seen = align(reading, earlier)
                slips = len(_contradicted(seen, earlier)) + len(seen.board.keys() - earlier.keys())
                if slips <= 1 + len(earlier) // 10:
                    return "old_photo"
    many = len(wrong) > min(FEW + _MOST_CONTRADICTED * len(board), 0.6 * len(board)) or len(gone) > 6
    # With its only word taken back, nothing ties the photo to this game.
    many |= not found.before and found.change.laying.plays > 2
    return "other_game" if many else None


def _no_legal_play(new: Squares, change: Change) -> VisionError:
    if not change.base.board and CENTRE in lengthening(frozenset(), new, change.base.rules.rack):
        return VisionError("star_uncovered")
    return VisionError("no_legal_play", squares=", ".join(square.name for square in sorted(new)[:12]))
