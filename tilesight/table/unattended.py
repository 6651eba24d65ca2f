"""Committing a photo's proposal when nobody taps: whether it may, and what came of it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import vision
from engine import Game, Play, Square, Tile, TilesightError, Turn
from tilesight.table.shown import Shown
from tilesight.table.table import Table

Objection = Literal[
    "doubt", "repairs", "may_be_merged", "not_one_play", "last_move", "clock", "attended", "withheld"
]
_UNSURE: frozenset[Objection] = frozenset({"doubt", "repairs", "may_be_merged"})


def objections(shown: Shown) -> frozenset[Objection]:
    """Why this move may not commit itself; with none, it may. docs/developers/table.md explains each."""
    game, desk, preview, proposal = shown.game, shown.desk, shown.preview, shown.proposal
    one_play = not preview.problem and [type(event) for event in preview.events] == [Play]
    reasons: dict[Objection, object] = {
        "doubt": proposal is None or proposal.status != "sure",
        "repairs": proposal and proposal.repairs,
        "may_be_merged": shown.may_be_merged,
        "not_one_play": not one_play,
        "last_move": one_play and preview.turns[0].standing.ending(game.rules),
        "clock": game.rules.timed and any(event.time is None for event in shown.change.events),
        "attended": desk.attended(game),
        "withheld": shown.left_lying or not desk.withheld.isdisjoint(shown.draft.tiles),
    }
    return frozenset(name for name, holds in reasons.items() if holds)


def is_sure(shown: Shown) -> bool:
    """Whether nothing about its score is in doubt. An unchanged board need not be a pass."""
    return not (objections(shown) & _UNSURE or (shown.unchanged and shown.change.events))


def counts_unasked(shown: Shown) -> bool:
    """Whether the move counts when the players go on. They are there to see the clock and the end."""
    return objections(shown) <= {"clock", "last_move"}


@dataclass(frozen=True)
class Outcome:
    """What one photo did to the game. `turns` are the new lines of the score sheet."""

    status: Literal["sure", "check", "refused"]
    game: Game
    turns: tuple[Turn, ...] = ()
    unsure: frozenset[Square] = frozenset()
    advice: tuple[vision.Advice, ...] = ()
    corrections: Mapping[Square, Tile | None] = field(default_factory=dict)
    error: TilesightError | None = None


def commit(table: Table, shown: Shown) -> Outcome:
    """Take the whole change, whatever the objections. Those that are about the score make it `check`."""
    step, proposal = table.accept(shown), shown.proposal
    corrections = (
        item for repair in shown.repairs if repair.kind != "swapped" for item in repair.tiles.items()
    )
    return Outcome(
        "sure" if is_sure(shown) else "check",
        step.after,
        step.added,
        shown.unsure,
        proposal.advice if proposal else (),
        dict(corrections),
    )


def commit_open_photo(table: Table, *, revision: int | None = None) -> Outcome:
    table.check(revision)
    return commit(table, table.proposed())


def join_open_photo(table: Table) -> Outcome:
    """Begin the game from the position in the photo."""
    reading = table.reading()
    game = table.join(reading.board, photo=table.open_photo)
    advice = (reading.advice,) if reading.advice else ()
    return Outcome("check" if reading.unsure else "sure", game, (), reading.unsure, advice)
