"""Changes to a game that leave its clock right. Times are in seconds since 1970."""

from collections.abc import Sequence
from dataclasses import replace

from engine.clock import Clock
from engine.events import Move, Withdraw
from engine.game import Game


def keep_clock(before: Game, after: Game, now: float) -> Game:
    """``after`` with the clock of ``before``, for an undo, a redo, an edit or a reopening at ``now``.

    As on a real clock, everyone's time stays what it was, and a pause stays on. Only who is thinking
    changes. A game that is finished by the change keeps its own clock, and so its last count.
    """
    if after.finished and not before.finished:
        return after
    if not (before.rules.timed or after.rules.timed):
        return _with_clock(after, before.clock)
    # A move that is open again goes on from where it was left.
    left_at = _left_at(before, after)
    clock = before.clock if left_at is None else before.clock.with_pause(left_at, now)
    return set_clock(_with_clock(after, clock), before.seconds_used(now), now)


def set_clock(game: Game, seconds_used: Sequence[float], now: float) -> Game:
    """The game in which each player has used this much time at ``now``."""
    counted = _with_clock(game, replace(game.clock, corrections=())).seconds_used(now)
    corrections = tuple(round(true - so_far, 3) for true, so_far in zip(seconds_used, counted, strict=True))
    return _with_clock(game, replace(game.clock, corrections=corrections if any(corrections) else ()))


def after_edit(before: Game, after: Game, now: float) -> Game:
    """``after`` with its clock right, unless the edit has set that itself.

    A clock that the edit switches on starts now, with all of everyone's time.
    """
    if after.clock != before.clock:
        return after
    game = keep_clock(before, after, now)
    if game.rules.timed and not before.rules.timed and not game.finished:
        since = _last_move(game) or game.clock.started
        clock = replace(game.clock, started=now) if since is None else game.clock.with_pause(since, now)
        game = _with_clock(game, clock)
    if game.rules.clock_minutes and not before.rules.clock_minutes:
        game = set_clock(game, [0.0] * len(game.players), now)
    return game


def after_hold(game: Game, now: float) -> Game:
    """The game with its clock running again, if it was stopped for a challenge or a correction."""
    return _with_clock(game, game.clock.resume(now)) if game.clock.held else game


def seconds_on_move(game: Game, now: float) -> float | None:
    """How long the player on turn has been thinking; ``None`` if nobody is, or no time is known.

    A move begins anew when a play is taken back, or a failed challenge hands the turn on.
    """
    begun = (t.event.time for t in game.turns if isinstance(t.event, Move | Withdraw) or t.skipped)
    since = max(filter(None, begun), default=game.clock.started)
    if since is None or game.finished or game.thinking is None:
        return None
    return game.clock.running_time(since, now)


def _with_clock(game: Game, clock: Clock) -> Game:
    return game if clock == game.clock else replace(game, clock=clock)


def _last_move(game: Game) -> float | None:
    return max((e.time for e in game.events if isinstance(e, Move) and e.time is not None), default=None)


def _left_at(before: Game, after: Game) -> float | None:
    """When the move that is open in ``after`` stopped being timed, if it did."""
    if after.finished or after.thinking is None:
        return None
    last = _last_move(after) or 0.0
    gone = [e.time for e in before.events if isinstance(e, Move) and e.time is not None and e.time > last]
    if gone:
        return min(gone)
    return _last_move(before) if before.thinking is None else before.stopped_at
