"""What one settled reading shows, beside what the watcher saw before."""

from contextlib import suppress
from dataclasses import dataclass, replace

import vision
from engine import Board, Game, Play, Withdraw
from tilesight.table import UNUSABLE, Shown, Table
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
    try:
        proposal = table.infer(reading)
    except vision.VisionError as error:
        if error.code == "too_many_plays" and (tiles := _after_waiting_turns(table, reading)):
            return Sighting(head.game, head.number, Position(photo=photo, tiles=tiles, since=now))
        raise
    shown = Shown.proposed(head.game, head.number, table.desk, photo, proposal)
    position = Position(photo=photo, tiles=shown.draft.tiles, withdraws=shown.draft.withdraws, since=now)
    seen = Sighting(head.game, head.number, position, shown.repairs, proposal.status == "sure")
    if len(shown.draft.plays) > 1 and proposal.reading.board.without(shown.after.board):
        tiles = _after_waiting_turns(table, reading)
        if len(tiles) > len(position.tiles):
            return replace(seen, position=replace(position, tiles=tiles), sure=False)
    return seen


def _after_waiting_turns(table: Table, reading: vision.Reading) -> Board:
    """All the new tiles, when the players have gone on for more turns than one photo can be split into."""
    head, desk = table.head, table.desk
    waiting = desk.seen.waiting(head.game.board)
    if waiting and not waiting[-1].withdraws:
        ahead = head.game.after(Play(head.game.on_turn, waiting[-1].tiles), strict=False)
        with suppress(*UNUSABLE):
            shown = Shown.proposed(ahead, head.number, desk, "", table.infer(reading, ahead=ahead))
            return shown.after.board.without(head.game.board)
    return Board()
