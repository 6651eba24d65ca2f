"""The seasons that the players name, and the games and club results that count in a period."""

import json
import secrets
from collections.abc import Sequence
from datetime import date
from functools import cache

from tilesight.people.names import LONGEST_NAME, name_key, tidy_name
from tilesight.people.periods import ALL_TIME, Period, SeasonError, day_of
from tilesight.people.season import Result
from tilesight.people.summary import Listed
from tilesight.store import facts, groups, results
from tilesight.store.games import Store

_ONLY_IF_ASKED = ("imported", "demo")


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


def season_results(
    store: Store, period: Period = ALL_TIME, *, place: int | None = None, everything: bool = False
) -> list[Result]:
    """Of every seat in the `season_games` of two or more."""
    query = f"""SELECT source, seat, person_id, total, wins, best_word, best_score, full_racks FROM results
                WHERE started >= ?1 AND started < ?2 AND (?3 IS NULL OR table_id = ?3)
                AND (?4 OR kind NOT IN {_ONLY_IF_ASKED}) AND source NOT IN (SELECT value FROM json_each(?5))
                ORDER BY started"""
    with store.database.reading() as db:
        repeats = json.dumps(list(store.repeats(place=place, of_records=everything)))
        return db.execute(query, (*period.seconds, place, everything, repeats)).fetchall()


def season_games(
    store: Store,
    period: Period = ALL_TIME,
    *,
    of: Sequence[str],
    place: int | None = None,
    everything: bool = False,
) -> list[Listed]:
    """The games that these people began in a period, the oldest first.

    `everything` takes in records and the demonstration. A club's result counts as its evening has it.
    """
    theirs = "SELECT people.id FROM json_each(?1) CROSS JOIN people ON counts_as = value"
    with store.database.reading() as db:
        games = {game.id: game for game in store.summaries(place=place, with_demo=everything, of=of)}
        at_board = f"(first IN ({theirs}) OR second IN ({theirs}))"
        slips = results.apply_evenings(db, cache(store.people.get), games, at_board, json.dumps(of))
        on_paper = [game for _, _, game in slips if place is None]
    found = sorted([*games.values(), *on_paper], key=lambda game: game.started)
    begins, ends = period.seconds
    return [g for g in found if begins <= g.started < ends and (everything or g.kind not in _ONLY_IF_ASKED)]


def _ids(store: Store, season_id: str) -> list[str]:
    with store.database.reading() as db:
        return next((list(g.names) for g in groups.read(db, "season") if season_id in g.names), [])
