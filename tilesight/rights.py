"""What a device may do."""

from dataclasses import dataclass
from enum import StrEnum


class Role(StrEnum):
    HOST = "host"  # every game and the settings
    TABLE = "table"  # the games of one table
    VIEW = "view"  # the scoreboard of one table
    ROOM = "room"  # an evening's television: every table's pairing and totals, and the standings

    @property
    def cookie(self) -> str:
        # One cookie a role, so that opening a scoreboard's link does not demote the host's own browser.
        return f"tilesight-{self.value}"


@dataclass(frozen=True)
class Grant:
    """What one device may do."""

    host: bool = False
    plays_at: int | None = None
    watches: int | None = None
    room: bool = False

    def may_change(self, place: int) -> bool:
        return self.host or self.plays_at == place

    def may_view(self, place: int) -> bool:
        return self.may_change(place) or self.watches == place

    @property
    def plays(self) -> bool:
        return self.host or self.plays_at is not None

    @property
    def sees_room(self) -> bool:
        return self.host or self.room

    def __bool__(self) -> bool:
        return self.plays or self.room or self.watches is not None
