"""A change to a game as a value. Its preview, its commit and the words beside Undo all come from its step."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from engine import End, Event, Game, Leave, Points, SwapBlank, Turn
from engine.timekeeping import after_edit, after_hold

Edit = Callable[[Game], Game]
StepKind = Literal["added", "corrected", "inserted", "removed", "reopened", "options", "other"]


@dataclass(frozen=True, kw_only=True)
class Change:
    """An edit of what is there, then new events. Either may be missing."""

    edit: Edit | None = None
    events: tuple[Event, ...] = ()
    photo: str | None = None
    """The photo that shows the result. The events use it up, and it is learnt from."""
    confirmed: bool = False
    """Whether a person has surely compared the tiles with the board."""

    def on(self, game: Game, now: float) -> "Step":
        """What it does to the game at this time, or `IllegalMoveError`. An edit leaves everyone's time."""
        after = after_edit(game, self.edit(game), now) if self.edit else game
        if self.events:
            events = (replace(event, photo=self.photo or event.photo) for event in self.events)
            after = after_hold(after, now).after(*events, time=now)
        return Step(game, after)


@dataclass(frozen=True)
class Step:
    """A change with its game before and after. It needs no more, so the stored revisions give it again."""

    before: Game
    after: Game

    @cached_property
    def added(self) -> tuple[Turn, ...]:
        """The new turns at the end."""
        before, after = self.before, self.after
        if self.index == len(before.events):
            return after.turns[self.index :]
        # Only a photo's proposal both repairs and adds.
        photos, start = {None, *(event.photo for event in before.events)}, len(after.events)
        while start and after.events[start - 1].photo not in photos:
            start -= 1
        while start and isinstance(swap := after.events[start - 1], SwapBlank) and swap not in before.events:
            start -= 1
        return after.turns[start:]

    @property
    def goes_on(self) -> bool:
        """Whether it adds something whose place among the turns matters."""
        return any(not isinstance(turn.event, Points | SwapBlank) for turn in self.added)

    @property
    def closes(self) -> bool:
        """Whether somebody can make no move after it."""
        return any(isinstance(turn.event, End | Leave) for turn in self.added)

    @property
    def edited(self) -> Game:
        """The game without the added turns."""
        return self.after.until(len(self.after.turns) - len(self.added))

    @property
    def reopens(self) -> bool:
        return self.before.finished and not self.after.finished

    @property
    def kind(self) -> StepKind:
        """What it did to that which was there; `added` for nothing."""
        before, edited = self.before, self.edited
        if before.rules != edited.rules:
            return "options"
        if before.events == edited.events:
            return "added" if self.added else "other"
        if before.finished and not edited.finished and before.turns[self.index].standing.finished:
            return "reopened"
        more = len(edited.events) - len(before.events)
        return "inserted" if more > 0 else "removed" if more < 0 else "corrected"

    @property
    def index(self) -> int:
        """Of the first turn that it touched."""
        pairs = list(zip(self.before.events, self.after.events, strict=False))
        return next((at for at, (old, new) in enumerate(pairs) if old != new), len(pairs))

    @property
    def surplus(self) -> dict[str, int]:
        """The faces that it lays beyond those in the set, each with the number that the set has."""
        in_set = Counter(self.after.until(0).unseen)
        before, after = (Counter(tile.face for tile in g.board.values()) for g in (self.before, self.after))
        return {face: in_set[face] for face in after - before if after[face] > in_set[face]}
