"""The players' clocks, worked out from the times of the events."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from engine.events import Event, Move
from engine.rules import Rules

_YEAR_3000 = 32_503_680_000


@dataclass(frozen=True, kw_only=True)
class Clock:
    """When the clock was started and stopped, in seconds since 1970.

    Without ``started`` it starts at the first event that has a time. A pause that ends in
    ``None`` is still on.
    """

    started: float | None = None
    pauses: tuple[tuple[float, float | None], ...] = ()
    corrections: tuple[float, ...] = ()
    """Seconds added to each player's time, where the moves' times no longer tell it all."""
    challenged: bool = False
    """Whether the pause that is on is for a challenge, and so ends with it."""
    correcting: bool = False
    """Likewise for the correction of a past turn, or the counting of the racks."""

    @property
    def paused(self) -> bool:
        """Whether a pause is on."""
        return bool(self.pauses) and self.pauses[-1][1] is None

    @property
    def held(self) -> bool:
        """Whether the pause that is on ends by itself, with its challenge or correction."""
        return self.challenged or self.correcting

    def pause(self, now: float, *, challenged: bool = False, correcting: bool = False) -> "Clock":
        """The clock stopped from ``now``."""
        if self.paused:
            return self
        return replace(self, pauses=(*self.pauses, (now, None)), challenged=challenged, correcting=correcting)

    def resume(self, now: float) -> "Clock":
        """The clock running from ``now``."""
        if self.paused:
            pauses = (*self.pauses[:-1], (self.pauses[-1][0], now))
            return replace(self, pauses=pauses, challenged=False, correcting=False)
        return self

    def with_pause(self, since: float, now: float) -> "Clock":
        """The clock as if it had stood still from ``since`` until ``now``. A pause that is on stays on."""
        earlier = [pause for pause in self.pauses if pause[1] is not None and pause[1] < since]
        start = min([since, *(start for start, _ in self.pauses[len(earlier) :])])
        return replace(self, pauses=(*earlier, (start, None if self.paused else max(start, now))))

    def running_time(self, start: float, end: float) -> float:
        """The seconds from ``start`` to ``end`` that fall in no pause."""
        stopped = sum(
            max(0.0, min(end, end if until is None else until) - max(start, since))
            for since, until in self.pauses
        )
        return max(0.0, end - start - stopped)

    def seconds_used(
        self, events: Sequence[Event], players: int, *, thinking: int | None, now: float | None
    ) -> tuple[float, ...]:
        """Each player's time; that from the last move until ``now`` goes to the player ``thinking``."""
        used = [*self.corrections, *[0.0] * players][:players]
        since = self.started
        moves = [event for event in events if isinstance(event, Move) and event.time is not None]
        for time, group in groupby(moves, key=lambda move: move.time or 0.0):
            # Turns recorded together, as after a missed photo, share their time evenly.
            movers = [move.player for move in group if 0 <= move.player < players]
            for player in movers if since is not None else ():
                used[player] += self.running_time(since or 0.0, time) / len(movers)
            since = time if since is None else max(since, time)
        if thinking is not None and since is not None and now is not None:
            used[thinking] += self.running_time(since, now)
        return tuple(used)

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON."""
        data = {"started": self.started, "pauses": [list(pause) for pause in self.pauses]}
        rare = {
            "corrections": list(self.corrections),
            "challenged": self.challenged,
            "correcting": self.correcting,
        }
        return data | {name: value for name, value in rare.items() if value}

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Clock":
        """The reverse of ``to_dict``."""
        started = data.get("started")
        pauses = tuple((moment(a), None if b is None else moment(b)) for a, b in data.get("pauses", ()))
        return Clock(
            started=None if started is None else moment(started),
            pauses=pauses,
            corrections=tuple(math.copysign(moment(abs(s)), s) for s in data.get("corrections", ())),
            challenged=bool(data.get("challenged")),
            correcting=bool(data.get("correcting")),
        )


def moment(value: Any) -> float:
    """A stored time; ``ValueError`` unless every system can show it as a date."""
    if not 0 <= float(value) <= _YEAR_3000:
        raise ValueError(f"not a time: {value}")
    return float(value)


def overtime_penalty(seconds: float, rules: Rules) -> int:
    """The points that a player who used this much time loses."""
    if not rules.clock_minutes:
        return 0
    return rules.clock_penalty * max(0, math.ceil(seconds / 60 - rules.clock_minutes))
