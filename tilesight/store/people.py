"""Who plays, and who sits in which seat."""

import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from tilesight.people.names import LONGEST_NAME, is_stand_in, tidy_name
from tilesight.people.person import LARGEST_HEAD_START, PeopleError, Person, State
from tilesight.store import facts, groups, roster
from tilesight.store.database import Database
from tilesight.store.game_history import GAMES
from tilesight.store.groups import LINK, NAMESAKE, Group

_PERSON = "id, name, colour, head_start, state, keeps_racks"


class People:
    """No two have one name. The id of someone who was merged leads to the person they became."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Person]:
        """By name, whatever their state."""
        return self._select("people WHERE id = counts_as ORDER BY name_key")

    def listed(self) -> list[Person]:
        """Those who are on offer for a game, by name."""
        return [person for person in self.all() if person.state == "listed"]

    def by_id(self) -> dict[str, Person]:
        """Who each id stands for today."""
        with self._database.reading() as db:
            everyone = {person.id: person for person in self.all()}
            return {old: everyone[new] for old, new in db.execute("SELECT id, counts_as FROM people")}

    def get(self, person_id: str) -> Person:
        for person in self._select(
            "people WHERE id = (SELECT counts_as FROM people WHERE id = ?)", person_id
        ):
            return person
        raise PeopleError("no_such_person")

    def named(self, name: str) -> Person | None:
        """Also by a name that was merged into theirs."""
        with self._database.reading() as db:
            person_id = roster.find_by_name(db, name)
            return self.get(person_id) if person_id else None

    def of_game(self, game_id: str) -> dict[int, Person]:
        """By seat."""
        return dict(enumerate(self._select("sitting WHERE game_id = ? ORDER BY seat", game_id)))

    def last_seen_at(self, place: int, *, games: int = 50) -> list[str]:
        """The ids of who sat in a table's latest games, the most recent first."""
        query = """SELECT sitting.id FROM
                   (SELECT id, started FROM games WHERE table_id = ? ORDER BY started DESC LIMIT ?) AS latest
                   CROSS JOIN sitting ON game_id = latest.id ORDER BY started DESC, seat"""
        with self._database.reading() as db:
            return list(dict.fromkeys(person_id for (person_id,) in db.execute(query, (place, games))))

    def count_games(self, person_id: str) -> int:
        query = """SELECT count(*) FROM people CROSS JOIN seats ON person_id = people.id
                   WHERE counts_as = ?"""
        with self._database.reading() as db:
            return int(db.execute(query, (person_id,)).fetchall()[0][0])

    def merged_into(self, person_id: str) -> list[Person]:
        """Those whom `take_back` can part from this person next; but no mere id from another device."""
        with self._database.reading() as db:
            group = self._group(db, person_id)
            core = _namesakes(group)
            near = {end for link in group.links if not core.isdisjoint(link[:2]) for end in link[:2]}
            source = """people AS old WHERE counts_as = ?1 AND id != ?1
                        AND (id IN (SELECT person_id FROM seats) OR id IN (SELECT person_id FROM entrants)
                             OR name_key != (SELECT name_key FROM people WHERE id = ?1))
                        ORDER BY name_key, id"""
            return [old for old in self._select(source, group.id) if old.id in near and group.names[old.id]]

    def add(self, name: str, *, guest: bool = False) -> Person:
        """The person of this name, or a new one. Unless they come as a guest, they are listed from now on."""
        with self._database.transaction() as db:
            person = self.get(
                roster.find_by_name(db, name) or roster.add(db, _checked(name), listed=not guest)
            )
            if not guest and person.state != "listed":
                self._set(person.id, {"state": "listed"})
            return self.get(person.id)

    def rename(self, person_id: str, name: str) -> None:
        with self._database.transaction():
            person, name = self.get(person_id), _checked(name)
            if (other := self.named(name)) and other != person:
                raise PeopleError("name_taken", name=other.name)
            self._set(person.id, {"name": name} | ({"state": "listed"} if is_stand_in(person.name) else {}))

    def set_colour(self, person_id: str, colour: int) -> None:
        self._set(person_id, {"colour": colour})

    def set_head_start(self, person_id: str, points: int) -> None:
        """For their games from now on."""
        if not 0 <= points <= LARGEST_HEAD_START:
            raise PeopleError("bad_head_start", largest=LARGEST_HEAD_START)
        self._set(person_id, {"head_start": points})

    def set_keeps_racks(self, person_id: str, keeps: bool) -> None:
        self._set(person_id, {"keeps_racks": keeps})

    def set_hidden(self, person_id: str, hidden: bool) -> None:
        self._set(person_id, {"state": "hidden" if hidden else "listed"})

    def seat(self, game_id: str, seat: int, person_id: str) -> None:
        """Say who really sits in a seat of one game. That is its next revision, but no step to undo."""
        with self._database.transaction() as db:
            person, seated = self.get(person_id), self.of_game(game_id)
            if any(other == person and at != seat for at, other in seated.items()):
                raise PeopleError("seated_already", name=person.name)
            if (head := GAMES.head(db, game_id)) and head.people and seated[seat] != person:
                people = (*head.people[:seat], person.id, *head.people[seat + 1 :])
                GAMES.append(db, game_id, [head._replace(number=head.number + 1, people=people)])
                db.execute("UPDATE games SET revision = revision + 1 WHERE id = ?", (game_id,))
                roster.seat(db, game_id, people)
                roster.forget_idle_guests(db, head.people)

    def merge(self, person_id: str, *, into: str) -> None:
        """All games of the first become the other's, until `take_back`."""
        with self._changing() as db:
            person, other = self.get(person_id), self.get(into)
            if person == other:
                return
            if "removed" in (person.state, other.state):
                raise PeopleError("no_such_person")
            if roster.have_met(db, person.id, other.id):
                raise PeopleError("played_each_other", name=person.name, other=other.name)
            group = self._group(db, other.id)
            both = [*group.names, *self._group(db, person.id).names]
            # What was chosen for the one who stays is chosen again, and so wins over the other's.
            again = {field: group.get(field) for field, own in group.fields.items() if own.changed > 0}
            facts.change(db, "person", other.id, again | {"name": other.name}, both)
            owner, end = sorted((person.id, other.id))
            facts.change(db, "person", owner, {LINK + end: other.id})
            roster.derive(db)
            roster.delete_games_against_oneself(db)

    def take_back(self, merged_id: str) -> None:
        """Part someone from the person whom they were merged into. Each has their own games again."""
        with self._changing() as db:
            group = self._group(db, merged_id)
            staying = core if merged_id not in (core := _namesakes(group)) else {group.id}
            leaving = groups.reach(merged_id, (x for x in group.links if staying.isdisjoint(x[:2])))
            for link in group.links if merged_id != group.id else ():
                if (link.one in leaving) != (link.other in leaving):
                    facts.change(db, "person", link.one, {LINK + link.other: None})

    def remove(self, person_id: str) -> None:
        """Wipe a person's name from the file. Their games stay, for the sake of the others."""
        with self._changing() as db:
            groups.remove(db, "person", self._group(db, person_id).names)

    def _set(self, person_id: str, fields: Mapping[str, object]) -> None:
        with self._changing() as db:
            if (person := self.get(person_id)).state != "removed":
                facts.change(db, "person", person.id, fields, _ids(db, person.id))

    @contextmanager
    def _changing(self) -> Iterator[sqlite3.Connection]:
        with self._database.transaction() as db:
            yield db
            roster.derive(db)

    def _group(self, db: sqlite3.Connection, person_id: str) -> Group:
        ids = _ids(db, self.get(person_id).id)
        (group,) = groups.grouped(each for member in ids for each in facts.read(db, "person", member))
        return group

    def _select(self, source: str, *values: object) -> list[Person]:
        with self._database.reading() as db:
            return [_person(*row) for row in db.execute(f"SELECT {_PERSON} FROM {source}", values)]


def _ids(db: sqlite3.Connection, person_id: str) -> Collection[str]:
    return [key for (key,) in db.execute("SELECT id FROM people WHERE counts_as = ?", (person_id,))]


def _namesakes(group: Group) -> set[str]:
    """The person's own ids on all devices."""
    return groups.reach(group.id, (link for link in group.links if link.into == NAMESAKE))


def _checked(typed: str) -> str:
    if not 0 < len(name := tidy_name(typed)) <= LONGEST_NAME:
        raise PeopleError("bad_name", longest=LONGEST_NAME)
    return name


def _person(person_id: str, name: str, colour: int, head_start: int, state: State, keeps: int) -> Person:
    return Person(person_id, name, colour, head_start, state, bool(keeps))
