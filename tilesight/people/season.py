"""What people have achieved over many games. It all comes from summaries, so no game is replayed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tilesight.people.person import Person
from tilesight.people.share import Share
from tilesight.people.summary import Listed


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


def season_games(*arguments: Any, **options: Any) -> list[Listed]:
    from importlib import import_module

    return list(import_module("tilesight.store.seasons").season_games(*arguments, **options))


def table(
    games: Iterable[Listed], people: Mapping[str, Person], shares: Mapping[str, Sequence[Share]] | None = None
) -> list[Line]:
    """Most wins first, then the higher average. `people` is `People.by_id()`."""
    shown = (
        x for x in _lines((g for g in games if len(g.people) > 1), people, shares) if x.totals or x.best_word
    )
    return sorted(shown, key=lambda x: (-x.wins, -sum(x.totals) / (x.games or 1), x.person.name.casefold()))


def alone(
    games: Iterable[Listed], person: Person, shares: Mapping[str, Sequence[Share]] | None = None
) -> Line | None:
    """A person's games for one, which the table leaves out."""
    own = (game for game in games if tuple(game.people) == (person.id,))
    return next((line for line in _lines(own, {person.id: person}, shares) if line.totals), None)


def _lines(
    games: Iterable[Listed], people: Mapping[str, Person], shares: Mapping[str, Sequence[Share]] | None
) -> Iterator[Line]:
    lines: dict[str, Line] = {}
    for game in games:
        summary, shared = game.summary, shares and shares.get(game.id)
        for seat, person_id in enumerate(game.people):
            line = lines.get(person_id) or lines.setdefault(person_id, Line(people[person_id]))
            line.full_racks += summary.full_racks[seat]
            if shared:
                line.share += shared[seat]
            if summary.best_scores[seat] > line.best_score:
                line.best_word, line.best_score = summary.best_words[seat], summary.best_scores[seat]
            if summary.played_to_the_end(seat):
                line.totals.append(summary.earned(seat))
                if seat in summary.winners and len(game.people) > 1:
                    line.wins += 1 if len(summary.winners) == 1 else 0.5
    return (line for line in lines.values() if line.person.state != "removed")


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
