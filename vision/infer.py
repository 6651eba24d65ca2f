"""From a reading and the committed position to the likeliest legal change."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine import Board, Game, IllegalMoveError, Play, Square, Tile, TileSet, Withdraw, words_of
from vision.arrays import Array, log_sum
from vision.errors import Advice, VisionError
from vision.memory import Memory
from vision.plays import MOST_PLAYS, Laying, Squares, layings, splits
from vision.reading import (
    BLANK_INDEX,
    FIRST_LETTER,
    HIDDEN,
    SURE_MARGIN,
    Reading,
    half_hidden,
    margins,
    squares_where,
    tile_gain,
)
from vision.review import (
    Correction,
    agreement,
    align,
    check_same_game,
    missed_tiles,
    review_tiles,
    value_advice,
)

# All in nats: how much rarer than one plain play each of these is.
_EXTRA_PLAY_COST = 5.0
_WITHDRAWAL_COST = 3.0
_MISREAD_COST = 2.5  # the most that another letter says against a committed tile
_SURPLUS_COST = 3.0  # a letter of which the bag has no more; sets do get mixed
_MOST_GAIN = 14.0  # no square is surer of a tile than this
_CLEAR_TILE = 7.0  # a letter seen so clearly must belong to a play
_SURE_PLAY = 4.0  # the lead over every other change, and of each letter over every other
_MANY_HIDDEN = 3  # squares


@dataclass(frozen=True, eq=False)
class Proposal:
    """What was most likely played. No `events` mean that the board is unchanged."""

    events: tuple[Play | Withdraw, ...]
    status: Literal["sure", "check"]
    unsure: frozenset[Square]
    reading: Reading
    """Turned to lie as the game does."""
    advice: tuple[Advice, ...] = ()
    corrections: tuple[Correction, ...] = ()
    """Earlier turns that the photos contradict. The events are legal with or without them."""


@dataclass(frozen=True)
class _Change:
    """Plays on `base`, which is the game, or the game after a withdrawal."""

    base: Game
    laying: Laying
    nats: float


def _changes(game: Game, reading: Reading, odds: Array, gain: Array) -> list[_Change]:
    """Each way to explain the photo, the likeliest first."""

    def on(base: Game, offset: float) -> list[_Change]:
        found = layings(
            frozenset(base.board), gain, base.rules.rack, extra_cost=_EXTRA_PLAY_COST, window=_SURE_PLAY
        )
        missed_photo = _EXTRA_PLAY_COST * (base is not game)
        return [
            _Change(base, laying, laying.nats + offset - missed_photo * (laying.plays > 0))
            for laying in found
        ]

    changes, last = on(game, 0), game.open_play
    if last and isinstance(last.event, Play):
        tiles = Board(last.event.tiles)
        agreeing = agreement(reading, tiles, odds)
        # A play that mostly lies there still was misread, not taken back.
        if (agreeing > -1).mean() < 0.5:
            kept = sum(
                (1 - reading.hidden[s])
                * (gain[s] + max(nats - log_sum(odds[s][BLANK_INDEX:]), -_MISREAD_COST))
                for s, nats in zip(tiles, agreeing, strict=True)
            )
            changes += on(game.after(Withdraw(last.event.player)), -float(kept) - _WITHDRAWAL_COST)
    return sorted(changes, key=lambda change: -change.nats)


def _choose_letters(
    squares: Squares, odds: Array, reading: Reading, board: Board, tiles: TileSet
) -> tuple[dict[Square, Tile], set[Square]]:
    """The likeliest tile that the bag allows on each square, and the squares where that is close."""
    used, chosen, unsure = Counter(tile.face for tile in board.values()), {}, set()
    obscured = half_hidden(reading.hidden)
    for square in sorted(squares, key=lambda s: (-margins(odds[s][BLANK_INDEX:]), s)):
        spent = np.array([used[face] >= tiles.count(face) for face in reading.faces[BLANK_INDEX:]])
        nats = odds[square][BLANK_INDEX:] - _SURPLUS_COST * spent
        best = int(nats.argmax())
        chosen[square] = reading.tile(BLANK_INDEX + best)
        used[chosen[square].face] += 1
        if margins(nats) < _SURE_PLAY or spent[best] or obscured[square]:
            unsure.add(square)
    return chosen, unsure


def _refuse_or_advise(strays: Squares, change: _Change) -> list[Advice]:
    """Clear tiles that no play explains. One, away from a play, is a tile put down by mistake."""
    laid = change.laying.squares
    if not strays:
        return []
    stray = min(strays)
    in_line = any(all(stray[axis] == square[axis] for square in laid) for axis in (0, 1))
    if len(strays) == 1 and not in_line:
        return [Advice("stray_tile", {"square": stray.name})]
    new = strays | laid
    if change.laying.plays == MOST_PLAYS and len(new) > change.base.rules.rack:
        raise VisionError("too_many_plays", count=len(new))
    raise VisionError("no_legal_play", squares=", ".join(square.name for square in sorted(new)[:12]))


def _play_out(change: _Change, tiles: dict[Square, Tile]) -> tuple[Game, bool]:
    """The game after the change, and whether its tiles could have been laid in another way."""
    games = []
    for way in splits(frozenset(change.base.board), change.laying, change.base.rules.rack):
        game = change.base
        try:
            for span in way:
                game = game.after(Play(game.on_turn, {square: tiles[square] for square in span}))
        except IllegalMoveError as error:
            refusal = error
            continue
        games.append(game)
        if len(games) > 1:
            break
    if not games:
        raise refusal
    return games[0], len(games) > 1


def _scored_squares(before: Board, tiles: dict[Square, Tile]) -> set[Square]:
    return {square for word in words_of(before, tiles) for square in word.squares}


def infer_move(game: Game, reading: Reading, *, memory: Memory | None = None) -> Proposal:
    """The likeliest legal change: none, a play, a withdrawal, or up to three plays after missed photos.

    Raises `VisionError` if the photo fits no such change, and the engine's `IllegalMoveError` if an
    option of the game forbids the play.
    """
    try:
        return _propose(game, align(reading, game.board), (memory or Memory()).for_faces(reading.faces))
    except VisionError as error:
        # What a poor photo seems to show is no reason to blame the players.
        if reading.advice and error.code != "board_covered":
            raise VisionError("unclear_photo") from error
        raise


def _propose(game: Game, reading: Reading, memory: Memory) -> Proposal:
    odds = memory.adjusted(reading)
    gain = np.minimum(tile_gain(odds), _MOST_GAIN)
    missed = missed_tiles(game, reading, odds, gain, memory)
    for correction in missed:
        gain[correction.square] = 0.5 - _SURE_PLAY
    best, *others = _changes(game, reading, odds, gain)
    before, laid = best.base.board, best.laying.squares
    check_same_game(game, reading, before)

    hidden = squares_where(reading.hidden > HIDDEN)
    if not laid and best.base is game and len(hidden & before.keys()) >= _MANY_HIDDEN:
        raise VisionError("board_covered")
    leftover = squares_where(gain > 0) - before.keys() - laid
    clear = frozenset(s for s in leftover if gain[s] > _CLEAR_TILE and odds[s].argmax() >= FIRST_LETTER)
    advice = _refuse_or_advise(clear, best)
    tiles, unsure = _choose_letters(laid, odds, reading, before, game.rules.tiles)
    after, open_split = _play_out(best, tiles)

    for other in others:
        if other.nats > best.nats - _SURE_PLAY:
            unsure |= (other.laying.squares ^ laid) | (other.base.board.keys() ^ before.keys())
    corrections, doubtful = review_tiles(reading, odds, before, memory)
    corrections = _harmless(corrections, after)
    if best.base is game and laid.isdisjoint(correction.square for correction in missed):
        corrections += missed
    unsure |= doubtful & _scored_squares(before, tiles) | {c.square for c in corrections}
    unsure |= {square for square in leftover if gain[square] > SURE_MARGIN}
    unsure |= hidden - before.keys()
    events = tuple(event for event in after.events[len(game.events) :] if isinstance(event, Play | Withdraw))
    if best.laying.plays > 1:
        advice.append(Advice("several_plays", {"count": sum(isinstance(event, Play) for event in events)}))
    if other_values := value_advice(reading, after.board, game.rules.tiles):
        advice.append(other_values)
    replayed = best.base is not game and bool(laid)
    sure = not (unsure or open_split or replayed or other_values) and (bool(events) or not game.board)
    if reading.advice and not sure:
        advice.insert(0, reading.advice)
    status: Literal["sure", "check"] = "sure" if sure else "check"
    return Proposal(events, status, frozenset(unsure), reading, tuple(advice), tuple(corrections))


def _harmless(corrections: list[Correction], game: Game) -> list[Correction]:
    """Those that leave every turn legal."""
    kept = []
    for correction in corrections:
        mended = correction.apply(game)
        if len(mended.misfits) <= len(game.misfits):
            kept.append(correction)
            game = mended
    return kept
