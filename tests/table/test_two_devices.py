"""Random taps, photos, undos and redos from two devices, held against a plain account of what they did."""

import random
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace

import pytest

from engine import Exchange, Pass, Play, Tile, TilesightError
from tests.games import DEMO, new_game
from tests.table.shots import NO_BOARD, shot
from tilesight.errors import TableError
from tilesight.table import UNUSABLE, Seat, Shown, Table
from tilesight.table.album import new_photo_id
from tilesight.table.arrival import Sender, SetAsideError
from tilesight.table.splits import corrected

SEEDS, STEPS = range(20, 33), 120
WEIGHTS = {
    "lay_tiles": 3,
    "look": 12,
    "take_photo": 8,
    "take_bad_photo": 1,
    "pick_old_photo": 2,
    "reconnect": 3,
    "correct": 5,
    "choose_split": 2,
    "by_hand": 1,
    "commit": 7,
    "discard": 1,
    "skip": 1,
    "undo": 4,
    "redo": 3,
    "pause": 1,
    "restart": 1,
}


@dataclass
class Device:
    name: str
    revision: int = 0
    events: tuple = ()
    shown: Shown | None = None
    outbox: list = field(default_factory=list)


@dataclass
class Shot:
    picture: object
    revision: int
    squares: frozenset
    """Those in the game on the sender's screen."""
    id: str = field(default_factory=new_photo_id)
    taken: float = field(default_factory=time.time)


class Evening:
    def __init__(self, store, seed):
        self.store, self.rng = store, random.Random(seed)
        self.table = Table.open(store, store.create_game(new_game()))
        self.devices = [Device("one"), Device("other")]
        self.laid, self.pictures = 1, {}
        self.past, self.future = [], []
        self.happened = Counter()

    def step(self):
        device, table = self.rng.choice(self.devices), self.table
        (action,) = self.rng.choices(list(WEIGHTS), list(WEIGHTS.values()))
        if self.rng.random() < 0.7:  # otherwise its screen is behind
            self.look(device)
        events, desk = table.game.events, table.desk
        self.given_up = []
        try:
            getattr(self, action)(device)
        except TilesightError as error:
            self.happened[error.code] += 1
            assert (table.game.events, table.desk) == (events, desk), "a refusal changed something"
        if action not in ("commit", "skip", "undo", "redo"):
            assert self.table.game.events == events
        self.check_drafts_last(desk, action)
        self.check_photos_are_kept()

    def check_drafts_last(self, before, action):
        board, now = self.table.game.board, {(d.device, d.id): d for d in self.table.desk.drafts}
        for draft in before.drafts:
            if now.get((draft.device, draft.id)) != draft and draft.tiles and draft not in self.given_up:
                assert draft.tiles.items() <= board.items(), f"{action} cost a draft: {draft}"

    def check_photos_are_kept(self):
        stories = (self.table.game.events, *self.past, *self.future)
        photos = {event.photo for events in stories for event in events} | self.table.desk.photos
        assert all(self.store.has_photo(self.table.id, photo) for photo in photos - {None})

    def seat(self, device):
        return Seat(self.table, device.name)

    def gives_up_its_draft(self, device):
        self.given_up.append(self.table.desk.draft_for(device.name))

    def changing(self, device, change):
        """A tap that changes the game counts only if the game is as its screen showed it."""
        before = self.table.game.events
        change(revision=device.revision)
        assert device.events == before
        return before

    # What people do

    def lay_tiles(self, _):
        self.laid = min(self.laid + 1, len(DEMO.turns))

    def look(self, device):
        device.revision, device.events = self.table.revision, self.table.game.events
        device.shown = self.seat(device).shown()

    def take_photo(self, device):
        self.post(device, shot(self.laid))

    def take_bad_photo(self, device):
        self.post(device, shot(NO_BOARD))

    def pick_old_photo(self, device):
        if photos := [event.photo for event in self.table.game.events if event.photo]:
            self.post(device, self.pictures[self.rng.choice(photos)])

    def post(self, device, picture):
        seen = replace(self.table.game, events=device.events).board
        device.outbox.append(Shot(picture, device.revision, frozenset(seen)))
        if self.rng.random() < 0.7:  # otherwise its Wi-Fi is gone
            self.reconnect(device)

    def reconnect(self, device):
        while device.outbox:
            self.deliver(device, sent := device.outbox.pop(0))
            desk = self.table.desk
            if self.store.has_received(self.table.id, sent.id):  # as when the answer is lost
                self.table.submit(sent.picture, photo_id=sent.id, sender=Sender(device.name, sent.revision))
                assert self.table.desk == desk

    def deliver(self, device, sent):
        table, self.pictures[sent.id] = self.table, sent.picture
        late = sent.squares != table.game.board.keys()
        repeated = any(e.photo and self.pictures[e.photo] is sent.picture for e in table.game.events)
        desk, screens = table.desk, [self.seat(each).shown() for each in self.devices]
        try:
            table.submit(
                sent.picture,
                photo_id=sent.id,
                sender=Sender(device.name, sent.revision, sent.taken),
            )
        except SetAsideError as error:
            self.happened[error.code] += 1
            assert table.desk == desk
            return
        proposed = None
        with suppress(*UNUSABLE, TableError):
            proposed = table.proposed().draft
        if late or repeated or proposed is None:
            for each, before in zip(self.devices, screens, strict=True):
                after = self.seat(each).shown()
                assert not (after and after.draft.withdraws) or (before and before.draft.withdraws)
                assert not before or before.draft.tiles.keys() <= after.draft.tiles.keys()
        else:  # a retake, of the sender's own draft and of undone turns that it shows
            shows = proposed.tiles.keys()
            self.given_up += [desk.draft_for(device.name)]
            self.given_up += [d for d in desk.drafts if d.device is None and shows & d.tiles.keys()]

    def revise(self, device, draft):
        self.given_up += [d for d in self.table.desk.drafts if d.device == draft.device]
        self.seat(device).revise(draft)
        assert (draft.device, draft.plays) in [(d.device, d.plays) for d in self.table.desk.drafts]
        self.happened["revised"] += 1

    def correct(self, device):
        if (shown := device.shown) and (tiles := shown.draft.tiles):
            change = {self.rng.choice(list(tiles)): Tile(self.rng.choice("AEIOU"))}
            self.revise(device, corrected(shown.game, shown.draft, tiles.with_tiles(change)))

    def choose_split(self, device):
        if device.shown and device.shown.splits:
            self.revise(device, self.rng.choice(device.shown.splits))

    def by_hand(self, device):
        if not device.shown:
            self.seat(device).begin_by_hand()

    def commit(self, device):
        if shown := device.shown:
            self.gives_up_its_draft(device)
            before = self.changing(device, lambda revision: self.seat(device).commit(shown))
            added = self.table.game.events[len(before) :]
            assert [replace(event, time=None, photo=None) for event in added] == list(shown.change.events)
            self.past, self.future = [*self.past, before], []
            self.happened["committed"] += 1

    def discard(self, device):
        if device.shown:
            self.given_up += [d for d in self.table.desk.drafts if d.id == device.shown.draft.id]
            self.seat(device).discard(device.shown.draft)

    def skip(self, device):
        kind = self.rng.choice((Pass, Exchange))
        if not device.shown:
            before = self.changing(device, lambda revision: self.seat(device).skip(kind, revision=revision))
            self.past, self.future = [*self.past, before], []

    def undo(self, device):
        before = self.changing(device, self.table.undo)
        assert self.table.game.events == self.past.pop()
        self.future.append(before)
        if (last := before[-1]).photo and isinstance(last, Play):
            for each in self.devices:
                back = self.seat(each).shown()
                assert (back.draft.photo, back.preview.events[-1]) == (
                    last.photo,
                    Play(last.player, last.tiles),
                )
            self.happened["brought back"] += 1

    def redo(self, device):
        self.given_up += [draft for draft in self.table.desk.drafts if draft.device is None][:1]
        self.past.append(self.changing(device, self.table.redo))
        assert self.table.game.events == self.future.pop()
        self.happened["redone"] += 1

    def pause(self, _):
        self.table.set_clock(lambda game: replace(game, clock=game.clock.pause(time.time())))

    def restart(self, _):
        before, self.table = self.table, Table.open(self.store, self.table.id)
        assert (self.table.head, self.table.desk) == (before.head, before.desk)


@pytest.mark.usefixtures("quick_reading")
def test_random_taps_photos_undos_and_redos_from_two_devices_lose_nothing(store):
    store.database.connection.execute("PRAGMA synchronous = OFF")
    happened = Counter()
    for seed in SEEDS:
        evening = Evening(store, seed)
        for _ in range(STEPS):
            evening.step()
        table, played = evening.table, evening.table.game.events
        assert [table.undo().events for _ in evening.past] == evening.past[::-1]
        assert table.last_step is None
        while table.undone_step:
            table.redo()
        assert table.game.events == (evening.future[0] if evening.future else played)
        happened += evening.happened
    slips = ("stale_revision", "late_photo", "repeated_photo", "unusable_photo", "nothing_to_undo")
    assert all(happened[what] for what in (*slips, "committed", "revised", "brought back", "redone")), (
        happened
    )
