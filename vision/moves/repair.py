"""One earlier turn put right, so that the game agrees with the board."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from engine import Board, Game, Join, Pass, Play, Scored, Square, SwapBlank, Tile, Turn, edits

Kind = Literal["misread", "hidden", "surplus", "moved", "worded", "missed", "dropped", "swapped"]
FEW = 2  # so many tiles can be an accident: dropped, knocked, hidden or misread


@dataclass(frozen=True)
class Repair:
    """What the photos say about the turn with the index `turn`. docs/developers/vision.md has the kinds."""

    kind: Kind
    turn: int
    tiles: Mapping[Square, Tile | None]
    """What lies on each square that the game has wrong; None for nothing."""

    def apply(self, game: Game) -> Game:
        laid = Board((square, tile) for square, tile in self.tiles.items() if tile)
        if self.kind == "swapped":
            return with_swaps(game, laid)
        if self.kind == "missed":
            return inserted(game, self.turn, Play(0, laid))
        if self.kind == "dropped":
            return edits.follow_order(edits.remove(game, self.turn), self.turn)
        return relaid(game, {self.turn: laid_by(game.turns[self.turn]).without(self.tiles).with_tiles(laid)})


class MissedPlay(Play):
    """In a trial of the game, a play that the game itself lacks."""


def in_order(repairs: Iterable[Repair]) -> tuple[Repair, ...]:
    """So that each finds its turn at its index, and a swap comes in the turn of the player who is next."""

    def place(repair: Repair) -> tuple[int, int, str]:
        if repair.kind in ("dropped", "missed"):
            return 1, -repair.turn, repair.kind
        return 2 * (repair.kind == "swapped"), repair.turn, repair.kind

    return tuple(sorted(repairs, key=place))


def repaired(game: Game, repairs: Iterable[Repair]) -> Game:
    for repair in in_order(repairs):
        game = repair.apply(game)
    return game


def laid_by(turn: Turn) -> Board:
    event = turn.event
    if isinstance(event, SwapBlank):
        return Board({event.square: Tile(event.letter)})
    return event.board if isinstance(event, Join) else Board(event.tiles if isinstance(event, Play) else {})


def relaid(game: Game, tiles: Mapping[int, Board]) -> Game:
    """The game with other tiles in some turns. One that is left without any is a pass."""
    for index, laid in tiles.items():
        event = game.events[index]
        if isinstance(event, Join):
            game = edits.change(game, index, replace(event, board=laid))
        elif isinstance(event, SwapBlank):
            game = edits.change(game, index, replace(event, letter=laid[event.square].letter))
        elif isinstance(event, Play | Pass | Scored):
            held = Counter(tile.face for tile in laid.values()) <= Counter(event.rack)
            move = Play(event.player, laid) if laid else Pass(event.player)
            game = edits.change(game, index, replace(move, rack=event.rack * held, note=event.note))
    return game


def inserted(game: Game, index: int, play: Play) -> Game:
    """The play goes to whoever was on turn then, and the later turns change hands."""
    return edits.follow_order(edits.insert(game, index, play), index)


def with_swaps(game: Game, letters: Mapping[Square, Tile]) -> Game:
    return game.after(*(SwapBlank(game.on_turn, s, tile.letter) for s, tile in letters.items()), strict=False)


def between(game: Game, trial: Game) -> Iterator[Repair]:
    """The repairs that give a game the tiles of a trial."""
    index = 0
    for turn in trial.turns:
        if isinstance(turn.event, MissedPlay):
            yield Repair("missed", index, dict(laid_by(turn)))
        elif index == len(game.turns):
            yield from (
                Repair("swapped", edits.turn_of(game, s) or 0, {s: x}) for s, x in laid_by(turn).items()
            )
        else:
            yield from _of_turn(index, game.turns[index], laid_by(turn), trial.board)
            index += 1


def _of_turn(index: int, turn: Turn, now: Board, board: Board) -> Iterator[Repair]:
    was = laid_by(turn)
    tiles = {s: now.get(s) for s in sorted(was.keys() | now.keys()) if was.get(s) != now.get(s)}
    if now.keys() - was.keys() and was.keys() - now.keys():
        yield Repair("moved", index, tiles)
        return
    for square in sorted(tiles.keys() & was.keys() & now.keys()):
        yield Repair("misread", index, {square: tiles.pop(square)})
    if len(now) > len(was):
        yield Repair("worded" if isinstance(turn.event, Scored) else "hidden", index, tiles)
    elif tiles:
        fell = not now and isinstance(turn.event, Play) and len(was.keys() - board.keys()) <= FEW
        yield Repair("dropped" if fell else "surplus", index, tiles)
