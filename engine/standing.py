"""Where a game stands between two events, and the lines of its score sheet."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from engine.board import Board
from engine.ending import Settlement
from engine.errors import IllegalMoveError
from engine.events import End, Event, FailedChallenge, Join, Withdraw
from engine.play import Word
from engine.rules import Rules
from engine.scoring import Score


@dataclass(frozen=True, slots=True, kw_only=True)
class Standing:
    """All that the rules need to know of the events so far."""

    board: Board
    totals: tuple[int, ...]
    on_turn: int
    bag: int
    rack_sizes: tuple[int, ...]
    failed_challenges: tuple[int, ...]
    passes: int = 0
    scoreless: int = 0
    skips: frozenset[int] = frozenset()
    """Players who lose their next turn to a failed challenge."""
    left: frozenset[int] = frozenset()
    """Players who have left the game."""
    open_play: int | None = None
    """The index of the play that can still be challenged."""
    went_out: int | None = None
    finished: bool = False

    def ending(self, rules: Rules) -> Literal["out", "passes"] | None:
        """Why the rules end the game here, if they do."""
        if self.went_out is not None:
            return "out"
        if rules.scoreless_turns:
            return "passes" if self.scoreless >= rules.scoreless_turns else None
        return "passes" if self.passes >= 2 * len(self.playing) else None

    @property
    def playing(self) -> tuple[int, ...]:
        """The players who have not left."""
        return tuple(player for player in range(len(self.totals)) if player not in self.left)

    @property
    def may_leave(self) -> bool:
        """Whether the game could go on without one of them."""
        return len(self.playing) > 1 and self.went_out is None and not self.finished

    def without(self, players: frozenset[int]) -> "Standing":
        """These players have left, and their tiles are back in the bag."""
        sizes = tuple(0 if player in players else size for player, size in enumerate(self.rack_sizes))
        bag = self.bag + sum(self.rack_sizes) - sum(sizes)
        return replace(self, left=self.left | players, skips=self.skips - players, rack_sizes=sizes, bag=bag)


def opening(board: Board, totals: tuple[int, ...], first: int, rules: Rules) -> Standing:
    """The standing once the racks are drawn from the tiles that are not on ``board``."""
    players = len(totals)
    left = max(0, rules.tiles.size - len(board))
    held = min(left, players * rules.rack)
    # With the bag empty the racks are unknown; those who play next most likely hold the odd tiles.
    sizes = tuple(held // players + ((p - first) % players < held % players) for p in range(players))
    return Standing(
        board=board,
        totals=totals,
        on_turn=first,
        bag=left - held,
        rack_sizes=sizes,
        failed_challenges=(0,) * players,
    )


@dataclass(frozen=True, slots=True, kw_only=True)
class Turn:
    """One event with all that follows from it: a line of the score sheet."""

    event: Event
    before: Standing
    standing: Standing
    breakdown: Score | None = None
    """How a play's score adds up."""
    words: tuple[Word, ...] = ()
    """The words of a play, or of the play that was withdrawn or challenged; the main one first."""
    concerns: int | None = None
    """For a withdrawal or a failed challenge, the index of the play."""
    skipped: tuple[int, ...] = ()
    """Players who lose their turn, for a failed challenge, right after this event."""
    settlement: Settlement | None = None
    """How the end was counted."""
    misfit: IllegalMoveError | None = None
    """Why the event no longer fits, after an edit.

    A play that breaks the rules of placement keeps its tiles on the board and scores nothing. A
    move that is only out of turn still counts.
    """

    @property
    def player(self) -> int | None:
        """Whose line this is; ``None`` for a join and for the end."""
        return None if isinstance(self.event, Join | End) else self.event.player

    @property
    def points(self) -> tuple[int, ...]:
        """What each player gained or lost."""
        return tuple(now - then for now, then in zip(self.totals, self.before.totals, strict=True))

    @property
    def score(self) -> int:
        """What ``player`` gained or lost; minus the play's score for a withdrawal."""
        player = self.player
        return self.points[player] if player is not None and 0 <= player < len(self.totals) else 0

    @property
    def word(self) -> str:
        """The main word in capitals, with ``?`` for an unnamed blank; ``""`` if there is none."""
        return self.words[0].text if self.words else ""

    @property
    def challenged(self) -> tuple[Word, ...]:
        """Those of ``words`` that a challenge named. A word is found again after a tile was corrected."""

        def likeness(word: Word, text: str) -> tuple[bool, int]:
            return len(word.text) == len(text), sum(map(str.__eq__, word.text, text))

        named = self.event.words if isinstance(self.event, FailedChallenge | Withdraw) else ()
        found = [max(self.words, key=partial(likeness, text=text)) for text in named if self.words]
        return tuple(dict.fromkeys(found))

    @property
    def board(self) -> Board:
        """The position after the event."""
        return self.standing.board

    @property
    def totals(self) -> tuple[int, ...]:
        """The totals after the event."""
        return self.standing.totals
