"""What a photo from a person does to those that wait. It never costs anyone their work, or a word."""

from dataclasses import dataclass, replace
from typing import ClassVar

from engine import TilesightError
from tilesight.table.desk import Desk
from tilesight.table.draft import Draft


class SetAsideError(TilesightError):
    """A photo was not taken in, and all is as it was."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "late_photo": "A photo arrived late and shows nothing new, so it was set aside. Nothing has changed.",
        "repeated_photo": "This is the photo of an earlier turn, so it was set aside. Take a new one.",
        "unusable_photo": "What was entered before stays as it is.",
    }

    @property
    def reason(self) -> TilesightError | None:
        """Why an unusable photo gives no move."""
        return self.__cause__ if isinstance(self.__cause__, TilesightError) else None


@dataclass(frozen=True)
class Sender:
    """Who sent a photo, and what they knew when they took it."""

    device: str = ""
    revision: int | None = None
    """The revision on their screen."""
    taken: float | None = None
    """By our clock; `None` for just now."""
    queued: bool = False
    """Whether it is one of several that were chosen together, which come in the order taken."""


@dataclass(frozen=True, kw_only=True)
class Arrival:
    device: str
    late: bool
    """Whether the board in the game has changed since it was taken, or a later photo is open."""
    repeated: bool
    """Whether it is the very picture of a turn in the game."""


def admit(opened: Desk, arrival: Arrival, shows: Draft | TilesightError, proposed: Draft | None) -> Desk:
    """What becomes of the desk with the new photo `opened`, or `SetAsideError`.

    `shows` is that photo's move or why it has none, and `proposed` the move of the photo open before.
    """
    own, late = opened.draft_for(arrival.device), arrival.late
    waiting = own or proposed
    if isinstance(shows, TilesightError):
        if arrival.repeated or (late and shows.code == "old_photo"):
            raise _set_aside(arrival)
        if waiting:
            raise SetAsideError("unusable_photo") from shows
        return opened

    if late or (arrival.repeated and (waiting or shows.withdraws)):
        known = {square for draft in (own, proposed) if draft for square in draft.tiles}
        if shows.withdraws or not known < shows.tiles.keys():
            raise _set_aside(arrival)
        return opened
    if shows.withdraws and waiting and waiting.tiles and not waiting.withdraws:
        return opened if own else opened.with_first(waiting)

    # A retake. Later turns that were undone wait behind it, unless it shows them too.
    desk = opened.without_draft(own) if own else opened
    kept = tuple(d for d in desk.drafts if d.device is not None or d.tiles.keys().isdisjoint(shows.tiles))
    desk = replace(desk, drafts=kept)
    return desk.with_first(shows) if desk.draft_for(arrival.device) else desk


def _set_aside(arrival: Arrival) -> SetAsideError:
    return SetAsideError("repeated_photo" if arrival.repeated else "late_photo")
