"""Sharing out the tiles left at the end of a game."""

from collections import Counter
from dataclasses import dataclass, replace

from engine import End, Game, Points
from engine.tiles import Rack


@dataclass(frozen=True)
class RackDraft:
    """The racks as the players have entered them so far, and who went out."""

    game: Game
    racks: tuple[Rack, ...]
    out: int | None

    @staticmethod
    def begin(game: Game) -> "RackDraft":
        """The racks already counted, or those that follow from the unseen tiles, or empty ones."""
        if game.settlement:
            return RackDraft(game, game.settlement.racks, game.settlement.out)
        return RackDraft(game, ((),) * len(game.players), None).with_out(game.went_out)

    @property
    def pool(self) -> Counter[str]:
        """The unseen tiles that are on no rack yet."""
        return Counter(self.game.unseen) - Counter(face for rack in self.racks for face in rack)

    @property
    def holders(self) -> list[int]:
        """The players who may hold tiles."""
        return [player for player in self.game.playing if player != self.out]

    def with_out(self, out: int | None) -> "RackDraft":
        """With two players, the other then holds what is unseen, if a rack can hold it."""
        draft = replace(self, out=out)
        if out is not None:
            draft = draft.with_rack(out, ())
            if len(others := draft.holders) == 1 and not any(draft.racks) and draft.can_take_rest(*others):
                return draft.with_rest(*others)
        return draft

    def can_take_rest(self, player: int) -> bool:
        return 0 < self.pool.total() <= self.game.rules.rack - len(self.racks[player])

    def with_rest(self, player: int) -> "RackDraft":
        return self.with_rack(player, (*self.racks[player], *self.pool.elements()))

    def finish(self, game: Game, *, now: float) -> Game:
        """The game ended with these racks. A finished one keeps the time and place of its end."""
        # Racks that are just the unseen tiles are left unsaid, so that they follow later corrections.
        implied = (
            len(self.holders) == 1 and self.out is not None and sorted(game.unseen) == sorted(self._held)
        )
        end = End(None if implied else self.racks, out=self.out, time=now)
        events = [e for e in game.events if not (isinstance(e, Points) and e.cause == "rack")]
        at = next((at for at, event in enumerate(events) if isinstance(event, End)), len(events))
        if at < len(events):
            end = replace(end, time=events[at].time, note=events[at].note)
        return replace(game, events=events[:at]).after(end).after(*events[at + 1 :], strict=False)

    @property
    def _held(self) -> list[str]:
        return [face for rack in self.racks for face in rack]

    def with_rack(self, player: int, rack: Rack) -> "RackDraft":
        return replace(self, racks=(*self.racks[:player], rack, *self.racks[player + 1 :]))
