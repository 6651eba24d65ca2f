"""Who may take which step, and storing it so that it can be undone."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice

from engine import Clock, Game
from tilesight.club import changes, serial
from tilesight.club.evening import Board, ClubError, Evening, Step, Totals
from tilesight.club.results import Progress
from tilesight.errors import TableError
from tilesight.people import Person
from tilesight.rights import Act, Grant
from tilesight.store import HOME_PLACE, Store
from tilesight.store.evenings import Evenings, Revision

Change = Callable[[Progress], Evening]


@dataclass(frozen=True)
class Organiser:
    """All that the host may do to one evening."""

    store: Store
    grant: Grant
    evening_id: str

    def __post_init__(self) -> None:
        _check_host(self.grant)

    @staticmethod
    def begin(store: Store, grant: Grant, evening: Evening, people: Sequence[Person] = ()) -> "Organiser":
        """`people` are the entrants of an evening that is imported."""
        _check_host(grant)
        with store.database.reading():
            if (latest := Progress.latest(store)) and latest.evening.is_under_way:
                raise ClubError("evening_under_way")
            if latest and not latest.evening.entrants:
                Evenings(store).delete(latest.entry.id)
            ids = [person.id for person in people]
            return Organiser(store, grant, Evenings(store).create(serial.encode(evening), ids))

    @property
    def now(self) -> Progress:
        return Progress.of(self.store, self.evening_id)

    def take(self, change: Change) -> None:
        take(self.store, self.evening_id, change)

    def tick(self, person: Person) -> None:
        """They are here from now on, or no longer."""

        def change(now: Progress) -> Evening:
            own = [number for number, each in now.people.items() if each.id == person.id]
            if here := [number for number in own if number in now.evening.here]:
                return changes.leave(now, *here)
            known = sorted(own, key=lambda number: number not in now.lines)
            return changes.come(
                now, known[0] if known else Evenings(self.store).enter(self.evening_id, person.id)
            )

        self.take(change)

    def pair(self, number: int, tables: Sequence[str] = ()) -> None:
        def change(now: Progress) -> Evening:
            if number == 1 and not now.entry.imported:
                now = replace(now, evening=changes.draw_lots(now.evening))
            return changes.pair_round(now, number, tables)

        self.take(change)

    def step_of(self, revision: int) -> Step:
        return serial.decode(self._revision(revision).text).step

    def undo(self, seen: Revision) -> None:
        if seen.undo_to is None:
            raise TableError("nothing_to_undo")
        self._return(seen, self._revision(seen.undo_to)._replace(redo_to=seen.number))

    def redo(self, seen: Revision) -> None:
        if seen.redo_to is None:
            raise TableError("nothing_to_redo")
        self._return(seen, self._revision(seen.redo_to))

    def delete(self) -> None:
        Evenings(self.store).delete(self.evening_id)

    def _revision(self, number: int) -> Revision:
        if (revision := Evenings(self.store).revision(self.evening_id, number)) is None:
            raise ClubError("no_such_evening")
        return revision

    def _return(self, seen: Revision, to: Revision) -> None:
        Evenings(self.store).add_revision(self.evening_id, to._replace(number=seen.number + 1))


def hand_in(store: Store, grant: Grant, evening_id: str, board: Board, totals: Totals) -> None:
    """Two numbers from a table, for its own board of this round."""

    def change(now: Progress) -> Evening:
        _check_board(store, grant, now, board)
        return changes.hand_in(now, board, totals)

    take(store, evening_id, change)


def start_game(store: Store, grant: Grant, evening_id: str, board: Board) -> str:
    """Make a board's game the current one at its table, and return its id. Nobody has a head start."""
    with store.database.reading():
        now = Progress.of(store, evening_id)
        _check_board(store, grant, now, board := now.evening.board(board.key))
        if linked := now.result(board).game:
            store.take_up(linked.id, place_of(store, board))
            return linked.id
        game = Game(list(map(now.name, board.players)), now.evening.rules, clock=Clock(started=time.time()))
        game_id = store.create_game(game, place=place_of(store, board))
        Evenings(store).link(evening_id, game_id, board.round, *board.players)
        return game_id


def place_of(store: Store, board: Board) -> int:
    """Where a board's game is kept: at its table, or with the organiser's own."""
    return next((place for place, name in store.places().items() if name == board.table), HOME_PLACE)


def tables_for(store: Store, boards: int, name_of: Callable[[int], str]) -> list[str]:
    """The names of the club's tables, to which numbered ones are added until there are enough."""
    names = [name for name in store.places().values() if name]
    unused = (name for number in count(len(names) + 1) if (name := name_of(number)) not in names)
    added = list(islice(unused, max(boards - len(names), 0)))
    for name in added:
        store.add_place(name)
    return names + added


def games_of(store: Store, now: Progress) -> Iterable[tuple[Board, Game]]:
    """The boards whose games were scored move by move."""
    for board in now.evening.boards:
        if (linked := now.result(board).game) and (game := store.saved_game(linked.id).game).turns:
            yield board, game


def _check_host(grant: Grant) -> None:
    if not grant.may(Act.ORGANISE):
        raise ClubError("organiser_only")


def _check_board(store: Store, grant: Grant, now: Progress, board: Board) -> None:
    own = now.evening.board_at(store.places().get(grant.plays_at or HOME_PLACE, ""))
    if not (own and own.key == board.key and grant.may(Act.PLAY, grant.plays_at)):
        _check_host(grant)


def take(store: Store, evening_id: str, change: Change) -> None:
    """From the latest revision, so that tables which hand in at the same moment all count."""
    with store.database.reading():
        now = Progress.of(store, evening_id)
        evening = change(now)
        if replace(evening, step=now.evening.step) != now.evening:
            revision = Revision(now.revision.number + 1, serial.encode(evening), undo_to=now.revision.number)
            Evenings(store).add_revision(evening_id, revision)
