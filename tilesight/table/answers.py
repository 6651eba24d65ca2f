"""What the players can say to a photo that contradicts the game, each as one edit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import vision
from engine import Game, Points, SwapBlank, TileSet, edits


def with_tiles(game: Game, tiles: TileSet) -> Game:
    """The game scored by another tile set. The rack follows, unless the players chose its size."""
    rules = game.rules
    rack = tiles.rack if rules.rack == rules.tiles.rack else rules.rack
    return edits.change_rules(game, replace(rules, tiles=tiles, rack=rack))


def with_words(game: Game, worded: Sequence[vision.Repair], *, keeping: int | None = None) -> Game:
    """The turns that were just points get their words. The one at `keeping` keeps its points as well."""
    before = game
    for repair in worded:
        game = repair.apply(game)
    if keeping is None or (turn := before.turns[keeping]).player is None:
        return game
    return edits.insert(game, keeping + 1, Points(turn.player, turn.score - game.turns[keeping].score))


def with_swap(game: Game, swap: SwapBlank) -> Game:
    """The game after a blank was swapped, by a house rule that it takes on if it has not yet."""
    return edits.change_rules(game, replace(game.rules, swap_blanks=True)).after(swap)
