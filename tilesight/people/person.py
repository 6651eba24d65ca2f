"""Somebody who plays, known across games."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from engine import TilesightError

LARGEST_HEAD_START = 500
COLOUR_COUNT = 4

State = Literal["listed", "hidden", "guest", "removed"]
"""A guest is known only from imported records, from the demonstration, or as a stand-in."""


class PeopleError(TilesightError):
    MESSAGES: ClassVar[dict[str, str]] = {
        "bad_name": "A name needs between 1 and {longest} characters. Type another.",
        "name_taken": "Somebody else is called {name}. Choose another name, or merge the two.",
        "no_such_person": "This person is no longer there. Choose another.",
        "played_each_other": "{name} and {other} have played each other, so they cannot be one person. "
        "Change who played in that game first.",
        "seated_already": "{name} already plays in this game. Choose somebody else.",
        "table_full": "At most {most} can play. Tap a name to take it out first.",
        "name_in_doubt": "Say first who is meant by “{name}”.",
        "paper_needs_players": "Tap at least two people who played.",
        "paper_needs_total": "Enter the points of {name}, between {least} and {most}.",
        "future_day": "This day is still to come. Choose today or an earlier one.",
        "bad_head_start": "A head start is between 0 and {largest} points. Enter another number.",
    }


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    colour: int
    head_start: int = 0
    state: State = "listed"
    keeps_racks: bool = False
