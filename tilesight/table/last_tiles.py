"""Asking player by player which tiles are left. Who went out follows from the answers."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from engine import Game
from tilesight.table import rack_entry
from tilesight.table.rack_entry import Entered, Entry
from tilesight.table.racks import RackDraft


@dataclass(frozen=True)
class LastTiles:
    """The answers so far, and the players who are still to give theirs."""

    draft: RackDraft
    waiting: tuple[int, ...]
    seen: Entry = ()
    """The rack of the player who is asked, with the doubts of its photo."""
    claimed_out: int | None = None
    """Who has no tiles although the bag should hold some. They are asked before that earns points."""

    @staticmethod
    def begin(game: Game) -> "LastTiles":
        """Nobody is asked who has laid their last tile, nor anybody once the racks are known."""
        draft = RackDraft.begin(game)
        return LastTiles(draft, () if game.settlement or any(draft.racks) else tuple(draft.holders))

    @property
    def asked(self) -> int | None:
        return self.waiting[0] if self.waiting else None

    @property
    def entry(self) -> Entry:
        """The rack of the player who is asked."""
        rack = self.draft.racks[self.waiting[0]]
        return self.seen if rack_entry.faces(self.seen) == rack else tuple(map(Entered, rack))

    @property
    def loose(self) -> int:
        """How many tiles are neither on the board, nor in the bag, nor on a rack."""
        if self.draft.game.wordless:
            return 0
        in_bag = self.draft.game.bag if self.draft.out is None else 0
        return max(0, self.draft.pool.total() - in_bag)

    @property
    def not_left(self) -> list[str]:
        """The letters on the asked player's rack of which the racks hold more than are unseen."""
        held = Counter(face for rack in self.draft.racks for face in rack)
        return [
            face
            for face in held - Counter(self.draft.game.unseen)
            if face in self.draft.racks[self.waiting[0]]
        ]

    def with_entry(self, entry: Entry) -> "LastTiles":
        return replace(self, draft=self.draft.with_rack(self.waiting[0], rack_entry.faces(entry)), seen=entry)

    def ask_again(self, player: int) -> "LastTiles":
        return LastTiles(self.draft, (player,))

    def answered(self) -> "LastTiles":
        """On to the next player. The last one has what is left, and is asked only if the board disagrees."""
        draft, waiting, game = self.draft, self.waiting[1:], self.draft.game
        if len(waiting) == 1 and not game.bag:
            as_counted = draft.pool.total() == game.rack_sizes[waiting[0]]
            draft = draft.with_rest(waiting[0]) if draft.can_take_rest(waiting[0]) else draft
            waiting = () if as_counted else waiting
        if waiting:
            return LastTiles(draft, waiting)
        out = _only_empty(draft)
        if game.bag and not game.wordless and out not in (None, draft.out):
            return LastTiles(replace(draft, out=None), (), claimed_out=out)
        return LastTiles(replace(draft, out=out), ())

    def with_bag(self, *, empty: bool) -> "LastTiles":
        """The answer for `claimed_out`. The count of the bag is wrong for a set with lost tiles."""
        return LastTiles(replace(self.draft, out=self.claimed_out if empty else None), ())

    def to_data(self) -> dict[str, object]:
        return {
            "position": _position(self.draft.game),
            "racks": [list(rack) for rack in self.draft.racks],
            "out": self.draft.out,
            "waiting": list(self.waiting),
            "seen": rack_entry.to_data(self.seen),
            "claimed_out": self.claimed_out,
        }

    @staticmethod
    def resume(game: Game, data: Mapping[str, Any] | None) -> "LastTiles":
        """The answers of `to_data`, unless tiles have moved since; else a new beginning."""
        if not data or data["position"] != _position(game):
            return LastTiles.begin(game)
        draft = RackDraft(game, tuple(map(tuple, data["racks"])), data["out"])
        seen = rack_entry.from_data(data["seen"], game.rules.tiles)
        return LastTiles(draft, tuple(data["waiting"]), seen, data["claimed_out"])


def _position(game: Game) -> list[object]:
    """All that the answers depend on. Points by hand, or the clock, leave them standing."""
    counted = [list(rack) for rack in game.settlement.racks] if game.settlement else None
    return [list(game.unseen), list(game.rack_sizes), game.ending, counted]


def _only_empty(draft: RackDraft) -> int | None:
    game = draft.game
    empty = [player for player in game.playing if not draft.racks[player]]
    if game.went_out in empty:
        return game.went_out
    return empty[0] if len(empty) == 1 and game.ending != "passes" else None
