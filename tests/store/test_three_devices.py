"""Three devices play, change people, run evenings, send and restore at random, and then all meet."""

import os
import random
import shutil
from collections import Counter, defaultdict
from contextlib import ExitStack, closing, suppress
from datetime import date
from itertools import count, permutations

import pytest

from engine import End, Points, TilesightError
from tests.club.evenings import HOST, begin, pair, take
from tests.games import new_game
from tests.people.family import dump, every_game, figures, restore
from tilesight.club import changes, keeping
from tilesight.club.evening import ClubError
from tilesight.club.keeping import Organiser
from tilesight.club.results import Progress
from tilesight.people import PeopleError, season
from tilesight.people.periods import SeasonError
from tilesight.store import HOME_PLACE, Store
from tilesight.store.evening_history import EVENINGS
from tilesight.store.evenings import Evenings
from tilesight.store.forks import forks
from tilesight.store.game_history import GAMES
from tilesight.store.seasons import named_seasons, remove_season, save_season, season_results
from tilesight.store.sent_game import pack, unpack
from tilesight.table import Table

SEEDS, STEPS = int(os.environ.get("TILESIGHT_SEEDS", "12")), 90
NAMES = ("Ann", "Ben", "Cy", "Dora", "Emil")


def opened(stack, path):
    store = stack.enter_context(closing(Store(path)))
    store.database.connection.execute("PRAGMA synchronous = OFF")
    return store


class World:
    """The devices, and what was done on any of them."""

    def __init__(self, seed, stores):
        self.random, self.stores, self.numbers = random.Random(seed), stores, count(1)
        self.namesakes = seed % 2
        self.endings = defaultdict(list)  # by game: its totals and people after each change
        self.revisions, self.racks, self.removed, self.head_starts = set(), set(), set(), {}

    def step(self):
        store = self.random.choice(self.stores)
        weights = {
            **{self.start: 4, self.play: 10, self.seat: 2, self.keep_rack: 2, self.run_evening: 8},
            **{self.rename: 2, self.merge: 3, self.take_back: 1, self.remove: 1, self.give_head_start: 2},
            **{self.name_season: 1, self.send: 4, self.restore: 4, self.choose: 1},
        }
        (act,) = self.random.choices(list(weights), list(weights.values()))
        with suppress(PeopleError, SeasonError, ClubError, Nothing):
            act(store)
        check_the_copy_of_results(store)

    def one(self, among):
        if not (among := list(among)):
            raise Nothing
        return self.random.choice(among)

    def name(self, store):
        """With `namesakes`, all devices type the same few names."""
        name = self.one(NAMES)
        return name if self.namesakes else f"{name}{self.stores.index(store)}"

    def person(self, store):
        return self.one(person for person in store.people.all() if person.state != "removed")

    def game(self, store):
        return self.one(store.games(limit=4)).id

    def note(self, store, game_id):
        head = GAMES.head(store.database.connection, game_id)
        self.endings[game_id].append((store.saved_game(game_id).game.totals, head.people))
        self.revisions.add((game_id, head.number, head.text))

    def start(self, store):
        game = new_game(self.name(store), self.name(store)).after(Points(0, next(self.numbers)))
        self.note(store, store.create_game(game))

    def play(self, store):
        table = Table.open(store, self.game(store))
        if table.game.finished or (table.revision and self.random.random() < 0.1):
            with suppress(TilesightError):
                table.undo()
        else:
            table.commit(self.one([End(((), ())), *(Points(seat, next(self.numbers)) for seat in (0, 1))]))
        self.note(store, table.id)

    def seat(self, store):
        game_id = self.game(store)
        store.people.seat(game_id, self.one([0, 1]), self.person(store).id)
        self.note(store, game_id)

    def keep_rack(self, store):
        game_id, key = self.game(store), f"rack:[0, [], 0, {next(self.numbers)}]"
        store.set_fact(game_id, key, ["A"])
        self.racks.add((game_id, key))

    def run_evening(self, store):
        if (now := Progress.latest(store)) is None or now.evening.finished:
            organiser = begin(store, {self.name(store): 0 for _ in range(4)})
        elif not (organiser := Organiser(store, HOST, now.entry.id)).now.unsettled:
            if len(now.evening.rounds) < 2 and len({now.people[n] for n in now.evening.here}) > 1:
                pair(organiser, tables=False)
            else:
                organiser.take(changes.finish)
        elif now.result(board := self.one(now.unsettled)).game or self.random.random() < 0.7:
            take(organiser, changes.decide, board=board, totals=(next(self.numbers), 0))
        else:
            game_id = keeping.start_game(store, HOST, now.entry.id, board)
            Table.open(store, game_id).commit(Points(0, next(self.numbers)))
            self.note(store, game_id)
        head = EVENINGS.head(store.database.connection, organiser.evening_id)
        self.revisions.add((organiser.evening_id, head.number, head.text))

    def rename(self, store):
        store.people.rename(self.person(store).id, f"Renamed{next(self.numbers)}x")

    def merge(self, store):
        store.people.merge(self.person(store).id, into=self.person(store).id)
        self.head_starts.clear()

    def take_back(self, store):
        store.people.take_back(self.one(store.people.merged_into(self.person(store).id)).id)

    def remove(self, store):
        person = self.person(store)
        store.people.rename(person.id, name := f"Secret{next(self.numbers)}x")
        self.restore(store, source=True)
        store.people.remove(person.id)
        self.removed.add(name)

    def give_head_start(self, store):
        store.people.set_head_start((person := self.person(store)).id, points := next(self.numbers))
        self.head_starts = {person.id: points}

    def name_season(self, store):
        season_id = self.one(["", *(each.id for each in named_seasons(store))])
        if season_id and self.random.random() < 0.3:
            remove_season(store, season_id)
        else:
            save_season(
                store, self.name(store), date(2020, self.one([1, 2, 3]), 1), None, season_id=season_id
            )

    def send(self, store):
        other = self.one(each for each in self.stores if each is not store)
        sent = unpack(other, pack(store, self.game(store), photos=False))
        assert sent.preview(other, HOME_PLACE, {}) == sent.keep(other, HOME_PLACE, {})

    def restore(self, store, *, source=False):
        other = self.one(each for each in self.stores if each is not store)
        restore(*((store, other) if source else (other, store)))

    def choose(self, store):
        fork = self.one(forks(store))
        fork.choose(self.one(fork.endings(lambda: None)))


class Nothing(Exception):
    """There is nothing to do that to."""


def seen(store):
    """All that the players can see, but for which game or evening is the current one."""
    evenings = {entry.id: Progress.of(store, entry.id) for entry in Evenings(store).listed()}
    return {
        "games": {saved.id: (saved.game, store.facts(saved.id)) for saved in store.games(limit=-1)},
        "evenings": {key: (now.evening, now.standings) for key, now in evenings.items()},
        "forks": [(fork.id, fork.asks) for fork in forks(store)],
        "people": store.people.all(),
        "merges": [store.people.merged_into(person.id) for person in store.people.all()],
        "seasons": named_seasons(store),
        "table": figures(store),
    }


@pytest.mark.parametrize("seed", range(SEEDS))
def test_all_end_equal_with_each_game_counted_once_and_nothing_lost(seed, tmp_path, monkeypatch):
    ids = random.Random(seed)
    monkeypatch.setattr("secrets.token_hex", lambda size: ids.randbytes(size).hex())
    monkeypatch.setattr("random.sample", ids.sample)
    monkeypatch.setattr("tilesight.store.reserve.RESERVE_BYTES", 0)
    with ExitStack() as stack:
        stores = a, b, c = [opened(stack, tmp_path / name / "games.sqlite") for name in "abc"]
        world = World(seed, stores)
        for _ in range(STEPS):
            world.step()

        orders = []
        for number, order in enumerate(permutations([b, c])):
            copy = opened(stack, shutil.copyfile(a.database.path, tmp_path / f"copy{number}"))
            for source in order:
                restore(source, copy)
            orders.append(seen(copy))
        assert orders[0] == orders[1]

        for source, target in ((b, a), (c, a), (a, b), (a, c)):
            restore(source, target)
        assert seen(a) == seen(b) == seen(c)
        before = dump(a)
        restore(b, a)
        assert dump(a) == before
        check_nothing_is_lost(world, c)
        check_results(world, c)


def check_the_copy_of_results(store):
    anew = [seat[1:] for game in every_game(store) for seat in season.results(game)]
    assert Counter(seat[1:] for seat in season_results(store)) == Counter(anew)


def check_nothing_is_lost(world, store):
    db, everyone = store.database.connection, store.people.by_id()
    for owner, number, text in world.revisions:
        lines = GAMES.lines(db, owner) + EVENINGS.lines(db, owner)
        assert text in [line[number].text for line in lines if number < len(line)]
    assert all(key in store.facts(game_id) for game_id, key in world.racks)
    for person_id, points in world.head_starts.items():
        assert everyone[person_id].head_start == points or everyone[person_id].state == "removed"
    content = store.database.path.read_bytes()
    assert not [name for name in world.removed if name.encode() in content]


def check_results(world, store):
    everyone, games = store.people.by_id(), every_game(store)
    assert Counter(game.id for game in games if game.id) == Counter(world.endings.keys())
    assert all(len(set(game.people)) == 2 for game in games)
    forked = {owner for (owner,) in store.database.connection.execute("SELECT owner FROM branches")}
    for game_id, endings in world.endings.items():
        stored = store.saved_game(game_id).game.totals, list(store.people.of_game(game_id).values())
        possible = endings if game_id in forked else endings[-1:]
        assert stored in [(totals, list(map(everyone.get, people))) for totals, people in possible]

    counted = Counter(
        frozenset(zip(g.people, g.summary.totals, strict=True)) for g in games if g.summary.finished
    )
    results = 0
    for entry in Evenings(store).listed():
        now = Progress.of(store, entry.id)
        for board in now.evening.boards:
            if (result := now.result(board)).totals and board.slips:
                people = (now.people[entrant].id for entrant in board.players)
                assert counted[frozenset(zip(people, result.totals, strict=True))] == 1 or result.game
                results += 1
    assert sum(not game.id for game in games) <= results
