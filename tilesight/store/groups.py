"""Which ids are one person, or one season. A link between two ids is a fact, so it can be taken back.

A group goes by the name that was given last, and by the id that bears it.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from tilesight.people.names import NAMELESS, free_name, is_stand_in, name_key
from tilesight.store import facts
from tilesight.store.facts import FOR_GOOD, TICK, Fact, Kind, fact

LINK = "link:"
NAMESAKE = "namesake"


class Link(NamedTuple):
    one: str
    other: str
    into: str | None
    """Which of them a merge has kept; `NAMESAKE` if two devices had one name; `None` once taken back."""
    changed: float

    def as_fact(self, kind: Kind) -> Fact:
        owner, other = sorted((self.one, self.other))
        return fact(kind, owner, LINK + other, self.into, self.changed)

    def cut(self, kind: Kind) -> Fact:
        return self._replace(into=None, changed=self.changed + TICK).as_fact(kind)


@dataclass
class Group:
    id: str
    name: str
    """With a number, if another group has it."""
    names: dict[str, str | None]
    """Each id's own, unless it was removed."""
    fields: dict[str, Fact]
    links: list[Link]

    @property
    def removed(self) -> bool:
        return self.names[self.id] is None

    def get(self, field: str, default: Any = None) -> Any:
        return json.loads(self.fields[field].value) if field in self.fields else default


def read(db: sqlite3.Connection, kind: Kind) -> list[Group]:
    return grouped(facts.read(db, kind))


def grouped(known: Iterable[Fact]) -> list[Group]:
    own: dict[str, dict[str, Fact]] = defaultdict(dict)
    links = []
    for each in known:
        if each.field.startswith(LINK):
            links.append(
                Link(each.owner, each.field.removeprefix(LINK), json.loads(each.value), each.changed)
            )
        else:
            own[each.owner][each.field] = each
    named = {owner: fields["name"] for owner, fields in own.items() if "name" in fields}
    links = [link for link in links if link.into and link.one in named and link.other in named]
    around = _around(links)
    groups, seen = [], set[str]()
    for owner in sorted(named, key=lambda o: (named[o].changed == FOR_GOOD, -named[o].changed, o)):
        if owner not in seen:
            seen |= (members := _reach(owner, around))
            names = {member: json.loads(named[member].value) for member in sorted(members)}
            within = sorted({link for member in members for link in around.get(member, ())})
            groups.append(Group(owner, names[owner] or NAMELESS, names, _latest(owner, members, own), within))
    _number(groups)
    return groups


def reach(start: str, links: Iterable[Link]) -> set[str]:
    """The ids that these links lead to."""
    return _reach(start, _around(links))


def link_namesakes(
    db: sqlite3.Connection, kind: Kind, ours: Collection[str], theirs: Collection[str]
) -> None:
    """Of two with one name, each known to one device alone, make one. A merged name counts as well."""
    groups = [group for group in read(db, kind) if not group.removed]
    here: dict[str, list[tuple[Group, str]]] = defaultdict(list)
    for group in groups:
        if not any(member in theirs for member in group.names):
            for member, key in _keys(group):
                here[key].append((group, member))
    pairs = [
        ((member != group.id) + (twin != other.id), group.id, other.id, member, twin)
        for group in groups
        if not any(member in ours for member in group.names)
        for member, key in _keys(group)
        for other, twin in here.get(key, ())
    ]
    linked: set[str] = set()
    for _, group_id, other_id, member, twin in sorted(pairs, key=lambda pair: pair[0]):
        if linked.isdisjoint((group_id, other_id)):
            linked |= {group_id, other_id}
            facts.add(db, [Link(member, twin, NAMESAKE, 0).as_fact(kind)])


def remove(db: sqlite3.Connection, kind: Kind, ids: Iterable[str]) -> None:
    facts.add(db, [fact(kind, owner, "name", None, FOR_GOOD) for owner in ids])


def spread_removals(db: sqlite3.Connection, kind: Kind) -> None:
    """A removal reaches namesakes and those merged into the removed, but not whom they were merged into."""
    for group in read(db, kind):
        gone = {member for member, name in group.names.items() if name is None}
        while gone and (
            more := {
                end
                for link in group.links
                if link.into in gone or (link.into == NAMESAKE and not gone.isdisjoint(link[:2]))
                for end in (link.one, link.other)
                if end not in gone
            }
        ):
            remove(db, kind, more)
            gone |= more


def _keys(group: Group) -> list[tuple[str, str]]:
    """Last time's “Player 1” may have been merged into somebody; another is not them."""
    return [
        (member, name_key(name))
        for member, name in group.names.items()
        if name and (member == group.id or not is_stand_in(name))
    ]


def _around(links: Iterable[Link]) -> dict[str, list[Link]]:
    around = defaultdict(list)
    for link in links:
        around[link.one].append(link)
        around[link.other].append(link)
    return around


def _reach(start: str, around: Mapping[str, list[Link]]) -> set[str]:
    found, unvisited = {start}, [start]
    while unvisited:
        ends = {end for link in around.get(unvisited.pop(), ()) for end in (link.one, link.other)} - found
        found |= ends
        unvisited += ends
    return found


def _latest(root: str, members: Collection[str], own: Mapping[str, dict[str, Fact]]) -> dict[str, Fact]:
    """Of each field the latest choice, or else the default of the id that the group goes by."""
    if len(members) == 1:
        return own[root]
    candidates = (each for member in members for each in own[member].values())
    ranked = sorted(candidates, key=lambda f: (max(f.changed, 0), f.owner == root, f.changed, f.value))
    return {each.field: each for each in ranked}


def _number(groups: list[Group]) -> None:
    keys = [name_key(group.name) for group in groups]
    taken, borne = set(keys), set()
    for group, key in zip(groups, keys, strict=True):
        if key in borne:
            group.name = free_name(group.name, taken)
            taken.add(name_key(group.name))
        borne.add(key)
