"""Searches for the legal change that best explains a photo."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from engine import Board, Game, IllegalMoveError, Play, Square, Tile, TileSet, Withdraw
from vision.arrays import Array, log_sum
from vision.moves.contradictions import agreement
from vision.moves.plays import Laying, Squares, layings, splits
from vision.reading import BLANK_INDEX, SHARP, Reading, margins

# All in nats.
SURE_PLAY = 4.0  # the lead over every other change, and of each letter over every other
_BLURRED_BLANK = 3.0  # the further lead of a blank, for each step that a photo falls short of `SHARP`
MOST_GAIN = 14.0  # no square is surer of a tile than this
# How much rarer than one plain play each of these is.
_EXTRA_PLAY_COST = 5.0
_WITHDRAWAL_COST = 3.0
_MISREAD_COST = 2.5  # the most that another letter says against a committed tile
_SURPLUS_COST = 3.0  # a letter of which the bag has no more; sets do get mixed

_MOST_WAYS = 6


@dataclass(frozen=True)
class Change:
    """Plays on `base`, which is the game, or the game after a withdrawal."""

    base: Game
    laying: Laying
    nats: float


def find_changes(game: Game, reading: Reading, odds: Array, gain: Array) -> list[Change]:
    """Each way to explain the photo, the likeliest first."""

    def on(base: Game, offset: float) -> list[Change]:
        found = layings(
            frozenset(base.board), gain, base.rules.rack, extra_cost=_EXTRA_PLAY_COST, window=SURE_PLAY
        )
        missed_photo = _EXTRA_PLAY_COST * (base is not game)
        return [
            Change(base, laying, laying.nats + offset - missed_photo * (laying.plays > 0)) for laying in found
        ]

    changes, last = on(game, 0), game.open_play
    if last and isinstance(last.event, Play):
        tiles = Board(last.event.tiles)
        agreeing = agreement(reading, tiles, odds)
        # A play that mostly lies there still was misread, not taken back.
        if (agreeing > -1).mean() < 0.5:
            kept = sum(
                (not reading.unseen[s])
                * (gain[s] + max(nats - log_sum(odds[s][BLANK_INDEX:]), -_MISREAD_COST))
                for s, nats in zip(tiles, agreeing, strict=True)
            )
            changes += on(game.after(Withdraw(last.event.player)), -float(kept) - _WITHDRAWAL_COST)
    return sorted(changes, key=lambda change: -change.nats)


def choose_letters(
    squares: Squares, odds: Array, reading: Reading, board: Board, tiles: TileSet
) -> tuple[dict[Square, Tile], set[Square]]:
    """The likeliest tile that the bag allows on each square, and the squares where that is close."""
    used, chosen, unsure = Counter(tile.face for tile in board.values()), {}, set()
    for square in sorted(squares, key=lambda s: (-margins(odds[s][BLANK_INDEX:]), s)):
        spent = np.array([used[face] >= tiles.count(face) for face in reading.faces[BLANK_INDEX:]])
        nats = odds[square][BLANK_INDEX:] - _SURPLUS_COST * spent
        best = int(nats.argmax())
        chosen[square] = reading.tile(BLANK_INDEX + best)
        used[chosen[square].face] += 1
        # Blur turns a letter into what the nets know as a blank's drawing.
        blur = max(SHARP - reading.firmness, 0) if chosen[square].blank else 0
        if margins(nats) < SURE_PLAY + _BLURRED_BLANK * blur or spent[best] or reading.badly_seen[square]:
            unsure.add(square)
    return chosen, unsure


def ways_to_play(change: Change, tiles: dict[Square, Tile], earlier: Array | None) -> list[Game]:
    """The game after the change, for each legal split and order of its tiles; the likeliest first.

    `earlier` says which tiles lay there already in a photo that was refused.
    """
    games, ways = [], splits(frozenset(change.base.board), change.laying, change.base.rules.rack)
    if earlier is not None and len(ways) > 1:
        ways.sort(key=lambda way: -sum(earlier[square] for square in way[0]))
    for way in ways:
        game = change.base
        try:
            for span in way:
                game = game.after(Play(game.on_turn, {square: tiles[square] for square in span}))
        except IllegalMoveError as error:
            refusal = error
            continue
        games.append(game)
        if len(games) == _MOST_WAYS:
            break
    if not games:
        raise refusal
    return games
