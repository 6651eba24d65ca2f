"""One device at a table: its rights, its language, and what its taps do to its draft."""

from __future__ import annotations

import re
import secrets
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

import vision
from engine import Event, Exchange, Game, Pass, Scored, Square, TilesightError
from engine.timekeeping import after_hold
from tilesight.errors import TableError
from tilesight.i18n import Coded, Translator
from tilesight.table.change import Change, Edit, Step
from tilesight.table.desk import Desk
from tilesight.table.draft import Draft
from tilesight.table.shown import Shown
from tilesight.table.splits import corrected
from tilesight.table.table import Table
from tilesight.table.unattended import counts_unasked

_SQUARE = re.compile(r"\b[A-O](?:1[0-5]|[1-9])\b")
_MOMENT = 0.001  # seconds; turns with the very same time would share the thinking before them


@dataclass(frozen=True)
class Seat:
    """Made anew for each request, and kept by nothing that outlives one."""

    table: Table
    device: str = ""
    """Tells this browser's drafts from another's. It gives no rights."""
    t: Translator = field(default_factory=Translator)
    may_change: Callable[[], bool] = lambda: True

    # Rights

    def check(self) -> None:
        if not self.may_change():
            raise TableError("not_allowed")

    def to_change(self) -> Table:
        """The table, if this device may change it just now."""
        self.check()
        return self.table

    # Language

    def label(self, square: Square) -> str:
        """The square as this game's board names it."""
        return square.label(lettered_rows=self.table.game.rules.lettered_rows)

    def explain(self, error: Coded) -> str:
        """With its cause first, if that is another of our errors and this one only says what came of it."""
        cause = getattr(error, "reason", None)
        said = self.t.error(error, **self._labels(error))
        return f"{self.explain(cause)} {said}" if isinstance(cause, TilesightError) else said

    def advise(self, advice: Coded) -> str:
        return self.t.advice(advice, **self._labels(advice))

    def _labels(self, coded: Coded) -> dict[str, str]:
        return {
            key: _SQUARE.sub(lambda name: self.label(Square.parse(name[0])), str(coded.values[key]))
            for key in coded.values.keys() & {"square", "squares"}
        }

    # The draft

    def shown(self) -> Shown | None:
        return self.table.shown(self.device)

    def revise(self, draft: Draft) -> None:
        """Keep a correction. An undone turn that another device has dealt with stays dealt with."""
        self.to_change().rearrange(lambda desk: self._keeping(desk, draft))

    def _keeping(self, desk: Desk, draft: Draft) -> Desk:
        if draft.device is None and desk.without_draft(draft) == desk:
            raise TableError("stale_revision")
        # Another photo may have taken its place just before.
        stored = desk.photos | {event.photo for event in self.table.game.events}
        return desk.with_draft(draft if draft.photo in stored else replace(draft, photo=None))

    def adopt(self, draft: Draft, other: Draft) -> None:
        """Take another device's corrections in place of `draft`."""
        self.revise(replace(other, device=draft.device, id=draft.id))

    def answer(self, shown: Shown, repair: vision.Repair, *, accepted: bool) -> None:
        """Take a repair into the change, or leave it out. The new turn follows, with its corrections."""

        def answered(desk: Desk) -> Desk:
            desk, draft = desk.with_answer(shown.game, repair, accepted=accepted), shown.draft
            if draft not in desk.drafts or not (draft.photo and shown.proposal):
                return desk
            fresh = Shown.proposed(shown.game, shown.revision, desk, draft.photo, shown.proposal)
            return self._keeping(desk, _with_work_of(draft, fresh, repair.tiles if accepted else ()))

        self.to_change().rearrange(answered, revision=shown.revision)

    def begin_by_hand(self) -> None:
        """A photo that gave no move but shows a grid stays beside the board, to copy the tiles from."""
        table = self.to_change()
        if photo := table.open_photo:
            try:
                table.reading(photo)
            except TilesightError:
                table.discard(photo)
                photo = None
        turns = len(table.game.turns)
        self.revise(
            Draft(id=secrets.token_hex(8), photo=photo, device=self.device, turns=turns, touched=True)
        )

    def discard(self, draft: Draft) -> None:
        self.to_change().drop(draft)

    def commit(self, shown: Shown, *, then: type[Pass | Exchange] | None = None) -> None:
        """Commit the change. `then` is what the next player did, or what an empty draft stands for."""
        table = self.to_change()
        if then is None or shown.draft.empty:
            table.accept(shown, instead=shown.change_to(then) if then else None)
        elif shown.problem:
            raise shown.problem
        else:
            now = time.time()
            events = [replace(event, time=event.time or now) for event in shown.change.events]
            following = then(shown.after.on_turn, time=now + _MOMENT)
            table.accept(shown, instead=replace(shown.change, events=(*events, following)))

    def score_queued(self) -> bool:
        """Commit the queued photos' moves until one needs the players. Returns whether any was opened."""
        table, queued = self.table, self.table.desk.queued
        with suppress(TableError):  # no right to it, or another device is at it too
            while (desk := table.desk).queued and not (self.shown() or table.game.finished):
                self.to_change().rearrange(partial(_next_photo, seen=desk))
                if (shown := self.shown()) and counts_unasked(shown):
                    table.accept(shown)
        return table.desk.queued != queued

    # Other changes

    def edit(self, edit: Edit, *, revision: int | None) -> Step:
        """Store `edit(game)` as one step to undo."""
        return self.to_change().apply(Change(edit=edit), revision=revision, device=self.device)

    def preview(self, edit: Edit) -> Step:
        """Just what `edit` would store."""
        return self.table.preview(Change(edit=edit))

    def skip(self, kind: type[Pass | Exchange], *, revision: int | None) -> None:
        """A pass or an exchange of the player on turn."""
        self._record(kind(self.table.game.on_turn), revision)

    def score(self, points: int | None, *, revision: int | None) -> None:
        """Just the points of the player on turn. Zero is a pass, to which no photo gives a word."""
        if points is None:
            raise TableError("points_missing")
        player = self.table.game.on_turn
        self._record(Scored(player, points) if points else Pass(player), revision)

    def _record(self, event: Event, revision: int | None) -> None:
        self.to_change().apply(Change(events=(event,)), revision=revision, device=self.device)

    def keep_form(self, name: str, entries: object) -> None:
        """Keep what was entered, as plain data for JSON, for `Desk.form`. `None` forgets it."""
        self.to_change().rearrange(lambda desk: desk.with_form(name, entries))

    # The clock

    def hold_clock(self, *, challenged: bool) -> None:
        """Stop it for a challenge, or else for a correction or the end, until this device lets go."""

        def held(game: Game) -> Game:
            clock = after_hold(game, now := time.time()).clock
            return replace(game, clock=clock.pause(now, challenged=challenged, correcting=not challenged))

        self.to_change().set_clock(held, tidy=lambda desk: replace(desk, clock_held_by=self.device))

    @property
    def holds_clock(self) -> bool:
        return self.table.game.clock.held and self.table.desk.clock_held_by in (self.device, None)

    def release_clock(self) -> None:
        if self.holds_clock:
            release = partial(after_hold, now=time.time())
            self.to_change().set_clock(release, tidy=lambda desk: replace(desk, clock_held_by=None))


def _next_photo(desk: Desk, seen: Desk) -> Desk:
    if desk != seen:
        raise TableError("stale_revision")
    return replace(desk, open_photo=desk.queued[0], queued=desk.queued[1:])


def _with_work_of(draft: Draft, fresh: Shown, repaired: Iterable[Square]) -> Draft:
    """The draft for another choice of repairs: the photo's new tiles, with the person's corrections."""
    own = {square: tile for square, tile in draft.tiles.items() if square in draft.corrected}
    tiles = fresh.draft.tiles.without(draft.corrected).with_tiles(own).without(repaired)
    if draft.undone:  # its players were those of the game as it was then repaired
        draft = replace(draft, plays=tuple(replace(play, player=None) for play in draft.plays))
    if tiles == draft.tiles:
        return draft
    start = fresh.draft if (first := draft.plays[0].player) is None else fresh.draft.with_player(0, first)
    return replace(draft, plays=corrected(fresh.base, start, tiles).plays, withdraws=start.withdraws)
