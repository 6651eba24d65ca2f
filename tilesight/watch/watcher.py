"""Hands-free scoring: keeps a proposal open that follows the board, and notices when a turn is over."""

from contextlib import suppress
from dataclasses import replace
from time import time as wall_clock

import vision
from engine import Board, TilesightError
from tilesight.errors import TableError
from tilesight.table import UNUSABLE, Shown, Table, unattended
from tilesight.table.album import Reader
from tilesight.table.desk import Desk
from tilesight.table.unattended import Outcome, join_open_photo, objections
from tilesight.watch.sighting import sight
from tilesight.watch.stillness import Lookout
from vision.arrays import Image

_LAYING_FOR = 10.0  # seconds for which tiles that make no play are taken for a word half laid


class Watcher:
    """Fed with (time, frame) from one thread; people may use the same table from others.

    With `auto_confirm` the next play commits a move that has no `objections`. `unattended` lets it commit
    any. All that it has seen lies on the table's desk, so another watcher can take over.
    """

    def __init__(
        self,
        table: Table,
        *,
        auto_confirm: bool = False,
        unattended: bool = False,
        join: bool = False,
        reader: Reader = "net",
        epoch: float | None = None,
    ) -> None:
        """`epoch` is the frames' time 0 in seconds since 1970. By default the first frame is from now."""
        self.table, self.auto_confirm = table, auto_confirm
        self.lookout = Lookout(reader)
        self._unattended, self._join, self._epoch = unattended, join, epoch
        self._game = table.game
        self._refusal: tuple[float, TilesightError] | None = None
        self._time, self._guessed = 0.0, False

    @property
    def trouble(self) -> TilesightError | None:
        """Why no board is in view, or why the one in view has given no move for some time."""
        if self._refusal and self._time - self._refusal[0] >= _LAYING_FOR:
            return self.lookout.trouble or self._refusal[1]
        return self.lookout.trouble

    def feed(self, time: float, frame: Image, *, small: bool = False) -> list[Outcome]:
        """Look at one frame. Returns the turns that it settled. A `small` one only shows movement."""
        table, self._time = self.table, time
        if self._epoch is None:
            self._epoch = wall_clock() - time
        self._notice_changes()
        reading = self.lookout.feed(time, frame, table.game.rules.tiles, table.game.board, small=small)
        if reading is None or table.joining or table.game.finished:
            return []
        photo = vision.Photo(frame)
        if self._join and not table.game.events:
            table.submit(photo, reading=reading)
            return [join_open_photo(table)]
        try:
            self._keep(self._epoch + time, photo, reading)
        except TableError:  # a tap came first
            self.lookout.look_again()
            return []
        return self._settle(last=False)

    def finish(self) -> list[Outcome]:
        """Settle what lies on the board, when no more frames will come."""
        outcomes = self._settle(last=True)
        if (shown := self._proposed(self.table.open_photo)) and shown.repairs:
            outcomes += filter(None, [self._commit(shown)])
        return outcomes

    def _notice_changes(self) -> None:
        before, self._game = self._game, self.table.game
        if (before.board, before.rules) != (self._game.board, self._game.rules):
            self._refusal = None
            self.lookout.look_again()

    # What is in view

    def _keep(self, now: float, photo: vision.Photo, reading: vision.Reading) -> None:
        """Put the position on the desk, with this photo unless one that is there shows it as well."""
        table = self.table
        try:
            seen = sight(table, reading, now)
        except UNUSABLE as error:
            # Tiles are being laid. Those of the open proposal stay proposed while they lie there.
            self._refusal = (self._refusal[0] if self._refusal else self._time, error.with_traceback(None))
            return
        self._refusal, position, board = None, seen.position, seen.game.board
        if not seen.is_news:
            table.rearrange(lambda desk: _with_nothing_new(desk, board), revision=seen.revision)
            return
        last = next(reversed(table.desk.seen.positions), None)
        earlier = self._proposed(last.photo if last else None)
        if (
            last
            and (last.beyond(board).tiles or last.tiles) == position.tiles
            and seen.is_no_better_than(earlier)
        ):
            return
        if (shown := self._proposed(table.open_photo)) and seen.is_no_better_than(shown):
            position = replace(position, photo=shown.draft.id)

        def tidy(desk: Desk) -> Desk:
            return replace(desk, seen=desk.seen.with_position(position, board, same=seen.clears_up(earlier)))

        if position.photo == table.open_photo:
            table.rearrange(tidy, revision=seen.revision)
        else:
            table.submit(photo, reading=reading, photo_id=position.photo, revision=seen.revision, tidy=tidy)

    # What follows from it

    def _settle(self, *, last: bool) -> list[Outcome]:
        """Commit the turns that are over, as far as that is allowed, and open the latest that are left."""
        outcomes = []
        while (self.auto_confirm or self._unattended) and (shown := self._first_turn(last=last)):
            if (outcome := self._commit(shown)) is None:
                break
            outcomes.append(outcome)
        self._game = self.table.game
        with suppress(TableError):
            self._open_latest()
        return outcomes

    def _first_turn(self, *, last: bool) -> Shown | None:
        desk, game = self.table.desk, self.table.game
        if (latest := self._latest()) is None:
            return None
        board = latest.base.board.without(latest.draft.gone(latest.base))
        ends = desk.seen.turn_ends(desk.seen.waiting(board), board, game.rules)
        end = next(ends, None)
        if end is None or not (end.over or last):
            return None
        # If its own photo gives no move any more, the latest shows it too.
        shown = self._proposed(end.position.photo)
        return shown if shown and not shown.draft.empty else latest

    def _commit(self, shown: Shown) -> Outcome | None:
        if not self._unattended and objections(shown):
            return None
        try:
            outcome = unattended.commit(self.table, shown)
        except (*UNUSABLE, TableError):
            return None
        # Where one turn's end was a guess, so is the beginning of the next.
        guessed, self._guessed = self._guessed, shown.may_be_merged
        return replace(outcome, status="check") if guessed else outcome

    def _latest(self) -> Shown | None:
        """The move of the latest waiting position that gives one; if possible, one with all its tiles."""
        partial = None
        for position in reversed(self.table.desk.seen.waiting(self.table.game.board)):
            if (shown := self._proposed(position.photo)) and not shown.draft.empty:
                if not position.tiles.without(shown.after.board):
                    return shown
                partial = partial or shown
        return partial

    def _open_latest(self) -> None:
        """Unless a person's photo is open, or a person has put this move away."""
        if (shown := self._latest()) is None:
            return
        desk, photo = shown.desk, shown.draft.id
        put_away = desk.open_photo is None and desk.withheld and desk.withheld >= shown.draft.tiles.keys()
        if desk.open_photo in (None, *desk.seen.photos) and not put_away:
            self.table.rearrange(
                lambda now: replace(now, open_photo=photo) if now == desk else now, revision=shown.revision
            )

    def _proposed(self, photo: str | None) -> Shown | None:
        with suppress(*UNUSABLE, TableError):
            return self.table.proposed(photo) if photo else None
        return None


def _with_nothing_new(desk: Desk, board: Board) -> Desk:
    desk = desk.without_photo(desk.open_photo) if desk.open_photo in desk.seen.photos else desk
    return replace(desk, seen=desk.seen.without_waiting(board))
