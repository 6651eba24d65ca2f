"""What the players can say to a photo that contradicts the game, each as one edit."""

from dataclasses import replace

from engine import Game, SwapBlank, TileSet, edits


def with_tiles(game: Game, tiles: TileSet) -> Game:
    """The game scored by another tile set. The rack follows, unless the players chose its size."""
    rules = game.rules
    rack = tiles.rack if rules.rack == rules.tiles.rack else rules.rack
    return edits.change_rules(game, replace(rules, tiles=tiles, rack=rack))


def with_swap(game: Game, swap: SwapBlank) -> Game:
    """The game after a blank was swapped, by a house rule that it takes on if it has not yet."""
    return edits.change_rules(game, replace(game.rules, swap_blanks=True)).after(swap)
