"""What one settled reading shows, beside what the watcher saw before."""

from dataclasses import dataclass

import vision
from engine import Board, Game, Withdraw
from tilesight.table import Shown, Table
from tilesight.table.album import new_photo_id
from tilesight.table.positions import Position
from tilesight.table.unattended import objections


@dataclass(frozen=True)
class Sighting:
    game: Game
    revision: int
    position: Position
    repairs: tuple[vision.Repair, ...] = ()
    sure: bool = False

    @property
    def is_news(self) -> bool:
        """The tiles of a play that was just challenged off are none."""
        last, position = next(reversed(self.game.turns), None), self.position
        gone = last.before.board.without(last.board) if last and isinstance(last.event, Withdraw) else Board()
        return bool(
            position.withdraws or self.repairs or (position.tiles and position.tiles.rows() != gone.rows())
        )

    def is_no_better_than(self, shown: Shown | None) -> bool:
        """Whether that proposes the same already, and as surely. `None` is a photo that gives no move."""
        if shown is None:
            return not self.sure
        position, draft = self.position, shown.draft
        same = (draft.tiles, draft.withdraws, shown.repairs) == (
            position.tiles,
            position.withdraws,
            self.repairs,
        )
        return same and not (self.sure and "doubt" in objections(shown))

    def clears_up(self, earlier: Shown | None) -> bool:
        """Whether the two differ only where the earlier was in doubt."""
        if earlier is None or earlier.draft.withdraws != self.position.withdraws:
            return False
        old, new = earlier.draft.tiles, self.position.tiles
        return bool(old and new) and {s for s in {*old, *new} if old.get(s) != new.get(s)} <= earlier.unsure


def sight(table: Table, reading: vision.Reading, now: float) -> Sighting:
    """Or one of `UNUSABLE`."""
    head, photo = table.head, new_photo_id()
    proposal = table.infer(reading)
    shown = Shown.proposed(head.game, head.number, table.desk, photo, proposal)
    position = Position(photo=photo, tiles=shown.draft.tiles, withdraws=shown.draft.withdraws, since=now)
    return Sighting(head.game, head.number, position, shown.repairs, proposal.status == "sure")
