"""Each way in which the earlier turns could have been otherwise, and what the photos gain by it."""

from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np

from engine import Board, Game, Join, Pass, Play, Scored, Turn, edits
from vision.moves.clues import Clues
from vision.moves.explanation import Finding
from vision.moves.memory import Memory
from vision.moves.plays import SURE_PLAY, Squares, legal_spans, splits
from vision.moves.repair import MissedPlay, inserted, laid_by, relaid, with_swaps
from vision.moves.search import EXTRA_PLAY_COST
from vision.moves.wordless import wordings
from vision.nats import MOST_VOICE
from vision.reading import SURE_MARGIN, squares_where

Trial = tuple[float, Game]
"""Nats, and the game. Its turns stay where they are: one that has lost all its tiles is a pass."""


def trials(found: Finding) -> Iterator[Trial]:
    unseen = unseen_since(found.game, found.clues.memory)
    yield from _other_squares(found.game, found.clues, unseen)
    if found.laid and not found.withdraws:
        yield from _worded(found, unseen)
        yield from _missed(found, unseen)
    yield from _other_letters(found)


def unseen_since(game: Game, memory: Memory) -> dict[int, Squares]:
    """For the last turns, by their index, the squares that neither their photo nor a later one showed."""
    # A program may commit its photos' turns without naming the photos.
    unnamed = memory.committed.any() and not any(event.photo for event in game.events)
    photos, found = set(), {}
    for index, turn in reversed(list(enumerate(game.turns))):
        event = turn.event
        if (
            isinstance(event, Play | Pass | Join)
            and (event.photo or unnamed)
            and type(event) is not MissedPlay
        ):
            photos.add(event.photo or index)
        elif not isinstance(event, Scored):
            continue
        if not (unseen := squares_where(memory.overlooked >= len(photos))):
            break
        if turn.board.keys() <= game.board.keys():
            found[index] = unseen
    return found


def _other_letters(found: Finding) -> Iterator[Trial]:
    """The search has counted a misread tile as lying there already, so its letter only breaks a tie."""
    game, review, nats = found.game, found.review, 1e-3
    turns: dict[int, Board] = {}
    for square, tile in review.misread.items():
        index = edits.turn_of(game, square) or 0
        turns[index] = turns.get(index, laid_by(game.turns[index])).with_tiles({square: tile})
    if turns:
        yield nats, relaid(game, turns)
    if review.swapped:
        yield nats, with_swaps(game, review.swapped)


def _worded(found: Finding, unseen: Mapping[int, Squares]) -> Iterator[Trial]:
    game, clues = found.game, found.clues
    if slots := {index: unseen[index] for index in game.wordless if index in unseen}:
        partial = bool(clues.reading.unseen.sum() > game.rules.rack)
        for nats, words, _ in wordings(game, slots, found.tiles, partial=partial):
            gain = sum(float(clues.gain[square]) for word in words.values() for square in word)
            yield nats + gain, relaid(game, words)


def _missed(found: Finding, unseen: Mapping[int, Squares]) -> Iterator[Trial]:
    """One of two new plays came before the last photo, which did not show its squares."""
    game, clues = found.game, found.clues
    index = max((index for index in unseen if isinstance(game.events[index], Play)), default=None)
    if index is None or found.change.laying.plays != 2:
        return
    while _same_photo(game, index - 1, index):
        index -= 1
    for span in dict.fromkeys(way[0] for way in splits(frozenset(game.board), found.laid, game.rules.rack)):
        if span <= unseen.get(index, frozenset()):
            nats = sum(float(clues.gain[square] + clues.suspicion[square]) for square in span)
            play = MissedPlay(0, {square: found.tiles[square] for square in span})
            yield nats - EXTRA_PLAY_COST, inserted(game, index, play)


def _other_squares(game: Game, clues: Clues, unseen: Mapping[int, Squares]) -> Iterator[Trial]:
    """For one turn, or two of one photo."""
    missing = clues.gone(game.board)
    loose = missing | _weakly_held(game.board, clues)
    if not loose and not unseen:
        return
    old = squares_where((clues.gain > 0) & ~clues.reading.unseen & np.isfinite(clues.suspicion))
    old, withdrawn = old.difference(game.board), game.withdrawn
    for index, turn in enumerate(game.turns):
        if type(turn.event) not in (Play, Pass, Join) or index in withdrawn:
            continue
        laid, appeared = laid_by(turn), old.intersection(unseen.get(index, ()))
        if appeared or not loose.isdisjoint(laid):
            for span in _other_spans(turn, appeared, loose, missing, clues, game.rules.rack):
                yield _weighed(game, {index: span}, clues)
        if not missing.isdisjoint(laid) and isinstance(turn.event, Play):
            yield from _moved(game, index, clues)
        if missing and _same_photo(game, index, index + 1) and index + 1 not in withdrawn:
            yield from _merged(game, index, missing, clues)


def _weakly_held(board: Board, clues: Clues) -> Squares:
    """Tiles that may not have been their turn's, although one lies there now."""
    return frozenset(
        square
        for square in squares_where((clues.presence < MOST_VOICE) & ~clues.mute)
        if square in board
        and (clues.presence[square] < SURE_PLAY or clues.agreement(board, square) < -SURE_MARGIN)
    )


def _other_spans(
    turn: Turn, appeared: Squares, loose: Squares, missing: Squares, clues: Clues, rack: int
) -> list[Squares]:
    laid = frozenset(laid_by(turn))
    if isinstance(turn.event, Join):
        likely = appeared & squares_where(clues.suspicion > -SURE_MARGIN)
        spans = {laid | likely, laid - missing, (laid - missing) | likely}
        spans |= {laid - {square} for square in laid & loose}
    else:
        held, allowed = laid - loose, laid | appeared
        spans = legal_spans(frozenset(turn.before.board), allowed, held or allowed, rack) | {frozenset()}
        spans = {span for span in spans if held <= span}
    return sorted(spans - {laid}, key=sorted)


def _merged(game: Game, index: int, missing: Squares, clues: Clues) -> Iterator[Trial]:
    """Two plays that were one, and a tile that fell beside it."""
    first, second = (frozenset(laid_by(turn)) for turn in game.turns[index : index + 2])
    taken, rest = frozenset(game.turns[index].before.board), (first | second) - missing
    shrunk = rest != first | second and rest & first and rest & second
    if shrunk and rest in legal_spans(taken, rest, rest, game.rules.rack):
        yield _weighed(game, {index: rest, index + 1: frozenset()}, clues)


def _weighed(game: Game, spans: Mapping[int, Squares], clues: Clues) -> Trial:
    laid = {square: tile for index in spans for square, tile in laid_by(game.turns[index]).items()}
    board, was = game.board, frozenset(laid)
    now = frozenset(square for span in spans.values() for square in span)
    nats = sum(float(clues.gain[square] + clues.suspicion[square]) for square in now - was)
    nats -= sum(clues.for_keeping(board, square) + float(clues.presence[square]) for square in was - now)
    if isinstance(game.events[min(spans)], Join) and now - was:
        nats -= SURE_PLAY  # less than a further play, but enough to leave the new one its tiles
    if any(
        not span and (_same_photo(game, i - 1, i) or _same_photo(game, i, i + 1)) for i, span in spans.items()
    ):
        nats += EXTRA_PLAY_COST
    tiles = {i: Board({s: laid.get(s) or clues.tile(s) for s in span}) for i, span in spans.items()}
    return nats, relaid(game, tiles)


def _moved(game: Game, index: int, clues: Clues) -> Iterator[Trial]:
    """The very tiles of a play on other squares."""
    turn = game.turns[index]
    laid = laid_by(turn)
    faces = Counter(tile.face for tile in laid.values())
    free = squares_where(clues.gain > 0) - (game.board.keys() - laid.keys())
    kept = sum(clues.for_keeping(laid, square) for square in laid)
    for span in sorted(legal_spans(frozenset(turn.before.board), free, free, game.rules.rack), key=sorted):
        if len(span) == len(laid) and span != laid.keys():
            shown = {square: clues.tile(square) for square in sorted(span)}
            if Counter(tile.face for tile in shown.values()) == faces:
                named = (laid[square] for square in sorted(laid) if laid[square].blank)
                tiles = Board({square: next(named) if tile.blank else tile for square, tile in shown.items()})
                nats = sum(float(clues.gain[square]) for square in span) - kept - EXTRA_PLAY_COST
                yield nats, relaid(game, {index: tiles})


def _same_photo(game: Game, first: int, second: int) -> bool:
    if first < 0 or second >= len(game.events):
        return False
    one, other = game.events[first], game.events[second]
    return isinstance(one, Play) and isinstance(other, Play) and bool(one.photo) and one.photo == other.photo
