"""What people have achieved over many games. It all comes from summaries, so no game is replayed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tilesight.people.person import Person
from tilesight.people.share import Share
from tilesight.people.summary import Listed

Result = tuple[str, int, str, int | None, float, str, int, int]
"""One seat's: the game, the seat, the person, their total if they played to the end, their part of the win,
their best word and its score, and their whole racks. Plain, as a club's table reads 50,000 of them."""
Shares = Mapping[str, Sequence[Share]]
"""By game and seat."""
_MOST = 10**15  # an earlier release took any total from a record, which SQLite does not


@dataclass
class Line:
    """One person's line of the table. Words count in every game; all else in those played to the end."""

    person: Person
    totals: list[int] = field(default_factory=list)
    """Without head starts, the oldest first."""
    wins: float = 0
    """A draw is half of one."""
    best_word: str = ""
    best_score: int = 0
    full_racks: int = 0
    share: Share = field(default_factory=Share)
    """Of the possible points, in the turns whose rack is known."""

    @property
    def games(self) -> int:
        return len(self.totals)

    @property
    def average(self) -> int | None:
        return rounded_mean(sum(self.totals), self.games) if self.totals else None

    @property
    def best_game(self) -> int | None:
        return max(self.totals, default=None)

    @property
    def averages_so_far(self) -> list[int]:
        points = 0
        return [rounded_mean(points := points + total, n) for n, total in enumerate(self.totals, start=1)]


@dataclass
class Record:
    """How often one person finished ahead of another, level with them, and behind."""

    other: Person
    won: int = 0
    drawn: int = 0
    lost: int = 0


class PersonalBest(NamedTuple):
    """A best game, or with `word` a best word, and the best before it."""

    seat: int
    word: str
    points: int
    before: int


def rounded_mean(points: int, games: int) -> int:
    """A half goes up, as at school; `round` would take 376.5 to the even 376."""
    return (2 * points + games) // (2 * games)


def results(game: Listed) -> Iterator[Result]:
    summary = game.summary
    for seat, person_id in enumerate(game.people):
        total = max(-_MOST, min(summary.earned(seat), _MOST)) if summary.played_to_the_end(seat) else None
        won = total is not None and seat in summary.winners and len(game.people) > 1
        wins = won * (1 if len(summary.winners) == 1 else 0.5)
        words = summary.best_words[seat], summary.best_scores[seat], summary.full_racks[seat]
        yield game.id, seat, person_id, total, wins, *words


def table(seats: Iterable[Result], people: Mapping[str, Person], shares: Shares | None = None) -> list[Line]:
    """Most wins first, then the higher average. `people` is `People.by_id()`."""
    lines: dict[str, Line] = {}
    for game_id, seat, person_id, total, wins, best_word, best_score, full_racks in seats:
        line = lines.get(person_id) or lines.setdefault(person_id, Line(people[person_id]))
        line.full_racks += full_racks
        line.wins += wins
        if total is not None:
            line.totals.append(total)
        if best_score > line.best_score:
            line.best_word, line.best_score = best_word, best_score
        if shares and game_id in shares:
            line.share += shares[game_id][seat]
    shown = (x for x in lines.values() if (x.totals or x.best_word) and x.person.state != "removed")
    return sorted(shown, key=lambda x: (-x.wins, -sum(x.totals) / (x.games or 1), x.person.name.casefold()))


def line_of(games: Iterable[Listed], person: Person, shares: Shares | None, *, alone: bool) -> Line | None:
    """Games for one are counted apart."""
    seats = (each for game in games if (len(game.people) == 1) == alone for each in results(game))
    own = (each for each in seats if each[2] == person.id)
    return next(iter(table(own, {person.id: person}, shares)), None)


def records(games: Iterable[Listed], person_id: str, people: Mapping[str, Person]) -> list[Record]:
    """Against each other player, the most frequent first. Head starts count, as they do for winning."""
    found: dict[str, Record] = {}
    for game in (game for game in games if person_id in game.people):
        summary, own = game.summary, game.people.index(person_id)
        ranks = [(seat in summary.winners, total) for seat, total in enumerate(summary.totals)]
        for seat, other in enumerate(game.people):
            if other != person_id and all(map(summary.played_to_the_end, (own, seat))):
                record = found.setdefault(other, Record(people[other]))
                record.won += ranks[own] > ranks[seat]
                record.drawn += ranks[own] == ranks[seat]
                record.lost += ranks[own] < ranks[seat]
    shown = (record for record in found.values() if record.other.state != "removed")
    return sorted(shown, key=lambda r: (-(r.won + r.drawn + r.lost), r.other.name.casefold()))


def personal_bests(games: Sequence[Listed], game_id: str) -> Iterator[PersonalBest]:
    """What in one of these games beat everything before it. Games for one are compared apart."""
    if (index := next((at for at, game in enumerate(games) if game.id == game_id), None)) is None:
        return
    summary = games[index].summary
    for seat, person_id in enumerate(games[index].people):
        earlier = [
            (g.summary, g.people.index(person_id))
            for g in games[:index]
            if person_id in g.people and (len(g.people) == 1) == (len(summary.totals) == 1)
        ]
        totals = [then.earned(at) for then, at in earlier if then.played_to_the_end(at)]
        if totals and summary.played_to_the_end(seat) and summary.earned(seat) > max(totals):
            yield PersonalBest(seat, "", summary.earned(seat), max(totals))
        best_score = max((then.best_scores[at] for then, at in earlier), default=0)
        if 0 < best_score < summary.best_scores[seat]:
            yield PersonalBest(seat, summary.best_words[seat], summary.best_scores[seat], best_score)
