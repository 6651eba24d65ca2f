"""The seasons that the players name, and the games and club results that count in a period."""

import json
import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from tilesight.people.names import LONGEST_NAME, name_key, tidy_name
from tilesight.people.periods import ALL_TIME, Period, SeasonError, day_of
from tilesight.people.summary import Listed, Summary
from tilesight.store import facts, groups
from tilesight.store.evenings import Totals, claims
from tilesight.store.games import Store

_ONLY_IF_ASKED = ("imported", "demo")
_NO_WORDS = Summary(("", ""), (0, 0), (), ("", ""), (0, 0), (0, 0), (0, 0), ())


def named_seasons(store: Store) -> list[Period]:
    """The latest first."""
    with store.database.reading() as db:
        found = [group for group in groups.read(db, "season") if not group.removed]
    seasons = []
    for group in sorted(found, key=lambda group: group.name):
        first, last = day_of(group.get("first")), day_of(group.get("last"))
        # Two devices may each have moved one of its days.
        seasons.append(Period(group.id, first, None if first and last and last < first else last, group.name))
    return sorted(seasons, key=lambda season: season.first or date.min, reverse=True)


def save_season(store: Store, name: str, first: date, last: date | None, *, season_id: str = "") -> str:
    """Name a season, or change the one with this id. Returns the id."""
    name = tidy_name(name)
    if last and last < first:
        raise SeasonError("season_backwards")
    with store.database.transaction() as db:
        seasons = {season.id: season for season in named_seasons(store)}
        old = seasons.pop(season_id, Period(secrets.token_hex(8)))
        if not 0 < len(name) <= LONGEST_NAME or name_key(name) in (
            name_key(s.name) for s in seasons.values()
        ):
            raise SeasonError("bad_season_name", longest=LONGEST_NAME)
        fields = {"name": (name, old.name), "first": (first, old.first), "last": (last, old.last)}
        changed = {field: new and str(new) for field, (new, before) in fields.items() if new != before}
        facts.change(db, "season", old.id, changed, _ids(store, old.id))
    return old.id


def remove_season(store: Store, season_id: str) -> None:
    """Its games stay."""
    with store.database.transaction() as db:
        groups.remove(db, "season", _ids(store, season_id))


def season_games(
    store: Store,
    period: Period = ALL_TIME,
    *,
    place: int | None = None,
    everything: bool = False,
    of: Sequence[str] | None = None,
) -> list[Listed]:
    """The games begun in a period, the oldest first; with `of`, only those of these people.

    `everything` takes in records and the demonstration. A club's result counts as its evening has it.
    """
    with store.database.reading():
        games = {game.id: game for game in store.summaries(place=place, with_demo=everything, of=of)}
        on_paper = list(_apply_evenings(store, games, of))
    found = sorted([*games.values(), *(on_paper if place is None else ())], key=lambda game: game.started)
    begins, ends = period.seconds
    return [g for g in found if begins <= g.started < ends and (everything or g.kind not in _ONLY_IF_ASKED)]


def _apply_evenings(store: Store, games: dict[str, Listed], of: Sequence[str] | None) -> Iterator[Listed]:
    """Give the games their boards' results, and yield the results that have no game. Words always stay."""
    everyone = store.people.by_id()
    wanted = None if of is None else json.dumps([key for key, each in everyone.items() if each.id in of])
    ids = "(SELECT value FROM json_each(?1))"
    theirs = f"(?1 IS NULL OR first IN {ids} OR second IN {ids})"
    with store.database.reading() as db:
        links = db.execute(f"SELECT * FROM board_games WHERE {theirs}", (wanted,)).fetchall()
        boards = db.execute(
            f"""SELECT evening_id, round, first, second, slips, boards.imported, started FROM boards
                CROSS JOIN evenings ON id = evening_id WHERE slips IS NOT NULL AND {theirs}
                ORDER BY started, id, round""",
            (wanted,),
        ).fetchall()
    begun = defaultdict(list)
    for game_id, evening_id, round_, first, second in links:
        if game_id in games and first in everyone and second in everyone:
            pair = everyone[first].id, everyone[second].id
            begun[evening_id, round_, frozenset(pair)].append((games[game_id], pair))
    for rivals in begun.values():  # two devices may each have begun one
        rivals.sort(key=lambda rival: (rival[0].summary.finished, rival[0].started, rival[0].id))
        games.update({game.id: _ended(game, None) for game, _ in rivals[:-1]})

    for evening_id, round_, first, second, text, imported, started in boards:
        one, other = everyone[first], everyone[second]
        people, (slips, overruled) = (one.id, other.id), json.loads(text)
        game, ended, step = None, None, 1
        if rivals := begun.get((evening_id, round_, frozenset(people)), []):
            game, pair = rivals[-1]
            in_first_seat = pair[1] if tuple(game.people) == pair[::-1] else pair[0]
            step = 1 if in_first_seat == one.id else -1
            totals = game.summary.totals[:2][::step]
            ended = (totals[0], totals[1]) if game.summary.finished else None
        said = claims(ended, map(tuple, slips), overruled and tuple(overruled))
        result = said[0] if len(said) == 1 else None
        if game and result and result == ended:
            continue
        if game and set(game.people) == set(people):
            games[game.id] = _ended(game, result and (result if step == 1 else (result[1], result[0])))
            continue
        if game:
            games[game.id] = _ended(game, None)
        if result and one.id != other.id:
            summary = _NO_WORDS._replace(
                players=(one.name, other.name), totals=result, winners=_winners(result)
            )
            yield Listed("", "", started, "imported" if imported else "paper", summary, people)


def _ended(game: Listed, totals: Totals | None) -> Listed:
    """With these totals, or like a game that is still open."""
    if totals is None:
        return game._replace(summary=game.summary._replace(winners=()))
    return game._replace(summary=game.summary._replace(totals=totals, winners=_winners(totals), left=()))


def _winners(totals: Totals) -> tuple[int, ...]:
    return (0, 1) if totals[0] == totals[1] else (int(totals[1] > totals[0]),)


def _ids(store: Store, season_id: str) -> list[str]:
    with store.database.reading() as db:
        return next((list(g.names) for g in groups.read(db, "season") if season_id in g.names), [])
