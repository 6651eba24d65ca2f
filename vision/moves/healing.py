"""Gives a tile to the turn whose photo hid it, so that it is not scored as a new play."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine import Game, Join, Pass, Play, Square, Turn
from vision.arrays import Array
from vision.moves.correction import Correction, corrected
from vision.moves.memory import Memory
from vision.moves.plays import Squares, legal_spans, lengthening
from vision.moves.search import SURE_PLAY, find_changes
from vision.reading import BLANK_INDEX, SURE_MARGIN, Reading, clear_letters, squares_where


@dataclass(frozen=True)
class Healing:
    corrections: tuple[Correction, ...] = ()
    contested: Squares = frozenset()
    """Squares that may as well belong to an earlier turn as to the new one."""


def _unseen_by_turn(game: Game, memory: Memory) -> Iterator[tuple[int, Turn, Squares]]:
    """From the last turn back: its index, itself, and the squares that no photo has shown well since."""
    named, photos = any(event.photo for event in game.events), set()
    for index, turn in reversed(list(enumerate(game.turns))):
        if isinstance(turn.event, Play | Pass | Join) and (turn.event.photo or not named):
            photos.add(turn.event.photo or index)
            if not (unseen := squares_where(memory.overlooked >= len(photos))):
                return
            if turn.board.keys() <= game.board.keys():
                yield index, turn, unseen


def _laid(turn: Turn) -> Squares:
    return frozenset(turn.board.keys() - turn.before.board.keys())


def open_questions(game: Game, reading: Reading, memory: Memory) -> Squares:
    """Squares that are still hidden, where a play that nobody has confirmed has a guess or may go on."""
    # A blank is left out, since one with a sticker never looks otherwise.
    guesses = memory.guessed & ~memory.confirmed & (memory.committed != BLANK_INDEX) & (memory.overlooked > 0)
    return (squares_where(guesses & reading.unseen) & game.board.keys()) | frozenset(
        square
        for _, turn, unseen in _unseen_by_turn(game, memory)
        if isinstance(turn.event, Play) and not any(memory.confirmed[s] for s in turn.event.tiles)
        for square in lengthening(frozenset(turn.before.board), _laid(turn), game.rules.rack) & unseen
        if reading.unseen[square] and square not in game.board
    )


def _other_layings(turn: Turn, appeared: Squares, guessed: Squares, rack: int) -> list[Squares]:
    """What else the turn may have laid: with tiles that have appeared, or without those only guessed."""
    laid = _laid(turn)
    if isinstance(turn.event, Join):
        return [laid | appeared] if appeared else []
    seen, allowed = laid - guessed, laid | appeared
    spans = legal_spans(frozenset(turn.before.board), allowed, seen or allowed, rack)
    spans.add(frozenset())
    return sorted((span for span in spans if seen <= span and span != laid), key=sorted)


def heal(game: Game, reading: Reading, odds: Array, gain: Array, memory: Memory, turns: int = 3) -> Healing:
    """The mended turns, if any, with which this photo and theirs are likeliest together."""

    def in_that_turn(squares: Squares) -> float:
        return sum(float(gain[square] + memory.suspicion[square]) for square in squares)

    def correction(square: Square, index: int, span: Squares) -> Correction:
        tile = reading.tile(BLANK_INDEX + int(odds[square][BLANK_INDEX:].argmax()))
        return Correction(square, tile if square in span else None, turn=index)

    new_letters = squares_where(memory.unlettered & clear_letters(reading))
    options: list[tuple[float, tuple[Correction, ...]]] = []
    for index, turn, unseen in _unseen_by_turn(game, memory):
        laid, shown = _laid(turn), unseen - squares_where(reading.unseen)
        appeared = (shown & squares_where(gain > 0) - new_letters) - game.board.keys()
        if isinstance(turn.event, Join):
            appeared &= squares_where(memory.suspicion > -SURE_MARGIN)
        guessed = (shown & laid) - squares_where(memory.confirmed)
        for span in _other_layings(turn, appeared, guessed, game.rules.rack):
            corrections = tuple(correction(square, index, span) for square in sorted(span ^ laid))
            mended = corrected(game, corrections)
            if len(mended.misfits) <= len(game.misfits):
                nats = in_that_turn(span - laid) - in_that_turn(laid - span)
                options.append((nats + find_changes(mended, reading, odds, gain)[0].nats, corrections))
    if not options:
        return Healing()
    options.insert(0, (find_changes(game, reading, odds, gain)[0].nats, ()))
    most, best = max(options, key=lambda option: option[0])
    close = [corrections for nats, corrections in options if nats > most - SURE_PLAY]
    contested = frozenset(correction.square for corrections in close for correction in corrections)
    # A lamp that stays where it is can hide tiles of several turns.
    rest = (
        heal(corrected(game, best), reading, odds, gain, memory, turns - 1)
        if best and turns > 1
        else Healing()
    )
    return Healing(best + rest.corrections, contested | rest.contested)
