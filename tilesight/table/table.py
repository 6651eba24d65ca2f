"""One game in progress. The page, `score` and `watch` all drive it: submit a photo, commit, edit, undo."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import vision
from engine import Board, Event, Game, Join, TilesightError
from tilesight.errors import TableError
from tilesight.store import HOME_PLACE, Corners, Evidence, Kind, Revision, SavedPhoto, Store
from tilesight.table.album import Album, Reader, Submission, new_photo_id
from tilesight.table.arrival import Sender
from tilesight.table.change import Change, Edit, Step
from tilesight.table.desk import Desk
from tilesight.table.draft import Draft
from tilesight.table.history import History
from tilesight.table.intake import Intake
from tilesight.table.joining import ready_to_join
from tilesight.table.proposals import Proposals
from tilesight.table.saved_desk import desk_from, to_waiting
from tilesight.table.shown import Shown

Tidy = Callable[[Desk], Desk]


def _as_it_is(desk: Desk) -> Desk:
    return desk


class Table:
    """What all devices share of a game. Thread-safe, and without rights, which are a `Seat`'s.

    `Table(game)` lives in memory alone; `Table.open` stores every change at once. A change may name the
    revision that its author saw. If the game has moved on since, it is refused, which settles double
    taps and two devices.
    """

    def __init__(
        self, game: Game | Revision, *, reader: Reader = "net", store: Store | None = None, game_id: str = ""
    ) -> None:
        self.id, self.place = game_id, HOME_PLACE
        self.kind: Kind = "played"
        self._store, self._lock, self._desk = store, threading.RLock(), Desk()
        self._history = History(game if isinstance(game, Revision) else Revision(0, game), store, game_id)
        self._album = Album(store, game_id, reader=reader)
        self._proposals = Proposals(self._album, self._history)
        self._intake = Intake(self._album, self._history, self._proposals)

    @staticmethod
    def open(store: Store, game_id: str, *, reader: Reader = "net") -> Table:
        saved = store.saved_game(game_id)
        table = Table(store.revision(game_id, saved.revision), reader=reader, store=store, game_id=game_id)
        table.place, table.kind = saved.place, saved.kind
        table._desk = desk_from(saved.open_photo, saved.drafts)
        return table

    def reload(self) -> None:
        """Catch up with what was written to the store by another way."""
        with self._lock:
            if store := self._store:
                saved = store.saved_game(self.id)
                self._history.move_to(store.revision(self.id, saved.revision))
                self._history.forget()
                self._set_desk(desk_from(saved.open_photo, saved.drafts))
                self.place = saved.place

    # Looking

    @property
    def head(self) -> Revision:
        """The game together with its revision's number."""
        return self._history.head

    @property
    def game(self) -> Game:
        return self.head.game

    @property
    def revision(self) -> int:
        return self.head.number

    @property
    def desk(self) -> Desk:
        return self._desk

    @property
    def open_photo(self) -> str | None:
        """The id of the photo that waits to be committed or discarded."""
        return self.desk.open_photo

    @property
    def joining(self) -> bool:
        """Whether this game was under way before, and its position is still to be entered."""
        return self.kind == "joined" and not self.game.events

    @property
    def last_step(self) -> Step | None:
        """What `undo` would take back."""
        with self._lock:
            return self._history.last_step

    @property
    def undone_step(self) -> Step | None:
        """What `redo` would bring back."""
        with self._lock:
            return self._history.undone_step

    def use_reader(self, reader: Reader) -> None:
        self._album.reader = reader

    def reading(self, photo_id: str | None = None) -> vision.Reading:
        """What the open photo, or another on the desk, shows; or the `VisionError` that says why not."""
        with self._lock:
            return self._proposals.submission(self._or_open(photo_id)).reading

    def infer(self, reading: vision.Reading, *, ahead: Game | None = None) -> vision.Proposal:
        """A reading's likeliest move, by all that the game's photos showed; or one of `UNUSABLE`.

        `ahead` is the game with turns that are not committed yet.
        """
        with self._lock:
            return self._album.propose(ahead or self.game, Submission("", self.game.rules.tiles, reading))

    def propose(self, photo_id: str | None = None) -> vision.Proposal:
        """The likeliest move of the open photo, or of another on the desk; or one of `UNUSABLE`."""
        with self._lock:
            return self._proposals.proposal(self._or_open(photo_id))

    def proposed(self, photo_id: str | None = None) -> Shown:
        """The same as a whole change, which nobody has corrected."""
        with self._lock:
            return self._proposals.proposed(self._desk, self._or_open(photo_id))

    def shown(self, device: str) -> Shown | None:
        """The move that waits for this device, if any."""
        with self._lock:
            return None if self.game.finished or self.joining else self._proposals.shown(self._desk, device)

    @property
    def on_the_clock(self) -> Game:
        """The game whose clocks are shown: with the moves that a camera has seen made, committed or not."""
        with self._lock, suppress(TilesightError):
            if self.game.rules.timed and self.open_photo in self.desk.seen.photos:
                seen = [event for event in self.proposed().change.events if event.time]
                return self.game.after(*seen, strict=False)
        return self.game

    def preview(self, change: Change) -> Step:
        """Just what `apply` would store now."""
        return change.on(self.game, time.time())

    def jpeg(self, photo_id: str) -> bytes:
        """A stored photo as it was taken."""
        return self._album.saved(photo_id).jpeg

    def straightened(self, photo_id: str, *, size: int) -> bytes:
        """A stored photo from above and upright as a JPEG; as it was taken, if it shows no grid."""
        jpeg = self.jpeg(photo_id)
        try:
            with self._lock:
                proposals, waiting = self._proposals, photo_id in self.desk.photos
                reading = (
                    self.reading(photo_id) if self.joining else proposals.upright(photo_id, waiting=waiting)
                )
        except vision.VisionError:
            return jpeg
        return vision.straighten(vision.load_photo(jpeg), reading, size=size).to_jpeg()

    # Photos and drafts

    def submit(
        self,
        photo: vision.Photo,
        *,
        reading: vision.Reading | None = None,
        photo_id: str | None = None,
        corners: Corners | None = None,
        sender: Sender | None = None,
        file: bytes = b"",
        revision: int | None = None,
        tidy: Tidy = _as_it_is,
    ) -> None:
        """Make this the open photo, reading it unless `reading` is given. `propose` tells what came of it.

        A `photo_id` that arrived before is ignored, so a sender may try again without fear. With a
        `sender` it takes the place of their draft, or raises `SetAsideError`. The `file` that
        `photo` was loaded from may spare encoding it anew.
        """
        photo_id = photo_id or new_photo_id()
        new = self._intake.read(photo, photo_id, reading=reading, corners=corners, sender=sender, file=file)
        with self._changing(revision):
            if self._store and self._store.has_received(self.id, photo_id):
                return
            try:
                desk, saved = self._intake.admit(new, self.desk, joining=self.joining)
                self._rearrange(tidy(desk), saved, photo_id)
            finally:
                self._proposals.keep_only(self.desk.photos)

    def vouch_for_tiles(self) -> None:
        """Keep the game's tile set, whatever the digits on the tiles show."""
        with self._lock:
            self._proposals.vouch_for_tiles()

    def read_again(self, photo_id: str, corners: Corners) -> None:
        """Read a stored photo by the four corners that the players marked, as fractions of its sides."""
        self.submit(vision.load_photo(self.jpeg(photo_id)), corners=corners)

    def discard(self, photo_id: str | None = None) -> None:
        """Drop the open photo; with `photo_id`, only if it is still that one."""
        self.rearrange(lambda desk: desk.without_photo(photo_id or desk.open_photo))

    def drop(self, draft: Draft) -> None:
        """Drop the draft with its photo. A newer photo of another move is shown next."""
        with self._lock:
            desk = self._without(draft)
            watched = draft.photo in desk.seen.photos
            self._rearrange(replace(desk, withheld=desk.withheld.union(draft.tiles)) if watched else desk)

    def rearrange(self, tidy: Tidy, *, revision: int | None = None) -> None:
        """Change what waits to be committed. The game stays as it is."""
        with self._changing(revision):
            if (desk := tidy(self.desk)) != self.desk:
                self._rearrange(desk)

    # Changes

    def check(self, revision: int | None) -> None:
        """Refuse a revision that is out of date."""
        if revision is not None and not self._history.is_current(revision):
            raise TableError("stale_revision")

    def waits(self, device: str) -> bool:
        """Whether this device has a move, or photos, that the game must not go on without."""
        with self._lock:
            shown = self.shown(device)
            moves = shown is not None and (not shown.draft.empty or bool(shown.repairs) or shown.newer_photo)
            return moves or (bool(self.desk.queued) and not self.game.finished)

    def apply(
        self,
        change: Change,
        *,
        revision: int | None = None,
        device: str | None = None,
        tidy: Tidy = _as_it_is,
    ) -> Step:
        """Store a change as one step to undo. Every commit and every edit comes through here.

        A `device` cannot take the game past a move that waits for it, nor end or leave it past any device's.
        What waits without being a move goes.
        """
        with self._changing(revision):
            photo = change.photo if change.events and change.photo in self.desk.photos else None
            step, desk = self.preview(replace(change, photo=photo)), tidy(self.desk)
            if device is not None and step.goes_on:
                if step.closes and not self.waits(device):
                    self.rearrange(lambda desk: desk.shared(self.game))
                if self.waits(device):
                    raise TableError("move_waits")
                draft, desk = desk.draft_for(device), desk.without_photo(desk.open_photo)
                desk = desk.without_draft(draft) if draft else desk
            lesson = self._proposals.lesson(photo, change.events[0]) if photo else None
            evidence: Evidence = "confirmed" if change.confirmed else "unattended"
            head, desk = self._history.changed(step.after), desk.after(step).without_photo(photo)
            self._advance(head, desk, photo=photo, evidence=evidence if lesson else None)
            if lesson:
                self._album.learn(lesson, step.edited, step.after, evidence)
            return step

    def accept(self, shown: Shown, *, instead: Change | None = None) -> Step:
        """Apply what was shown, or another change in its place, unless somebody has corrected it since."""
        with self._changing(shown.revision):
            desk, draft, change = self.desk, shown.draft, instead or shown.change
            if shown.device is None:
                overtaken = desk.attended(self.game) != shown.desk.attended(shown.game)
            else:
                draft = desk.draft_for(shown.device) or draft
                overtaken = draft.fingerprint != shown.draft.fingerprint
            if overtaken or desk.declined != shown.desk.declined:
                raise TableError("draft_changed")
            if shown.problem and not instead:
                raise shown.problem
            if not (change.edit or change.events):  # an empty board, photographed before the first turn
                self.drop(draft)
                return Step(self.game, self.game)
            if change.photo not in desk.photos:  # another of the same move may have taken its place
                change = replace(change, photo=self._proposals.spent_by(desk, draft))
            return self.apply(change, tidy=lambda _: self._without(draft))

    def commit(
        self, *events: Event, photo: str | None = None, revision: int | None = None, confirmed: bool = True
    ) -> Game:
        """Apply a change that only adds these events."""
        return self.apply(Change(events=events, photo=photo, confirmed=confirmed), revision=revision).after

    def join(
        self,
        board: Board,
        totals: tuple[int, ...] = (),
        *,
        first: int | None = None,
        photo: str | None = None,
        revision: int | None = None,
    ) -> Game:
        """Begin from a position, in one step. `first` plays next."""
        with self._changing(revision):
            change = Change(
                edit=lambda game: ready_to_join(game, first, time.time()),
                events=(Join(board, totals),),
                photo=photo,
                confirmed=photo in self.desk.photos and board != self.reading(photo).board,
            )
            return self.apply(change).after

    def set_clock(self, edit: Edit, *, tidy: Tidy = _as_it_is) -> Game:
        """Pause, resume or set the clock. That is no step to undo, and makes no revision stale."""
        with self._lock:
            return self._advance(self._history.changed(edit(self.game)), tidy(self.desk))

    def undo(self, *, revision: int | None = None) -> Game:
        """Take back the last change that still stands. A photographed turn returns as a draft."""
        with self._changing(revision):
            head = self._history.undone(time.time())
            return self._advance(head, self.desk.before(Step(head.game, self.game)))

    def redo(self, *, revision: int | None = None) -> Game:
        with self._changing(revision):
            head = self._history.redone(time.time())
            return self._advance(head, self.desk.after(Step(self.game, head.game)))

    @contextmanager
    def _changing(self, revision: int | None) -> Iterator[None]:
        with self._lock:
            self.check(revision)
            yield

    def _without(self, draft: Draft) -> Desk:
        return self.desk.without_draft(draft).without_photo(self._proposals.spent_by(self.desk, draft))

    def _advance(
        self, head: Revision, desk: Desk, *, photo: str | None = None, evidence: Evidence | None = None
    ) -> Game:
        if self._store:
            try:
                self._store.add_revision(
                    self.id, head, to_waiting(desk, self.desk), photo=photo, evidence=evidence
                )
            except TableError:
                # Another process shares the file and was quicker: catch up, so that the next try can work.
                self.reload()
                raise
        self._history.move_to(head)
        self._set_desk(desk)
        return head.game

    def _rearrange(self, desk: Desk, arrived: SavedPhoto | None = None, photo_id: str | None = None) -> None:
        if self._store:
            self._store.set_waiting(self.id, to_waiting(desk, self.desk), arrived, photo_id=photo_id)
        self._set_desk(desk)

    def _set_desk(self, desk: Desk) -> None:
        self._desk = desk
        self._proposals.keep_only(desk.photos)

    def _or_open(self, photo_id: str | None) -> str:
        if (photo_id := photo_id or self.open_photo) is None:
            raise TableError("no_open_photo")
        return photo_id
