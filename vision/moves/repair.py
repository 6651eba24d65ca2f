"""One earlier turn put right, so that the game agrees with the board."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from engine import Board, Game, Join, Pass, Play, Square, SwapBlank, Tile, Turn, edits
from vision.moves.correction import Correction, corrected

Kind = Literal["misread", "hidden", "surplus", "moved", "dropped", "swapped"]
_MOST_DROPPED = 2  # tiles; more were a play, and taking it back cost its player the turn


@dataclass(frozen=True)
class Repair:
    """What the photos say about the turn with the index `turn`. docs/developers/vision.md has the kinds."""

    kind: Kind
    turn: int
    tiles: Mapping[Square, Tile | None]
    """What lies on each square that the game has wrong; None for nothing."""

    @property
    def corrections(self) -> tuple[Correction, ...]:
        """The same square by square. They cannot say that a blank was swapped."""
        if self.kind == "dropped":
            *others, last = sorted(self.tiles)
            return (*(Correction(s, None, turn=self.turn) for s in others), _Drop(last, None, turn=self.turn))
        turn = None if self.kind in ("misread", "swapped") else self.turn
        # New tiles first, or the turn might be a pass in between.
        squares = sorted(self.tiles, key=lambda square: (self.tiles[square] is None, square))
        return tuple(Correction(square, self.tiles[square], turn=turn) for square in squares)

    def apply(self, game: Game) -> Game:
        if self.kind != "swapped":
            return corrected(game, self.corrections)
        swaps = (SwapBlank(game.on_turn, square, tile.letter) for square, tile in self.tiles.items() if tile)
        return game.after(*swaps, strict=False)


class _Drop(Correction):
    """The last tile of a turn that was none."""

    def apply(self, game: Game) -> Game:
        assert self.turn is not None
        return edits.follow_order(edits.remove(game, self.turn), self.turn)


def in_order(repairs: Iterable[Repair]) -> tuple[Repair, ...]:
    """So that each finds its turn at its index, and a swap comes in the turn of the player who is next."""

    def place(repair: Repair) -> tuple[int, int]:
        if repair.kind == "dropped":
            return 2, -repair.turn
        return {"misread": 1, "swapped": 3}.get(repair.kind, 0), repair.turn

    return tuple(sorted(repairs, key=place))


def repaired(game: Game, repairs: Iterable[Repair]) -> Game:
    for repair in in_order(repairs):
        game = repair.apply(game)
    return game


def fits(mended: Game, game: Game) -> bool:
    """Whether a change has left every turn legal that was."""
    return set(mended.misfits) <= set(game.misfits)


def laid_by(turn: Turn) -> Board:
    event = turn.event
    return event.board if isinstance(event, Join) else Board(event.tiles if isinstance(event, Play) else {})


def relaid(game: Game, tiles: Mapping[int, Board]) -> Game:
    """A trial of the game with other tiles in some turns."""
    events = list(game.events)
    for index, laid in tiles.items():
        event = events[index]
        if isinstance(event, Join):
            events[index] = replace(event, board=laid)
        elif isinstance(event, Play | Pass):
            move = Play(event.player, laid) if laid else Pass(event.player)
            events[index] = replace(move, photo=event.photo)
    return replace(game, events=events)


def between(game: Game, healed: Game) -> Iterator[Repair]:
    """The repairs that give a game's turns the tiles of `healed`."""
    for index, (old, new) in enumerate(zip(game.turns, healed.turns, strict=True)):
        if old.event is new.event:
            continue
        was, now = laid_by(old), laid_by(new)
        tiles = {s: now.get(s) for s in sorted(was.keys() | now.keys()) if was.get(s) != now.get(s)}
        if not tiles:
            continue
        if not now and isinstance(old.event, Play) and len(was.keys() - healed.board.keys()) <= _MOST_DROPPED:
            yield Repair("dropped", index, tiles)
        elif all(tiles.values()):
            yield Repair("hidden", index, tiles)
        else:
            yield Repair("moved" if any(tiles.values()) else "surplus", index, tiles)
