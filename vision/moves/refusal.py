"""Why a photo shows no change that this game can take."""

from itertools import product

import numpy as np

from engine import Board, Game, Square
from engine.board import CENTRE
from vision.arrays import in_pose
from vision.errors import VisionError
from vision.moves.clues import Clues
from vision.moves.contradictions import contradicted
from vision.moves.memory.sightings import PRESENT
from vision.moves.plays import MOST_PLAYS, Squares, lengthening
from vision.moves.search import Change, find_changes
from vision.reading import FIRST_LETTER, SURE_MARGIN, Reading, align, squares_where

_MOST_CONTRADICTED = 0.3  # share of the committed tiles, beyond two, before it is another game
_CLEAR_TILE = 7.0  # nats; a letter seen so clearly must belong to a play
_MANY_HIDDEN = 3  # squares
_MOST_SLIDE = 3  # squares
_LEAST_SLID, _SLID_SHARE = 3, 0.7  # tiles, and their share of the game's, that must lie as they did


def check_same_game(game: Game, clues: Clues) -> None:
    """Refuse a photo that no repair should make the game agree with."""
    reading = clues.reading
    wrong = contradicted(reading, game.board)
    if len(wrong) > len(game.board) / 2:
        _check_not_slid(reading, game.board)
    if wrong:
        # The last play may have been taken back, and a tile that was never seen well proves nothing.
        weak = squares_where((clues.presence < PRESENT) | clues.memory.guessed)
        board = find_changes(game, clues)[0].base.board
        _check_contradictions(game, reading, board, (wrong & board.keys()) - weak)


def check_usable(game: Game, clues: Clues, change: Change) -> None:
    """Refuse a photo that shows too little, or new tiles that are no play."""
    reading, gain = clues.reading, clues.gain
    laid, hidden = change.laying.squares, squares_where(reading.unseen)
    if not laid and change.base is game and len(hidden & game.board.keys()) >= _MANY_HIDDEN:
        raise VisionError("board_glaring" if reading.obstacle == "glare" else "board_covered")
    # The search takes a faint blank where the rules want one. Inside a word that is likely, at its end not.
    filled = laid | change.base.board.keys()
    wished = {s for s in laid - reading.obscured if gain[s] < -SURE_MARGIN and not _between(s, filled)}
    strays = clues.strays(filled) & squares_where(clues.odds.argmax(-1) >= FIRST_LETTER)
    strays &= squares_where(gain > _CLEAR_TILE)
    if wished:
        raise _no_legal_play((laid - wished) | strays, change)
    if strays:
        _check_strays(strays, change)


def _between(square: Square, filled: Squares) -> bool:
    row, column = square
    return {(row, column - 1), (row, column + 1)} <= filled or {
        (row - 1, column),
        (row + 1, column),
    } <= filled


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
    if count >= max(_LEAST_SLID, _SLID_SHARE * len(board)) and (down or right):
        if abs(down) >= abs(right):
            raise VisionError("tiles_moved_down" if down > 0 else "tiles_moved_up")
        raise VisionError("tiles_moved_right" if right > 0 else "tiles_moved_left")


def _check_contradictions(game: Game, reading: Reading, board: Board, wrong: Squares) -> None:
    """Refuse a photo that lacks whole plays of `board`, or contradicts much of it."""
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


def _check_strays(strays: Squares, change: Change) -> None:
    """One, away from a play, is a tile put down by mistake; more are refused."""
    laid, stray = change.laying.squares, min(strays)
    if len(strays) == 1 and not any(all(stray[axis] == square[axis] for square in laid) for axis in (0, 1)):
        return
    new = strays | laid
    if change.laying.plays == MOST_PLAYS and len(new) > change.base.rules.rack:
        raise VisionError("too_many_plays", count=len(new))
    raise _no_legal_play(new, change)


def _no_legal_play(new: Squares, change: Change) -> VisionError:
    if not change.base.board and CENTRE in lengthening(frozenset(), new, change.base.rules.rack):
        return VisionError("star_uncovered")
    return VisionError("no_legal_play", squares=", ".join(square.name for square in sorted(new)[:12]))
