"""A game: its players, its rules and the list of what happened."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Literal

from engine.board import Board
from engine.clock import Clock
from engine.ending import Settlement, winners
from engine.errors import FormatError, IllegalMoveError, RulesError
from engine.events import Event, Pass, Points, Scored, Withdraw
from engine.referee import Referee
from engine.rules import Rules
from engine.serial import DAMAGE, event_from_dict, event_to_dict
from engine.standing import Standing, Turn, opening
from engine.tiles import Rack

FORMAT = 2
MIN_PLAYERS, MAX_PLAYERS = 2, 4
"""Of a game between people. One player can also play alone."""
MAX_HEAD_START = 1000


@dataclass(frozen=True)
class Game:
    """An immutable game. ``after`` gives the game with more events, and refuses illegal ones.

    Making a game from ``events``, as loading, ``dataclasses.replace`` and ``engine.edits`` do,
    refuses none: it marks the turns that do not fit (see ``misfits``).

    The rules' end is only noticed (``ending``); the game is ``finished`` by an ``End`` event.
    Until then it can go on, since the count of the bag is wrong for a set with extra tiles.
    """

    players: Sequence[str]
    rules: Rules
    _: KW_ONLY
    first: int = 0
    """Who begins, or who plays next from a joined position."""
    events: Sequence[Event] = ()
    clock: Clock = field(default_factory=Clock)
    head_starts: Sequence[int] = ()
    """The points that each player begins with, or nothing. They are part of ``totals``."""
    turns: tuple[Turn, ...] = field(init=False, repr=False, compare=False)
    """One for each event, at the same index."""

    def __post_init__(self) -> None:
        if not 1 <= len(self.players) <= MAX_PLAYERS:
            raise RulesError("player_count", count=len(self.players))
        if not all(name.strip() for name in self.players):
            raise RulesError("empty_name")
        if not 0 <= self.first < len(self.players):
            raise RulesError(
                "bad_option", option="first", value=self.first, allowed=f"0-{len(self.players) - 1}"
            )
        starts = tuple(self.head_starts) if any(self.head_starts) else ()
        if starts and (len(starts) != len(self.players) or not all(0 <= s <= MAX_HEAD_START for s in starts)):
            raise RulesError("bad_option", option="head_starts", value=starts, allowed=f"0-{MAX_HEAD_START}")
        events = self.events
        self.__dict__.update(players=tuple(self.players), head_starts=starts, events=(), turns=())
        for event in events:
            self._append(event)

    def _append(self, event: Event) -> Turn:
        turn = Referee(self.players, self.rules, self.clock, self.turns, self._standing).judge(event)
        self.__dict__.update(events=(*self.events, event), turns=(*self.turns, turn))
        return turn

    def after(self, *events: Event, time: float | None = None, strict: bool = True) -> "Game":
        """The game with these events added, or ``IllegalMoveError`` for the first that is illegal.

        ``time`` is stamped on the events that have none. Without ``strict``, illegal events are
        kept and marked.
        """
        game = copy(self)
        for event in events:
            if time is not None and event.time is None:
                event = replace(event, time=time)
            if (misfit := game._append(event).misfit) and strict:
                raise misfit
        return game

    def passes_until(self, player: int) -> tuple[Pass, ...]:
        """The passes that bring the turn to ``player``; none if it is theirs."""
        if not 0 <= player < len(self.players):
            raise IllegalMoveError("unknown_player", number=player + 1)
        if player in self.left:
            raise IllegalMoveError("has_left", player=self.players[player])
        game = copy(self)
        passes = []
        while game.on_turn != player:
            passes.append(Pass(game.on_turn))
            game._append(passes[-1])
        return tuple(passes)

    def until(self, count: int) -> "Game":
        """The game as it stood after its first ``count`` events."""
        game = copy(self)
        game.__dict__.update(events=self.events[:count], turns=self.turns[:count])
        return game

    @property
    def _standing(self) -> Standing:
        if self.turns:
            return self.turns[-1].standing
        return opening(Board(), tuple(self.head_starts) or (0,) * len(self.players), self.first, self.rules)

    @property
    def board(self) -> Board:
        """The position now."""
        return self._standing.board

    @property
    def totals(self) -> tuple[int, ...]:
        """Each player's points."""
        return self._standing.totals

    @property
    def earned(self) -> tuple[int, ...]:
        """Each player's points without their head start: what counts for averages and records."""
        return tuple(total - start for total, start in zip(self.totals, self.until(0).totals, strict=True))

    @property
    def left(self) -> frozenset[int]:
        """The players who have left the game."""
        return self._standing.left

    @property
    def playing(self) -> tuple[int, ...]:
        """The others."""
        return self._standing.playing

    @property
    def may_leave(self) -> bool:
        """Whether the game could go on without one of them."""
        return self._standing.may_leave

    @property
    def on_turn(self) -> int:
        """The player to move."""
        return self._standing.on_turn

    @property
    def bag(self) -> int:
        """How many tiles the bag holds, if the set is complete."""
        return self._standing.bag

    @property
    def rack_sizes(self) -> tuple[int, ...]:
        """How many tiles each player holds, if the set is complete."""
        return self._standing.rack_sizes

    @property
    def unseen(self) -> Rack:
        """The tiles in the bag and on the racks, with ``?`` for a blank."""
        return self.board.unseen(self.rules.tiles)

    @property
    def open_play(self) -> Turn | None:
        """The play that can still be challenged or withdrawn: the last one, until the next."""
        index = self._standing.open_play
        return None if index is None else self.turns[index]

    @property
    def failed_challenges(self) -> tuple[int, ...]:
        """How often each player has challenged in vain."""
        return self._standing.failed_challenges

    @property
    def withdrawn(self) -> frozenset[int]:
        """The indexes of the plays that were taken back."""
        return frozenset(
            turn.concerns
            for turn in self.turns
            if isinstance(turn.event, Withdraw) and turn.concerns is not None
        )

    @property
    def wordless(self) -> tuple[int, ...]:
        """The indexes of the ``Scored`` turns. While there are any, ``bag`` and ``unseen`` are too large."""
        return tuple(index for index, event in enumerate(self.events) if isinstance(event, Scored))

    @property
    def misfits(self) -> tuple[int, ...]:
        """The indexes of the turns that do not fit; each has the reason as its ``misfit``."""
        return tuple(index for index, turn in enumerate(self.turns) if turn.misfit)

    @property
    def ending(self) -> Literal["out", "passes"] | None:
        """Why the rules end the game now: someone went out, or too many turns scored nothing."""
        return self._standing.ending(self.rules)

    @property
    def went_out(self) -> int | None:
        """Who laid their last tile with the bag empty."""
        settlement = self.settlement
        return settlement.out if settlement else self._standing.went_out

    @property
    def finished(self) -> bool:
        """Whether an ``End`` has counted the racks."""
        return self._standing.finished

    @property
    def settlement(self) -> Settlement | None:
        """How the racks and the clock were counted, once the game is finished."""
        return next((turn.settlement for turn in reversed(self.turns) if turn.settlement), None)

    @property
    def winners(self) -> tuple[int, ...]:
        """Who won, after the tie rule: several for a draw, nobody until the game is finished."""
        if not (settlement := self.settlement):
            return ()
        rack_points = list(settlement.rack_points)
        for turn in self.turns:
            if isinstance(turn.event, Points) and turn.event.cause == "rack" and not turn.misfit:
                rack_points[turn.event.player] += turn.score
        return winners(self.totals, rack_points, self.rules, self.playing)

    @property
    def thinking(self) -> int | None:
        """Whose time runs: the player on turn, unless the rules have ended the game."""
        return None if self.ending or self.went_out is not None else self.on_turn

    @property
    def stopped_at(self) -> float | None:
        """When the game was finished, if it is and the time is known."""
        return next((turn.event.time for turn in self.turns if turn.settlement), None)

    def seconds_used(self, now: float) -> tuple[float, ...]:
        """Each player's time on the clock at ``now``, in seconds. It stops when the game ends."""
        until = self.stopped_at if self.finished else now
        return self.clock.seconds_used(self.events, len(self.players), thinking=self.thinking, now=until)

    def to_dict(self) -> dict[str, Any]:
        """The whole game as plain data for JSON, with the oldest format version that holds it."""
        return {
            "format": FORMAT if self.wordless or len(self.players) == 1 else 1,
            "players": list(self.players),
            "first": self.first,
            "rules": self.rules.to_dict(),
            "clock": self.clock.to_dict(),
            "events": [event_to_dict(event) for event in self.events],
        } | ({"head_starts": list(self.head_starts)} if self.head_starts else {})

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Game":
        """The reverse of ``to_dict``; ``FormatError`` if the data is damaged or of a newer format."""
        try:
            if data["format"] > FORMAT:
                raise FormatError("newer_game", found=data["format"])
            return Game(
                data["players"],
                Rules.from_dict(data["rules"]),
                first=int(data["first"]),
                clock=Clock.from_dict(data["clock"]),
                head_starts=tuple(map(int, data.get("head_starts", ()))),
                events=[event_from_dict(event) for event in data["events"]],
            )
        except (*DAMAGE, RulesError) as error:
            raise FormatError("damaged_game", detail=repr(error)) from error
