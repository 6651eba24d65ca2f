"""What a device may do. `ALLOWED` is the one list of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto


class Role(StrEnum):
    HOST = "host"  # every game and the settings
    TABLE = "table"  # the games of one table
    VIEW = "view"  # the scoreboard of one table
    ROOM = "room"  # an evening's television: every table's pairing and totals, and the standings

    @property
    def cookie(self) -> str:
        # One cookie a role, so that opening a scoreboard's link does not demote the host's own browser.
        return f"tilesight-{self.value}"


class Act(Enum):
    WATCH = auto()  # a table's games
    WATCH_ROOM = auto()  # the latest evening's pairings, totals and standings
    PLAY = auto()  # start, score, correct, send and delete a table's games; add a person to seat there
    AMEND = auto()  # change or delete a game whose round is over
    ORGANISE = auto()  # evenings, and the club's tables
    MANAGE_PEOPLE = auto()  # names in all games, head starts and seasons
    RECEIVE = auto()  # a sent game, which brings such changes along
    SET_UP = auto()  # backups, word lists, the reader and the secret


ALLOWED: Mapping[Role, frozenset[Act]] = {
    Role.HOST: frozenset(Act),
    Role.TABLE: frozenset({Act.WATCH, Act.PLAY}),
    Role.VIEW: frozenset({Act.WATCH}),
    Role.ROOM: frozenset({Act.WATCH_ROOM}),
}


@dataclass(frozen=True)
class Grant:
    """The roles that one device holds."""

    host: bool = False
    plays_at: int | None = None
    watches: int | None = None
    room: bool = False

    def may(self, act: Act, at: int | None = None) -> bool:
        """A table's role and a scoreboard's count only `at` their own place."""
        held = {
            Role.HOST: self.host,
            Role.TABLE: at is not None and at == self.plays_at,
            Role.VIEW: at is not None and at == self.watches,
            Role.ROOM: self.room,
        }
        return any(act in ALLOWED[role] for role in Role if held[role])

    def may_change(self, place: int) -> bool:
        return self.may(Act.PLAY, place)

    def may_view(self, place: int) -> bool:
        return self.may(Act.WATCH, place)

    @property
    def plays(self) -> bool:
        return self.may(Act.PLAY, self.plays_at)

    @property
    def sees_room(self) -> bool:
        return self.may(Act.WATCH_ROOM)

    def __bool__(self) -> bool:
        return self.plays or self.room or self.watches is not None
