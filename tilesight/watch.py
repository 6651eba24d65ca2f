"""Hands-free scoring: keeps a proposal open that follows the board, and notices when a turn is over."""

from contextlib import suppress
from dataclasses import dataclass, replace

import vision
from engine import Board, Play, Square, TilesightError, Withdraw
from tilesight.album import Reader
from tilesight.errors import TableError
from tilesight.lookout import Lookout
from tilesight.table import Table
from tilesight.unattended import Outcome, commit_open_photo, join_open_photo
from vision.arrays import Image

_CLEARLY_LONGER = 3.0  # times; a position that stood so much longer than the others ended the turn


@dataclass(frozen=True, eq=False)
class _Stage:
    """A legal position that stood still on the way to a turn."""

    photo: vision.Photo
    reading: vision.Reading
    tiles: Board
    withdrawal: bool
    plays: int
    since: float

    def grows_from(self, earlier: "_Stage") -> bool:
        """Whether the earlier tiles still lie there. One misread letter does not make them others."""
        if (earlier.withdrawal and not self.withdrawal) or not earlier.tiles.keys() <= self.tiles.keys():
            return False
        others = sum(self.tiles[square] != tile for square, tile in earlier.tiles.items())
        return self.withdrawal == earlier.withdrawal and others <= len(earlier.tiles) // 3


def _could_be_one_play(squares: set[Square], rack: int) -> bool:
    return len(squares) <= rack and min(len({s.row for s in squares}), len({s.col for s in squares})) <= 1


class Watcher:
    """Fed with (time, frame) from one thread; people may use the same table from others.

    With `auto_confirm` the next play commits a `sure` proposal. `unattended` lets it commit any.
    """

    def __init__(
        self,
        table: Table,
        *,
        auto_confirm: bool = False,
        unattended: bool = False,
        join: bool = False,
        reader: Reader = "net",
    ) -> None:
        self.auto_confirm = auto_confirm
        self._unattended, self._join = unattended, join
        self._table, self._lookout = table, Lookout(reader)
        self._revision = table.revision
        self._stages: list[_Stage] = []
        self._shown: str | None = None

    @property
    def trouble(self) -> vision.VisionError | None:
        """Why no board is in view."""
        return self._lookout.trouble

    def feed(self, time: float, frame: Image) -> list[Outcome]:
        """Look at one frame. Returns the turns that it settled."""
        reading = self._lookout.feed(time, frame, self._table.game.rules.tiles)
        if reading is None or self._table.joining:
            return []
        photo = vision.Photo(frame.copy())
        if self._join and not self._table.game.events:
            self._table.submit(photo, reading=reading)
            return [join_open_photo(self._table)]
        # Someone tapped at the same moment; the next reading starts from what they did.
        with suppress(TableError):
            return self._follow(time, photo, reading)
        return []

    def finish(self) -> list[Outcome]:
        """Settle what lies on the board, when no more frames will come."""
        outcomes = []
        while self._stages and self._revision == self._table.revision:
            last, *earlier = reversed(self._stages)
            single = [stage for stage in earlier if stage.plays == 1] if last.plays > 1 else []
            if (outcome := self._commit(single[0] if single else last, in_doubt=False)) is None:
                break
            outcomes.append(outcome)
        return outcomes

    def _stage(self, time: float, photo: vision.Photo, reading: vision.Reading) -> _Stage | None:
        try:
            events = vision.infer_move(self._table.game, reading).events
        except TilesightError:
            return None
        plays = [event for event in events if isinstance(event, Play)]
        tiles = Board(item for play in plays for item in play.tiles.items())
        withdrawal = any(isinstance(event, Withdraw) for event in events)
        return _Stage(photo, reading, tiles, withdrawal, len(plays), time)

    def _follow(self, time: float, photo: vision.Photo, reading: vision.Reading) -> list[Outcome]:
        if self._revision != self._table.revision:
            self._revision, self._stages = self._table.revision, []
        stage = self._stage(time, photo, reading)
        if stage is None:
            # Tiles are being laid. Those of the open proposal stay proposed while they lie there.
            return []
        if self._stages and (last := self._stages[-1]).grows_from(stage) and stage.grows_from(last):
            self._stages[-1] = replace(stage, since=last.since)
            if stage.tiles != last.tiles:
                self._show(stage)
            return []
        if self._stages and not stage.grows_from(self._stages[-1]):
            # Tiles were taken back, so none of the earlier positions was a turn.
            self._stages = []
        if stage.tiles or stage.withdrawal:
            self._stages.append(stage)
        outcomes = []
        while (self.auto_confirm or self._unattended) and (ended := self._ended_turn()):
            if (outcome := self._commit(ended[0], in_doubt=ended[1])) is None:
                break
            outcomes.append(outcome)
        self._show(self._stages[-1] if self._stages else None)
        return outcomes

    def _ended_turn(self) -> tuple[_Stage, bool] | None:
        """The stage that ended a turn, once newer tiles cannot belong to it; and if that is a guess."""
        if len(self._stages) < 2:
            return None
        *earlier, now = self._stages
        rack = self._table.game.rules.rack
        if earlier[0].withdrawal and not earlier[0].tiles:
            return earlier[0], False
        if _could_be_one_play(set(now.tiles), rack):
            return None
        stood = {a: b.since - a.since for a, b in zip(earlier, self._stages[1:], strict=True)}
        whole = [stage for stage in earlier if stage.plays == 1] or earlier[-1:]
        fitting = [s for s in whole if _could_be_one_play(now.tiles.keys() - s.tiles.keys(), rack)] or whole[
            -1:
        ]
        # The next player's first tile may extend the word, but players think longer than they pause.
        best, *others = sorted(fitting, key=lambda stage: (-stood[stage], -stage.since))
        return best, any(stood[other] * _CLEARLY_LONGER > stood[best] for other in others)

    def _commit(self, stage: _Stage, *, in_doubt: bool) -> Outcome | None:
        table, later = self._table, self._stages[self._stages.index(stage) + 1 :]
        self._show(stage)
        try:
            proposal = table.propose()
            if not self._unattended and (in_doubt or proposal.status != "sure"):
                return None
            outcome = commit_open_photo(table, revision=self._revision) if proposal.events else None
        except (vision.VisionError, TableError):
            outcome = None
        self._revision = table.revision
        again = (self._stage(old.since, old.photo, old.reading) for old in later)
        self._stages = [new for new in again if new and (new.tiles or new.withdrawal)]
        return replace(outcome, status="check") if outcome and in_doubt else outcome

    def _show(self, stage: _Stage | None) -> None:
        if stage:
            self._table.submit(stage.photo, reading=stage.reading)
            self._shown = self._table.open_photo
        elif self._shown:
            self._table.discard(self._shown)
