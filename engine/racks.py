"""What each player held at each move, as far as it follows from the game and the racks that it names."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal

from engine.events import Exchange, Move, Play, Scored, SwapBlank
from engine.game import Game
from engine.tiles import BLANK_SIGN, Rack

Fault = Literal["too_many", "lacks_used", "not_left", "contradicts"]
"""Why a rack is impossible: its size, the move's own tiles, the tiles off the board, or other racks."""
_Tiles = Counter[str]


@dataclass(frozen=True, kw_only=True)
class Held:
    """One player's rack before one move."""

    index: int
    """Of the move, in ``Game.turns``."""
    player: int
    size: int
    used: Rack
    """The tiles that the move laid, or is known to have exchanged."""
    kept: Rack
    """Those known to have stayed from the player's rack before."""
    follows: Rack
    """Those that nobody need name: used, kept, or laid later without a draw."""
    tiles: Rack
    """Those certain to have been there: those that follow, and those named here or after a pass."""
    fault: Fault | None = None
    """What is wrong with the rack that the move names. Then ``tiles`` does without it."""

    @property
    def whole(self) -> bool:
        """Whether the rack is known."""
        return not self.fault and 0 < self.size == len(self.tiles)


def racks_held(game: Game) -> list[Held]:
    """A rack for each play, exchange and pass. Of two racks that contradict, the later is the faulty one."""
    chain = _Chain(game)
    named = {index: Counter(move.rack) for index, move in chain.moves.items() if move.rack}
    faults = {index: fault for index, rack in named.items() if (fault := chain.fault(index, rack))}
    named = believed = {index: rack for index, rack in named.items() if index not in faults}
    anyway: set[int] = set()
    if chain.troubles(chain.spread(named)):
        # A misread board has troubles of its own, for which no rack is to blame.
        believed = {}
        anyway = chain.troubles(chain.spread(believed))
        for index, rack in named.items():
            if chain.troubles(chain.spread(believed | {index: rack})) <= anyway:
                believed[index] = rack
            else:
                faults[index] = "contradicts"
    certain, kept, facts = chain.spread(believed), chain.kept(believed), chain.spread({})
    for index in anyway & chain.moves.keys():
        facts[index], kept[index] = chain.used[index], Counter()
        certain[index] = believed.get(index, Counter()) | facts[index]
    return [
        Held(
            index=index,
            player=move.player,
            size=chain.sizes[index],
            used=_rack(chain.used[index]),
            kept=_rack(kept[index]),
            follows=_rack(kept[index] | facts[index]),
            tiles=_rack(certain[index]),
            fault=faults.get(index),
        )
        for index, move in chain.moves.items()
    ]


def impossible_racks(game: Game) -> list[int]:
    """The indexes of the moves whose rack cannot be right, whatever the other racks were."""
    chain = _Chain(game)
    return [
        index for index, move in chain.moves.items() if move.rack and chain.fault(index, Counter(move.rack))
    ]


def with_racks(game: Game, racks: Mapping[int, Rack]) -> Game:
    """The game with these racks on its moves, by their index."""
    events = [
        replace(event, rack=racks[index]) if isinstance(event, Move) and index in racks else event
        for index, event in enumerate(game.events)
    ]
    return replace(game, events=events) if racks else game


def _rack(tiles: _Tiles) -> Rack:
    return tuple(sorted(tiles.elements(), key=lambda face: (face == BLANK_SIGN, face)))


@dataclass(frozen=True)
class _Link:
    """From one rack of a player to their next."""

    earlier: int
    later: int
    gone: _Tiles
    drew: bool


class _Chain:
    """Each player's racks in a row. The tiles left at the end come last, under indexes past the turns."""

    def __init__(self, game: Game) -> None:
        turns, self._game = game.turns, game
        self.moves = {
            index: turn.event
            for index, turn in enumerate(turns)
            if isinstance(turn.event, Move) and 0 <= turn.event.player < len(game.players)
        }
        self.used = {index: _used(move) for index, move in self.moves.items()}
        self.sizes = {i: turns[i].before.rack_sizes[move.player] for i, move in self.moves.items()}
        self._facts = dict(self.used)
        self._links: list[_Link] = []
        for player, size in enumerate(game.rack_sizes):
            row = [index for index, move in self.moves.items() if move.player == player]
            if (
                game.settlement
                and player not in game.left
                and len(left := game.settlement.racks[player]) == size
            ):
                row.append(end := len(turns) + player)
                self._facts[end], self.sizes[end] = Counter(left), size
            self._links += filter(None, (self._link(*pair) for pair in pairwise(row)))

    @cached_property
    def _unseen(self) -> dict[int, _Tiles]:
        game = self._game
        return {i: Counter(game.turns[i].before.board.unseen(game.rules.tiles)) for i in self.moves}

    def _link(self, earlier: int, later: int) -> _Link | None:
        """``None`` where nobody can say what stayed."""
        game, move = self._game, self.moves[earlier]
        if any(
            isinstance(e, Scored | SwapBlank) and e.player == move.player for e in game.events[earlier:later]
        ):
            return None
        if isinstance(move, Exchange):
            return (
                _Link(earlier, later, self.used[earlier], True)
                if len(move.tiles) >= (move.count or 1)
                else None
            )
        if isinstance(move, Play) and earlier not in game.withdrawn:
            return _Link(earlier, later, self.used[earlier], game.turns[earlier].before.bag > 0)
        return _Link(earlier, later, Counter(), False)

    def fault(self, index: int, rack: _Tiles) -> Fault | None:
        """What is wrong with a rack, taken by itself."""
        if rack.total() > self.sizes[index]:
            return "too_many"
        if (rack | self.used[index]).total() > self.sizes[index]:
            return "lacks_used"
        return "not_left" if rack - (self._unseen[index] | self.used[index]) else None

    def spread(self, named: Mapping[int, _Tiles]) -> dict[int, _Tiles]:
        """The tiles that each rack must have held, if these racks are right."""
        certain = {index: tiles | named.get(index, Counter()) for index, tiles in self._facts.items()}
        for link in reversed(self._links):
            if not link.drew:
                certain[link.earlier] |= certain[link.later] + link.gone
        for link in self._links:
            certain[link.later] |= certain[link.earlier] - link.gone
        return certain

    def kept(self, named: Mapping[int, _Tiles]) -> dict[int, _Tiles]:
        """The tiles that each rack took over from the one before, whatever it is itself said to hold."""
        kept: dict[int, _Tiles] = {index: Counter() for index in self._facts}
        for link in self._links:
            before = kept[link.earlier] | self._facts[link.earlier] | named.get(link.earlier, Counter())
            kept[link.later] = before - link.gone
        return kept

    def troubles(self, certain: Mapping[int, _Tiles]) -> set[int]:
        """The racks that are overfull, or need a tile that was on the board or on another rack."""
        found = {index for index, tiles in certain.items() if tiles.total() > self.sizes[index]}
        holding: dict[int, _Tiles] = {}
        for index, move in reversed(self.moves.items()):
            holding[move.player] = certain[index]
            if sum(holding.values(), Counter()) - self._unseen[index]:
                found.add(index)
        return found


def _used(move: Move) -> _Tiles:
    if isinstance(move, Play):
        return Counter(tile.face for tile in move.tiles.values())
    return Counter(move.tiles if isinstance(move, Exchange) else ())
