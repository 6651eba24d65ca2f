"""What a backup or a sent game has changed here."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from tilesight.people.person import Person

Outcome = Literal["new", "newer", "forked", "richer", "known"]
"""It was missing here, went on there, went on differently, gained only racks or photos, or gained nothing."""


class Named(NamedTuple):
    """A game or an evening as the players know it."""

    names: tuple[str, ...]
    started: float | None


@dataclass
class Arrival:
    games: dict[str, Outcome] = field(default_factory=dict)
    """By id, but for those with nothing in them."""
    evenings: dict[str, Outcome] = field(default_factory=dict)
    damaged: list[Named] = field(default_factory=list)
    overtaken: list[Named] = field(default_factory=list)
    """The games in which a move waited here, and that have gone on there."""
    new_people: list[str] = field(default_factory=list)
    renamed: list[tuple[str, str]] = field(default_factory=list)
    """Also by a merge."""
    removed: list[str] = field(default_factory=list)
    parted: list[tuple[str, ...]] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    """Those who have another colour, head start or the like."""
    seasons: list[str] = field(default_factory=list)
    word_lists: list[str] = field(default_factory=list)
    lists_left_out: list[str] = field(default_factory=list)
    """For languages that have a list of their own here."""

    def note_people(self, before: Mapping[str, Person], after: Mapping[str, Person]) -> None:
        """Each is `People.by_id()`."""
        became = defaultdict(set)
        for key in before.keys() & after.keys():
            became[before[key]].add(after[key])
        known = {person for people in became.values() for person in people}
        self.new_people = sorted(p.name for p in set(after.values()) - known if p.state != "removed")
        for old in sorted(became, key=lambda person: person.name):
            if old.state == "removed" or old.id not in after:
                continue
            if len(became[old]) > 1:
                self.parted.append(tuple(sorted(person.name for person in became[old])))
            elif (new := after[old.id]).state == "removed":
                self.removed.append(old.name)
            elif new.name != old.name:
                self.renamed.append((old.name, new.name))
            elif replace(new, id=old.id) != old:
                self.changed.append(old.name)
