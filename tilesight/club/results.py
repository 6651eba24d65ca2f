"""An evening as it stands now: with today's names, and with the results that its games have come to."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from engine.tournament import Bye, Meeting, Player, Round, Standing, Tournament, standings
from tilesight.club import serial
from tilesight.club.evening import Board, ClubError, Evening, EveningRound, Totals
from tilesight.people import Person
from tilesight.store import HOME_PLACE, Store
from tilesight.store.evenings import Entry, Evenings, Revision, claims

State = Literal["open", "playing", "in", "disputed", "forfeited"]


@dataclass(frozen=True)
class BoardGame:
    id: str
    totals: Totals
    """In the order of the board."""
    finished: bool


@dataclass(frozen=True)
class Result:
    state: State
    claims: tuple[Totals, ...] = ()
    """What the game and the slips say, each once."""
    game: BoardGame | None = None

    @property
    def totals(self) -> Totals | None:
        return self.claims[0] if self.state == "in" else None

    @property
    def settled(self) -> bool:
        return self.state in ("in", "forfeited")


@dataclass(frozen=True)
class Progress:
    entry: Entry
    revision: Revision
    evening: Evening
    people: Mapping[int, Person]
    """By entrant."""
    games: Mapping[str, tuple[int, BoardGame]]
    """By the key of their board, each after the entrant in its first seat."""

    @staticmethod
    def of(store: Store, evening_id: str) -> "Progress":
        for entry in Evenings(store).listed():
            if entry.id == evening_id:
                return Progress._read(store, entry)
        raise ClubError("no_such_evening")

    @staticmethod
    def latest(store: Store) -> "Progress | None":
        """The evening that the tables and the television follow. A damaged one stands in nobody's way."""
        with suppress(ClubError):
            for entry in Evenings(store).listed(limit=1):
                return Progress._read(store, entry)
        return None

    @staticmethod
    def _read(store: Store, entry: Entry) -> "Progress":
        evenings = Evenings(store)
        with store.database.reading():
            revision, everyone = evenings.revision(entry.id), store.people.by_id()
            if revision is None:
                raise ClubError("no_such_evening")
            people = {number: everyone[person] for number, person in evenings.entrants(entry.id).items()}
            links = evenings.links(entry.id)
        games = {}
        for link in links:
            first, second = link.summary.totals[:2]
            game = BoardGame(link.game_id, (first, second), link.summary.finished)
            changed_seats = link.seated == (people[link.second].id, people[link.first].id)
            seated_first = link.second if changed_seats else link.first
            games[Board(link.round, link.first, link.second).key] = seated_first, game
        return Progress(entry, revision, serial.decode(revision.text), people, games)

    def name(self, entrant: int) -> str:
        return self.people[entrant].name

    def result(self, board: Board) -> Result:
        seated_first, game = self.games.get(board.key, (None, None))
        if game and seated_first != board.first:
            game = replace(game, totals=game.totals[::-1])
        if board.no_shows:
            return Result("forfeited", game=game)
        if said := claims(game.totals if game and game.finished else None, board.slips, board.overruled):
            return Result("in" if len(said) == 1 else "disputed", said, game)
        return Result("playing" if game else "open", game=game)

    def board_of(self, game_id: str) -> Board | None:
        keys = {key for key, (_, game) in self.games.items() if game.id == game_id}
        return next((board for board in self.evening.boards if board.key in keys), None) if keys else None

    @cached_property
    def unsettled(self) -> list[Board]:
        """Of all rounds."""
        return [board for board in self.evening.boards if not self.result(board).settled]

    @cached_property
    def lines(self) -> dict[int, int]:
        """Each entrant's player in `tournament`. Two who were merged are one, unless a round had both."""
        lines: dict[int, int] = {}
        taken: list[tuple[str, set[int]]] = []
        paired = [round_.players for round_ in (*self.evening.rounds, *self.evening.ahead)]
        for entrant in self.evening.entrants:
            person = self.people[entrant.number].id
            own = {index for index, players in enumerate(paired) if entrant.number in players}
            fitting = (line for line, (other, had) in enumerate(taken) if other == person and not had & own)
            if (line := next(fitting, len(taken))) == len(taken):
                taken.append((person, set()))
            taken[line][1].update(own)
            lines[entrant.number] = line
        return lines

    @cached_property
    def entrant_of(self) -> dict[int, int]:
        """For each player of `tournament`, its entrant; of several, one who is here."""
        entrants = sorted(self.evening.entrants, key=lambda entrant: entrant.here)
        return {self.lines[entrant.number]: entrant.number for entrant in entrants}

    @cached_property
    def tournament(self) -> Tournament:
        evening = self.evening
        entrants, players = {entrant.number: entrant for entrant in evening.entrants}, []
        for _, number in sorted(self.entrant_of.items()):
            entrant = entrants[number]
            off = None if entrant.here else evening.counts.missed if entrant.off is None else entrant.off
            players.append(Player(self.name(number), entrant.rating, off, entrant.other_fields))
        return Tournament(tuple(players), tuple(map(self._round, evening.rounds)))

    @property
    def for_tsh(self) -> Tournament:
        """With the rounds that are paired in advance."""
        ahead = map(self.as_fixed, self.evening.ahead)
        return replace(self.tournament, rounds=(*self.tournament.rounds, *ahead))

    def as_fixed(self, round_: EveningRound) -> Round:
        """Its boards and byes alone: whoever is in neither has not missed it yet."""
        byes = (replace(bye, player=self.lines[bye.player]) for bye in round_.byes)
        return Round(tuple(map(self._meeting, round_.boards)), tuple(byes))

    def is_here(self, entrant: int) -> bool:
        """Or somebody with whom they were merged."""
        return self.tournament.players[self.lines[entrant]].off is None

    def have_met(self, one: int, other: int, *, before: int) -> bool:
        return self._first_met.get(frozenset((self.lines[one], self.lines[other])), before) < before

    @cached_property
    def _first_met(self) -> dict[frozenset[int], int]:
        played = (board for board in reversed(self.evening.boards) if not board.no_shows)
        return {frozenset(self.lines[player] for player in board.players): board.round for board in played}

    @cached_property
    def standings(self) -> list[tuple[str, Standing]]:
        return [(self.tournament.players[row.player].name, row) for row in standings(self.tournament)]

    def _meeting(self, board: Board) -> Meeting:
        first, second = (self.lines[player] for player in board.players)
        return Meeting(first, second, self.result(board).totals, board.order_known)

    def _round(self, round_: EveningRound) -> Round:
        lines, counts = self.lines, self.evening.counts
        meetings = [self._meeting(board) for board in round_.boards if not board.no_shows]
        # Nobody leads by a bye before anything has been played.
        is_current = self.evening.is_under_way and round_ is self.evening.rounds[-1]
        begun = not is_current or any(self.result(board).settled for board in round_.boards)
        byes = {line: Bye(line, counts.missed, absent=True) for line in lines.values()}
        for bye in self._byes(round_):
            spread = counts.bye if bye.spread is None and begun and not bye.absent else bye.spread
            byes[lines[bye.player]] = replace(bye, player=lines[bye.player], spread=spread)
        playing = {player for meeting in meetings for player in (meeting.first, meeting.second)}
        return Round(tuple(meetings), tuple(bye for line, bye in byes.items() if line not in playing))

    def _byes(self, round_: EveningRound) -> Iterator[Bye]:
        yield from round_.byes
        forfeit = self.evening.counts.forfeit
        for board in round_.boards:
            for player in board.players if board.no_shows else ():
                absent = player in board.no_shows
                yield Bye(player, -forfeit if absent else forfeit, absent)


def board_at(store: Store, place: int) -> Board | None:
    """What the latest evening has at a place. It reads little, since every table's phone keeps asking."""
    evenings = Evenings(store)
    for entry in evenings.listed(limit=1) if place != HOME_PLACE else ():
        with suppress(ClubError):
            if revision := evenings.revision(entry.id):
                return serial.decode(revision.text).board_at(store.places().get(place, ""))
    return None
