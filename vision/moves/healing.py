"""Searches for the smallest change to earlier turns with which the game has tiles where the photo has."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from engine import Board, Game, Join, Pass, Play, Square, Turn
from vision.moves.clues import Clues
from vision.moves.loose_tiles import gone
from vision.moves.memory import Memory
from vision.moves.memory.sightings import PRESENT
from vision.moves.plays import Squares, legal_spans
from vision.moves.repair import fits, laid_by, relaid
from vision.moves.search import EXTRA_PLAY_COST, SURE_PLAY, find_changes
from vision.reading import SURE_MARGIN, squares_where

_MOST_ROUNDS = 4  # a lamp that stays where it is can hide tiles of several turns
_JOINED_COST = 1.5  # nats; an unseen square hides a tile less often anywhere than at the end of a new word
_MOVED_COST = 7.0  # nats for a play that was laid anew after its photo; less than a withdrawal and a play


@dataclass(frozen=True)
class Healing:
    game: Game
    """With its turns at the same indexes: one that has lost all its tiles is a pass."""
    contested: Squares
    """The squares on which a history of the game differs that is about as likely, or likelier."""


@dataclass(frozen=True)
class _Option:
    """Other tiles for some turns, by their index, and the nats that the photos gain by them."""

    tiles: Mapping[int, Board]
    nats: float


def heal(game: Game, clues: Clues) -> Healing:
    """The game with which this photo, with its likeliest new turn, and the earlier ones fit best."""
    contested: set[Square] = set()
    for _ in range(_MOST_ROUNDS):
        tried = [
            (option.nats + find_changes(mended, clues)[0].nats, mended)
            for option in _options(game, clues)
            if fits(mended := relaid(game, option.tiles), game)
            and not clues.counts_twice(mended.board.keys())
        ]
        if not tried:
            break
        most, best = max([(find_changes(game, clues)[0].nats, game), *tried], key=lambda each: each[0])
        for nats, mended in tried:
            if nats > most - SURE_PLAY:
                contested |= game.board.keys() ^ mended.board.keys()
        if best is game:
            break
        game = best
    return Healing(game, frozenset(contested))


def unseen_since(game: Game, memory: Memory) -> dict[int, Squares]:
    """For the last turns, by their index, the squares that neither their photo nor a later one showed."""
    named, photos, found = any(event.photo for event in game.events), set(), {}
    for index, turn in reversed(list(enumerate(game.turns))):
        if isinstance(turn.event, Play | Pass | Join) and (turn.event.photo or not named):
            photos.add(turn.event.photo or index)
            if not (unseen := squares_where(memory.overlooked >= len(photos))):
                break
            if turn.board.keys() <= game.board.keys():
                found[index] = unseen
    return found


def _options(game: Game, clues: Clues) -> Iterator[_Option]:
    """Each way in which one turn, or two of one photo, could have been otherwise."""
    missing, unseen = gone(clues.reading, game.board), unseen_since(game, clues.memory)
    loose = missing | _weakly_held(game.board, clues)
    if not loose and not unseen:
        return
    old = squares_where((clues.gain > 0) & ~clues.reading.unseen & np.isfinite(clues.suspicion))
    withdrawn = game.withdrawn
    for index, turn in enumerate(game.turns):
        if (
            not isinstance(turn.event, Play | Pass | Join)
            or index in withdrawn
            or not (loose or index in unseen)
        ):
            continue
        laid, appeared = laid_by(turn), (unseen.get(index, frozenset()) & old) - frozenset(game.board)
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
        for square in squares_where((clues.presence < PRESENT) & ~clues.reading.unseen)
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


def _merged(game: Game, index: int, missing: Squares, clues: Clues) -> Iterator[_Option]:
    """Two plays that were one, and a tile that fell beside it."""
    first, second = (frozenset(laid_by(turn)) for turn in game.turns[index : index + 2])
    taken, rest = frozenset(game.turns[index].before.board), (first | second) - missing
    shrunk = rest != first | second and rest & first and rest & second
    if shrunk and rest in legal_spans(taken, rest, rest, game.rules.rack):
        yield _weighed(game, {index: rest, index + 1: frozenset()}, clues)


def _weighed(game: Game, spans: Mapping[int, Squares], clues: Clues) -> _Option:
    laid = {square: tile for index in spans for square, tile in laid_by(game.turns[index]).items()}
    board, was = game.board, frozenset(laid)
    now = frozenset(square for span in spans.values() for square in span)
    nats = sum(float(clues.gain[square] + clues.suspicion[square]) for square in now - was)
    nats -= sum(clues.for_keeping(board, square) + float(clues.presence[square]) for square in was - now)
    if isinstance(game.events[min(spans)], Join):
        nats -= _JOINED_COST * len(now - was)
    if any(
        not span and (_same_photo(game, i - 1, i) or _same_photo(game, i, i + 1)) for i, span in spans.items()
    ):
        nats += EXTRA_PLAY_COST
    tiles = {i: Board({s: laid.get(s) or clues.tile(s) for s in span}) for i, span in spans.items()}
    return _Option(tiles, nats)


def _moved(game: Game, index: int, clues: Clues) -> Iterator[_Option]:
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
                yield _Option({index: tiles}, sum(float(clues.gain[s]) for s in span) - kept - _MOVED_COST)


def _same_photo(game: Game, first: int, second: int) -> bool:
    if first < 0 or second >= len(game.events):
        return False
    one, other = game.events[first], game.events[second]
    return isinstance(one, Play) and isinstance(other, Play) and bool(one.photo) and one.photo == other.photo
