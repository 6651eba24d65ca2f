"""What to tell the players about a proposal: the cause of each doubt, where they can remove it."""

from collections.abc import Iterator

from vision.errors import Advice
from vision.moves.doubt import Doubts, is_covered
from vision.moves.explanation import Finding
from vision.moves.loose_tiles import leanings, turned
from vision.reading import squares_where
from vision.tiles.advice import about_square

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
        yield Advice("uncover")
    if "open_place" in reasons:
        yield Advice("step_back")
    squares = [square for name in _ABOUT_THE_PHOTO for square in sorted(reasons.get(name, ()))]
    squares += sorted(review.doubtful & found.scored)
    askew = squares_where(turned(reading.angles) > 0).union(leanings(reading), twins.values())
    loose = (askew & found.laid).intersection(squares) | reasons.get("loose_tile", frozenset())
    for square in squares:
        if square not in askew | loose and square not in reasons.get("stray_tile", ()):
            yield about_square(reading, square)
    for square in sorted(loose):
        yield Advice("loose_tile", {"square": square.name})


def _about_tiles(found: Finding, reasons: Doubts) -> Iterator[Advice]:
    review, shown = found.review, found.clues.reading.board
    for square in sorted(reasons.get("open_question", ())):
        yield Advice("open_question", {"square": square.name})
    for square, tile in review.swapped.items():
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
