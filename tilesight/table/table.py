"""One game in progress. The page, `score` and `watch` all drive it: submit a photo, commit, edit, undo."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from copy import copy
from dataclasses import dataclass, field, replace

import vision
from engine import Board, Event, Game, Join, TilesightError
from engine.timekeeping import after_challenge, keep_clock
from tilesight.errors import TableError
from tilesight.store import HOME_PLACE, Corners, Evidence, Kind, Revision, SavedPhoto, Store
from tilesight.table.album import Album, Reader, Submission, new_photo_id
from tilesight.table.arrival import Arrival, Sender, SetAsideError, admit
from tilesight.table.desk import Desk
from tilesight.table.draft import Draft
from tilesight.table.history import History, Step
from tilesight.table.joining import ready_to_join
from tilesight.table.proposals import Proposals
from vision.pictures.bare_jpeg import bare_jpeg

Tidy = Callable[[Desk], Desk]


@dataclass
class _State:
    """What all devices at a table share."""

    history: History
    album: Album
    desk: Desk = field(default_factory=Desk)
    lock: threading.RLock = field(default_factory=threading.RLock)

    def __post_init__(self) -> None:
        self.proposals = Proposals(self.album, self.history)


class Table:
    """Thread-safe. `Table(game)` lives in memory alone; `Table.open` stores every change at once.

    A change may name the revision that its author saw. If the game has moved on since, it is refused,
    which settles double taps and two devices.
    """

    def __init__(self, game: Game, *, reader: Reader = "net") -> None:
        self.id = ""
        self.place = HOME_PLACE
        self.kind: Kind = "played"
        self._store: Store | None = None
        self._state = _State(History(Revision(0, game)), Album(reader=reader))
        self._may_change: Callable[[], bool] = lambda: True

    @staticmethod
    def open(store: Store, game_id: str, *, reader: Reader = "net") -> Table:
        saved = store.saved_game(game_id)
        head = store.revision(game_id, saved.revision)
        table = Table(head.game)
        table.id, table.place, table.kind, table._store = game_id, saved.place, saved.kind, store
        desk = Desk.from_saved(saved.open_photo, saved.drafts)
        table._state = _State(History(head, store, game_id), Album(store, game_id, reader=reader), desk)
        return table

    def for_device(self, may_change: Callable[[], bool]) -> Table:
        """The same table for a device whose right to change it is asked anew at every change."""
        table = copy(self)
        table._may_change = may_change
        return table

    def reload(self) -> None:
        """Catch up with what was written to the store by another way."""
        with self._state.lock:
            if store := self._store:
                saved = store.saved_game(self.id)
                if saved.revision != self.revision:
                    self._state.history.move_to(store.revision(self.id, saved.revision))
                self._set_desk(Desk.from_saved(saved.open_photo, saved.drafts))
                self.place = saved.place

    def held_still(self) -> AbstractContextManager[object]:
        """Nobody else changes the table inside this block."""
        return self._state.lock

    # Looking

    @property
    def head(self) -> Revision:
        """The game together with its revision's number."""
        return self._state.history.head

    @property
    def game(self) -> Game:
        return self.head.game

    @property
    def revision(self) -> int:
        return self.head.number

    @property
    def desk(self) -> Desk:
        return self._state.desk

    @property
    def open_photo(self) -> str | None:
        """The id of the photo that waits to be committed or discarded."""
        return self.desk.open_photo

    @property
    def attended(self) -> bool:
        """Whether a person has undone or is correcting this turn, so that nothing may commit by itself."""
        turns = len(self.game.turns)
        return any(draft.device is None or draft.turns >= turns for draft in self.desk.drafts)

    @property
    def joining(self) -> bool:
        """Whether this game was under way before, and its position is still to be entered."""
        return self.kind == "joined" and not self.game.events

    @property
    def last_step(self) -> Step | None:
        """What `undo` would take back."""
        with self._state.lock:
            return self._state.history.last_step

    @property
    def undone_step(self) -> Step | None:
        """What `redo` would bring back."""
        with self._state.lock:
            return self._state.history.undone_step

    def use_reader(self, reader: Reader) -> None:
        self._state.album.reader = reader

    def reading(self, photo_id: str | None = None) -> vision.Reading:
        """What the open photo, or another on the desk, shows; or the `VisionError` that says why not."""
        with self._state.lock:
            return self._state.proposals.submission(self._or_open(photo_id)).reading

    def infer(self, reading: vision.Reading) -> vision.Proposal:
        """A reading's likeliest move, by all that the game's photos showed; or one of `UNUSABLE`."""
        with self._state.lock:
            return self._state.album.propose(self.game, Submission("", self.game.rules.tiles, reading))

    def propose(self, photo_id: str | None = None) -> vision.Proposal:
        """The likeliest move of the open photo, or of another on the desk; or one of `UNUSABLE`."""
        with self._state.lock:
            return self._state.proposals.proposal(self._or_open(photo_id))

    def proposed_draft(self) -> Draft | None:
        """The open photo's move, if there is one."""
        with self._state.lock:
            move = self._state.proposals.move(self.open_photo) if self.open_photo else None
            return move if isinstance(move, Draft) else None

    def jpeg(self, photo_id: str) -> bytes:
        """A stored photo as it was taken."""
        return self._state.album.saved(photo_id).jpeg

    def straightened(self, photo_id: str, *, size: int) -> bytes:
        """A stored photo from above and upright as a JPEG; as it was taken, if it shows no grid."""
        jpeg = self.jpeg(photo_id)
        try:
            with self._state.lock:
                proposals, waiting = self._state.proposals, photo_id in self.desk.photos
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
    ) -> None:
        """Make this the open photo, reading it unless `reading` is given. `propose` tells what came of it.

        A `photo_id` that arrived before is ignored, so a sender may try again without fear. With a
        `sender` it takes the place of their draft, or raises `SetAsideError`. The `file` that
        `photo` was loaded from may spare encoding it anew.
        """
        state, tiles, taken = self._state, self.game.rules.tiles, (sender and sender.taken) or time.time()
        self.check()
        photo_id = photo_id or new_photo_id()
        # Reading and encoding take the time, so they happen before the table is locked.
        if reading is None:
            submission = state.album.read(photo, photo_id, tiles, corners, position=self.game.board)
        else:
            submission = Submission(photo_id, tiles, reading)
        jpeg = (bare_jpeg(file, photo) or photo.to_jpeg()) if self._store else b""
        with self._changing():
            if self._store and self._store.has_received(self.id, photo_id):
                return
            arrival = self._arrival(jpeg, sender, taken) if sender else None
            if reading is None and not corners and not (arrival and (arrival.late or arrival.repeated)):
                submission = state.album.with_earlier(submission, self.open_photo, self.game)
            state.proposals.add(submission)
            try:
                saved = state.album.to_saved(submission, jpeg, corners) if self._store else None
                self._rearrange(self._desk_with(submission, arrival, taken), saved)
            finally:
                state.proposals.keep_only(self.desk.photos)

    def vouch_for_tiles(self) -> None:
        """Keep the game's tile set, whatever the digits on the tiles show."""
        with self._changing() as state:
            state.proposals.vouch_for_tiles()

    def read_again(self, photo_id: str, corners: Corners) -> None:
        """Read a stored photo by the four corners that the players marked, as fractions of its sides."""
        self.submit(vision.load_photo(self.jpeg(photo_id)), corners=corners)

    def discard(self, photo_id: str | None = None) -> None:
        """Drop the open photo; with `photo_id`, only if it is still that one."""
        self.rearrange(lambda desk: desk.without_photo(photo_id or desk.open_photo))

    def rearrange(self, change: Tidy) -> None:
        """Change what waits to be committed. The game stays as it is."""
        with self._changing():
            if (desk := change(self.desk)) != self.desk:
                self._rearrange(desk)

    # Changes

    def check(self, revision: int | None = None) -> None:
        """Refuse a device that may not change the game, or whose `revision` is out of date."""
        if not self._may_change():
            raise TableError("not_allowed")
        if revision is not None and not self._state.history.is_current(revision):
            raise TableError("stale_revision")

    def commit(
        self,
        *events: Event,
        photo: str | None = None,
        revision: int | None = None,
        confirmed: bool = True,
        tidy: Tidy = lambda desk: desk,
    ) -> Game:
        """Add legal events to the game. If `photo` is on the desk, they use it up and it is learnt from.

        `confirmed` says that a person has compared them with the board.
        """
        with self._changing(revision):
            return self._commit(after_challenge(self.game, time.time()), events, photo, confirmed, tidy)

    def join(
        self,
        board: Board,
        totals: tuple[int, ...] = (),
        *,
        first: int | None = None,
        photo: str | None = None,
        revision: int | None = None,
        confirmed: bool = True,
    ) -> Game:
        """Begin from a position, in one step. `first` plays next."""
        with self._changing(revision):
            game = ready_to_join(self.game, first, time.time())
            return self._commit(game, (Join(board, totals),), photo, confirmed, lambda desk: desk)

    def edit(self, change: Callable[[Game], Game], *, revision: int | None = None) -> Game:
        """Replace the game by `change(game)`, as one step that can be undone. Everyone's time stays."""
        with self._changing(revision) as state:
            game = change(self.game)
            if game.clock == self.game.clock:
                game = keep_clock(self.game, game, time.time())
            return self._advance(state.history.changed(game), self.desk)

    def set_clock(self, change: Callable[[Game], Game]) -> Game:
        """Pause, resume or set the clock. That is no step to undo, and makes no revision stale."""
        with self._changing() as state:
            return self._advance(state.history.changed(change(self.game)), self.desk)

    def undo(self, *, revision: int | None = None) -> Game:
        """Take back the last commit or edit that still stands. A photographed turn returns as a draft."""
        with self._changing(revision) as state:
            head = state.history.undone(time.time())
            return self._advance(head, self.desk.before(Step(head.game, self.game)))

    def redo(self, *, revision: int | None = None) -> Game:
        with self._changing(revision) as state:
            head = state.history.redone(time.time())
            return self._advance(head, self.desk.after(Step(self.game, head.game)))

    @contextmanager
    def _changing(self, revision: int | None = None) -> Iterator[_State]:
        with self._state.lock:
            self.check(revision)
            yield self._state

    def _commit(
        self, game: Game, events: tuple[Event, ...], photo: str | None, confirmed: bool, tidy: Tidy
    ) -> Game:
        state, photo = self._state, photo if photo in self.desk.photos else None
        after = game.after(*(replace(e, photo=photo) if photo else e for e in events), time=time.time())
        lesson = state.proposals.lesson(photo, events[0]) if photo and events else None
        evidence: Evidence = "confirmed" if confirmed else "unattended"
        desk = tidy(self.desk).after(Step(game, after)).without_photo(photo)
        self._advance(state.history.changed(after), desk, photo=photo, evidence=evidence if lesson else None)
        if lesson:
            state.album.learn(lesson, game, after, evidence)
        return after

    def _advance(
        self, head: Revision, desk: Desk, *, photo: str | None = None, evidence: Evidence | None = None
    ) -> Game:
        if self._store:
            try:
                self._store.add_revision(
                    self.id, head, desk.to_waiting(self.desk), photo=photo, evidence=evidence
                )
            except TableError:
                # Another process shares the file and was quicker: catch up, so that the next try can work.
                self.reload()
                raise
        self._state.history.move_to(head)
        self._set_desk(desk)
        return head.game

    def _rearrange(self, desk: Desk, arrived: SavedPhoto | None = None) -> None:
        if self._store:
            self._store.set_waiting(self.id, desk.to_waiting(self.desk), arrived)
        self._set_desk(desk)

    def _set_desk(self, desk: Desk) -> None:
        self._state.desk = desk
        self._state.proposals.keep_only(desk.photos)

    def _or_open(self, photo_id: str | None) -> str:
        if (photo_id := photo_id or self.open_photo) is None:
            raise TableError("no_open_photo")
        return photo_id

    def _arrival(self, jpeg: bytes, sender: Sender, taken: float) -> Arrival:
        game, seen = self.game, sender.revision
        then = self._state.history[seen].game if seen is not None and 0 <= seen < self.revision else game
        copies = self._store.copies_of(self.id, jpeg) if self._store else set()
        return Arrival(
            device=sender.device,
            late=then.board.keys() != game.board.keys() or taken < self.desk.taken,
            repeated=any(event.photo in copies for event in game.events),
        )

    def _desk_with(self, new: Submission, arrival: Arrival | None, taken: float) -> Desk:
        opened = replace(self.desk, open_photo=new.id, taken=taken)
        if self.joining:
            if arrival and isinstance(new.outcome, TilesightError) and self._has_position():
                raise SetAsideError("unusable_photo") from new.outcome
            return replace(opened, join=opened.join.without_position())
        if arrival is None:
            return opened
        return admit(opened, arrival, self._state.proposals.move(new.id), self.proposed_draft())

    def _has_position(self) -> bool:
        with suppress(TilesightError):
            return bool(self.desk.join.board or self.reading())
        return False
