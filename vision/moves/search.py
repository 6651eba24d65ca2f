"""Searches for the legal change that best explains a photo."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from engine import Board, Game, IllegalMoveError, Play, Square, Tile, TileSet, Withdraw
from vision.arrays import Array
from vision.moves.clues import Clues
from vision.moves.plays import SURE_PLAY, Laying, Squares, layings, splits
from vision.nats import CLEAR_MARGIN
from vision.reading import BLANK_INDEX, SURE_MARGIN, Cause, Reading, margins

EXTRA_PLAY_COST = 5.0  # nats by which a forgotten photo is rarer than one plain play
_MOST_WAYS = 6


@dataclass(frozen=True)
class Change:
    """Plays on `base`, which is the game, or the game after a withdrawal."""

    base: Game
    laying: Laying
    nats: float


def find_changes(game: Game, clues: Clues) -> list[Change]:
    """The likeliest way to explain the photo, and then those that come close."""

    def on(base: Game, offset: float) -> list[Change]:
        taken = frozenset(base.board)
        found = layings(
            taken,
            clues.gain,
            clues.reading.unseen,
            base.rules.rack,
            extra_cost=EXTRA_PLAY_COST,
            barred=lambda squares: bool(clues.twins) and clues.counts_twice(taken | squares),
        )
        missed_photo = EXTRA_PLAY_COST * (base is not game)
        return [
            Change(base, laying, laying.nats + offset - missed_photo * (laying.plays > 0)) for laying in found
        ]

    changes, last = on(game, 0), game.open_play
    if last and isinstance(last.event, Play):
        tiles = Board(last.event.tiles)
        # A play that mostly lies there still was misread, not taken back.
        in_view = [square for square in tiles if not clues.mute[square]]
        if sum(clues.agreement(tiles, square) > -1 for square in in_view) < len(in_view) / 2:
            kept = sum(clues.for_keeping(tiles, square) for square in tiles)
            changes += on(game.after(Withdraw(last.event.player)), -kept - SURE_MARGIN)
    changes.sort(key=lambda change: -change.nats)
    return [change for change in changes if change.nats > changes[0].nats - SURE_PLAY]


def choose_letters(
    squares: Squares, clues: Clues, board: Board, tiles: TileSet
) -> tuple[dict[Square, Tile], set[Square]]:
    """The likeliest tile that the bag allows on each square, and the squares where that is close."""
    odds, reading = clues.odds, clues.reading
    used, chosen, unsure = Counter(tile.face for tile in board.values()), {}, set()
    for square in sorted(squares, key=lambda s: (-margins(odds[s][BLANK_INDEX:]), s)):
        spent = np.array([used[face] >= tiles.count(face) for face in reading.faces[BLANK_INDEX:]])
        nats = odds[square][BLANK_INDEX:] - SURE_MARGIN * spent
        best = int(nats.argmax())
        chosen[square] = reading.tile(BLANK_INDEX + best)
        used[chosen[square].face] += 1
        if margins(nats) < _sure_lead(reading, square) or spent[best]:
            unsure.add(square)
    return chosen, unsure


def _sure_lead(reading: Reading, square: Square) -> float:
    """The nats by which a new tile must lead every other."""
    if not reading.badly_seen[square]:
        return SURE_PLAY
    # Light pales a letter evenly, but what lies over half of one can leave another.
    return CLEAR_MARGIN if reading.cause[square] == Cause.GLARE and not reading.unseen[square] else np.inf


def ways_to_play(base: Game, tiles: dict[Square, Tile], earlier: Array | None) -> list[Game]:
    """The game after these tiles, for each legal split and order of them; the likeliest first.

    `earlier` says which tiles lay there already in a photo that was refused.
    """
    games, ways = [], splits(frozenset(base.board), frozenset(tiles), base.rules.rack)
    if earlier is not None and len(ways) > 1:
        ways.sort(key=lambda way: -sum(earlier[square] for square in way[0]))
    for way in ways:
        game = base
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
