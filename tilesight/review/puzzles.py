"""Missed whole racks as puzzles. That one was solved is a fact of its game, and travels with it."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

from engine.tiles import Rack
from tilesight.review.lesson import Lesson
from tilesight.review.moments import Moment
from tilesight.store import Listed, Store
from tilesight.store.shares import stored_puzzles

_SOLVED = "solved:"


class Puzzle(NamedTuple):
    game_id: str
    key: str
    rack: Rack


def of_lesson(lesson: Lesson) -> dict[str, Moment]:
    """By a key that outlasts corrections of other turns."""
    missed = (moment for moment in lesson.moments.values() if moment.missed_whole_rack)
    return {_key(moment): moment for moment in missed}


def unsolved(store: Store, games: Sequence[Listed], person_id: str) -> list[Puzzle]:
    """The latest game's first."""
    stored, found = stored_puzzles(store, [game.id for game in games]), []
    for game in sorted(games, key=lambda game: -game.started):
        for seated, racks in zip(game.people, stored.get(game.id, ()), strict=False):
            if seated == person_id and racks:
                solved = store.facts(game.id, prefix=_SOLVED)
                found += [Puzzle(game.id, k, tuple(rack)) for k, rack in racks.items() if k not in solved]
    return found


def solve(store: Store, game_id: str, key: str) -> None:
    store.set_fact(game_id, _SOLVED + key, True)


def _key(moment: Moment) -> str:
    held = " ".join([str(moment.finding.player), *sorted(moment.finding.rack)])
    return blake2b(held.encode(), digest_size=8).hexdigest()
