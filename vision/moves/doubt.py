"""Why a person should look at a proposal: each reason by name, with the squares that it concerns."""

from collections.abc import Set

from engine import Square
from vision.moves.explanation import Finding
from vision.moves.healing import Healing, open_questions
from vision.moves.plays import Squares, legal_spans, lengthening
from vision.reading import HIDDEN, SURE_MARGIN, squares_where

Doubts = dict[str, Set[Square]]


def doubts(found: Finding, healing: Healing, *, other_values: bool) -> Doubts:
    """None of them means `sure`. docs/developers/vision.md explains each."""
    before, laid, review = found.before, found.change.laying.squares, found.review
    at_squares: Doubts = {
        "close_letter": found.close_letters,
        "faint_tile": laid & squares_where(found.gain < 0),
        "other_change": {
            square
            for rival in found.rivals
            for square in (rival.laying.squares ^ laid) | (rival.base.board.keys() ^ before.keys())
        },
        "unseen_square": _unseen(found),
        "stray_tile": squares_where(found.gain > SURE_MARGIN) - before.keys() - laid,
        "earlier_tile": review.doubtful & found.scored | {c.square for c in found.corrections},
        "earlier_turn": healing.contested,
        "open_question": open_questions(found.change.base, found.reading, found.memory),
        "swapped_blank": review.swapped.keys() & (found.scored | review.newly_swapped),
    }
    of_the_whole = {
        "open_split": len(found.ways) > 1 or _laid_in_two_goes(found),
        "replayed": found.withdraws and bool(laid),
        "other_values": other_values,
        "unchanged": bool(found.game.board) and not laid and not found.withdraws,
    }
    return {name: squares for name, squares in at_squares.items() if squares} | {
        name: set() for name, holds in of_the_whole.items() if holds
    }


def _unseen(found: Finding) -> Squares:
    """Whatever a hand covers, since the turn may not be over; glare only where it could change the play."""
    reading, laid = found.reading, found.change.laying.squares
    unseen = squares_where(reading.unseen) - found.before.keys()
    if not laid:
        return unseen
    ends = lengthening(frozenset(found.before), laid, found.game.rules.rack)
    covered = squares_where(reading.hidden > HIDDEN) if reading.obstacle == "cover" else frozenset()
    return unseen & (ends | laid | covered)


def _laid_in_two_goes(found: Finding) -> bool:
    """Whether a refused photo showed a part of this play, which was a legal play by itself."""
    if (earlier := found.reading.earlier) is None:
        return False
    first = found.change.laying.squares - squares_where(earlier < -SURE_MARGIN)
    return first != found.change.laying.squares and bool(
        legal_spans(frozenset(found.before), first, first & squares_where(earlier > 0), found.game.rules.rack)
    )
