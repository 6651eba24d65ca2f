"""Why a person should look at a proposal: each reason by name, with the squares that it concerns."""

import numpy as np

from engine import Join, Play, Scored
from vision.moves import blanks
from vision.moves.explanation import Finding
from vision.moves.loose_tiles import leanings, neatness, turned
from vision.moves.plays import SURE_PLAY, TRACE, Squares, around, legal_spans, lengthening, touches
from vision.moves.repair import laid_by
from vision.moves.trials import unseen_since
from vision.reading import PLAINLY_ON, SURE_MARGIN, squares_where

Doubts = dict[str, Squares]
_NEAR = 2  # squares


def doubts(found: Finding, *, other_values: bool) -> Doubts:
    """None of them means `sure`. docs/developers/vision.md explains each."""
    clues, before, laid, review = found.clues, found.before, found.laid, found.review

    def repaired(*kinds: str) -> Squares:
        return frozenset(
            square for repair in found.repairs if repair.kind in kinds for square in repair.tiles
        )

    moved = repaired("hidden", "surplus", "moved", "missed", "dropped")
    plainly_worded = repaired("worded") - squares_where(clues.reading.badly_seen)
    at_squares: Doubts = {
        "new_blank": blanks.asked(found.tiles),
        "close_letter": found.close_letters,
        "faint_tile": _faint(found),
        "loose_tile": _loose(found),
        "other_change": frozenset(
            square
            for rival in found.changes[1:]
            for square in (rival.laying.squares ^ laid) | (rival.base.board.keys() ^ before.keys())
        ),
        "unseen_square": _unseen(found),
        "foreign_thing": _foreign(found),
        "stray_tile": clues.strays(before.keys() | laid),
        "earlier_tile": review.contradicted.union(
            review.misread, repaired("misread"), review.doubtful & found.scored, clues.knocked.values()
        ),
        "earlier_turn": (found.contested - plainly_worded) | moved,
        "open_question": _open_questions(found),
        "swapped_blank": repaired("swapped").union(review.swapped),
    }
    of_the_whole = {
        "unseen_square": is_covered(found),
        "earlier_turn": bool(repaired("worded")),
        "open_place": not clues.reading.placed,
        "open_split": len(found.ways) > 1 or found.change.laying.plays > 2 or _laid_in_two_goes(found),
        "replayed": found.withdraws and bool(laid),
        "other_values": other_values,
        "unchanged": bool(found.game.board) and not laid and not found.withdraws,
    }
    return {
        name: at_squares.get(name, frozenset())
        for name in {**at_squares, **of_the_whole}
        if at_squares.get(name) or of_the_whole.get(name)
    }


def _faint(found: Finding) -> Squares:
    """Squares of the play that look empty, and those at its ends that do not quite."""
    gain, laid = found.clues.visible, found.laid
    ends = lengthening(frozenset(found.before), laid, found.game.rules.rack)
    traces = ends & squares_where((gain > TRACE) & (gain < 0) & ~found.clues.reading.unseen)
    return traces | (laid & squares_where(gain < 0))


def _loose(found: Finding) -> Squares:
    """New tiles that may have fallen there, or that may all belong one square further along."""
    reading, laid = found.clues.reading, found.laid
    plays = [
        event.tiles for event in found.ways[0].events[len(found.game.events) :] if isinstance(event, Play)
    ]
    # Beside another play, a single tile has more often been dropped than a photo forgotten.
    single = {square for tiles in plays if (len(tiles), len(plays)) == (1, 2) for square in tiles}
    pushed = {square for square, other in leanings(reading, PLAINLY_ON).items() if other in laid}
    pushed -= found.clues.twins.keys()
    return laid & (squares_where(neatness(reading) < SURE_PLAY / 2) | single | pushed | _wedged(found))


def _wedged(found: Finding) -> Squares:
    """Turned tiles at the play's ends, hemmed in on three sides: they rest on top, as if fallen."""
    taken = found.before.keys() | found.laid
    ends = {min(found.laid), max(found.laid)} if found.laid else set()
    return frozenset(
        square
        for square in ends & squares_where(turned(found.clues.reading.angles) > 0)
        if len(taken.intersection(around(square))) > 2
    )


def _unseen(found: Finding) -> Squares:
    """Those on which a tile would be part of the play or, if there is none, begin one."""
    taken, laid = frozenset(found.before), found.laid
    unseen = squares_where(found.clues.reading.unseen) - taken
    if not laid:
        return frozenset(square for square in unseen if not taken or touches(square, taken))
    return unseen & (lengthening(taken, laid, found.game.rules.rack) | laid)


def is_covered(found: Finding) -> bool:
    """With a hand anywhere over the board, the turn may not be over."""
    return bool(squares_where(found.clues.reading.covered) - found.before.keys())


def _foreign(found: Finding) -> Squares:
    return frozenset(
        square
        for square in squares_where(found.clues.reading.foreign)
        if any(np.abs(np.subtract(square, other)).max() <= _NEAR for other in found.laid)
    )


def _open_questions(found: Finding) -> Squares:
    """Squares that are still hidden, where a turn that nobody has confirmed has a guess or may go on."""
    game, memory, reading = found.game, found.clues.memory, found.clues.reading
    # A blank is left out, since one with a sticker never looks otherwise.
    guesses = squares_where(memory.guessed & ~memory.confirmed & (memory.overlooked > 0))
    squares = {square for square in guesses & found.before.keys() if not found.before[square].blank}
    for index, since in unseen_since(game, memory).items():
        turn, free = game.turns[index], since.difference(found.before)
        laid = frozenset(laid_by(turn))
        if isinstance(turn.event, Join | Scored):
            squares |= {square for square in free if touches(square, found.scored)}
        elif laid <= found.before.keys() and not any(memory.confirmed[square] for square in laid):
            squares |= free & lengthening(frozenset(turn.before.board), laid, game.rules.rack)
    # What a close-up leaves out matters only to the words that reach it.
    elsewhere = {s for s in squares if reading.outside[s] and not touches(s, found.scored)}
    return squares_where(reading.unseen) & (squares - elsewhere)


def _laid_in_two_goes(found: Finding) -> bool:
    """Whether a refused photo showed a part of this play, which was a legal play by itself."""
    if (earlier := found.clues.reading.earlier) is None:
        return False
    first = found.laid - squares_where(earlier < -SURE_MARGIN)
    return first != found.laid and bool(
        legal_spans(frozenset(found.before), first, first & squares_where(earlier > 0), found.game.rules.rack)
    )
