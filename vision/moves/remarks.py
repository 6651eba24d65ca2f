"""What to tell the players about a proposal: the cause of each doubt, where they can remove it."""

from collections.abc import Iterator

import numpy as np

from engine import Square
from vision.errors import Advice
from vision.moves.doubt import Doubts, is_covered
from vision.moves.explanation import Finding
from vision.moves.loose_tiles import neatness
from vision.reading import SHARP, Reading, half_hidden, squares_where
from vision.tiles.advice import ABOUT_OBSTACLES, about_obstacle

_ASKEW = 10.0  # `neatness` under which the way that a tile lies is the first thing to change
_ABOUT_THE_PHOTO = (
    "unseen_square",
    "open_question",
    "foreign_thing",
    "close_letter",
    "faint_tile",
    "other_change",
)


def remarks(found: Finding, reasons: Doubts) -> tuple[Advice, ...]:
    said: list[Advice] = []
    for advice in (*(_causes(found, reasons) if reasons else ()), *_about_tiles(found, reasons)):
        if advice and advice not in said:
            said.append(advice)
    return tuple(said)


def _causes(found: Finding, reasons: Doubts) -> Iterator[Advice | None]:
    reading, review, twins = found.clues.reading, found.review, found.clues.twins
    if is_covered(found):
        yield about_obstacle(reading)
    squares = [square for name in _ABOUT_THE_PHOTO for square in sorted(reasons.get(name, ()))]
    squares += sorted(review.doubtful & found.scored - review.misread.keys())
    askew = squares_where(neatness(reading) < _ASKEW).union(twins, twins.values())
    loose = (askew & found.laid).intersection(squares) | reasons.get("loose_tile", frozenset())
    for square in squares:
        if square not in askew | loose and square not in reasons.get("stray_tile", ()):
            yield _of_the_photo(reading, square)
    for square in sorted(loose):
        yield Advice("loose_tile", {"square": square.name})


def _of_the_photo(reading: Reading, square: Square) -> Advice | None:
    """Why this square is hard to read: by what is on it, and only else by the photo as a whole."""
    near = np.s_[max(square.row - 1, 0) : square.row + 2, max(square.col - 1, 0) : square.col + 2]
    if (reading.cropped & reading.unseen)[near].any():
        return Advice("step_back")
    if reading.foreign[square] and not reading.washed[near].any():
        return Advice("uncover")
    too_far = reading.advice is not None and reading.advice.code == "move_closer"
    if (reading.washed | reading.bright | reading.faded & (not too_far))[near].any():
        hand = reading.obstacle == "cover" and half_hidden(reading.hidden)[square]
        return Advice("uncover" if hand else "move_lamp")
    if half_hidden(reading.hidden)[square] or (reading.odd[square] and square not in reading.board):
        return Advice("uncover")
    if reading.advice and reading.advice.code not in ABOUT_OBSTACLES:
        return reading.advice
    return Advice("hold_still") if reading.firmness < SHARP else None


def _about_tiles(found: Finding, reasons: Doubts) -> Iterator[Advice]:
    review, shown = found.review, found.clues.reading.board
    for square in sorted(reasons.get("open_question", ())):
        yield Advice("open_question", {"square": square.name})
    for square, tile in review.swapped.items():
        if found.before[square].blank:
            yield Advice("swapped_blank", {"square": square.name, "letter": tile.letter})
    for square in sorted(review.contradicted):
        values = {"square": square.name, "letter": found.before[square].face}
        yield Advice("other_tile" if square in shown else "missing_tile", values)
    for home in found.clues.knocked.values():
        yield Advice("knocked_tile", {"square": home.name, "letter": found.game.board[home].face})
    for square in sorted(reasons.get("stray_tile", ())):
        yield Advice("stray_tile", {"square": square.name})
    if (plays := len(found.ways[0].events) - len(found.change.base.events)) > 1:
        yield Advice("several_plays", {"count": plays})
