"""The secrets in links and QR codes, and what each one allows."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from tilesight.files import write_private

SECRET_BYTES = 32
KEY = re.compile(r"(host|table|view)-([0-9]{1,9})-[0-9a-f]{32}")


class Role(StrEnum):
    HOST = "host"  # every game and the settings
    TABLE = "table"  # the games of one table
    VIEW = "view"  # the scoreboard of one table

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

    def may_change(self, table: int) -> bool:
        return self.host or self.plays_at == table

    def may_view(self, table: int) -> bool:
        return self.may_change(table) or self.watches == table

    @property
    def plays(self) -> bool:
        return self.host or self.plays_at is not None

    def __bool__(self) -> bool:
        return self.plays or self.watches is not None


class Keys:
    """Derives every link's key from one stored secret, so that renewing it ends them all."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._secret = path.read_bytes() if path.is_file() else b""
        if len(self._secret) != SECRET_BYTES:
            self.renew()

    def renew(self) -> None:
        secret = secrets.token_bytes(SECRET_BYTES)
        write_private(self._path, secret)
        self._secret = secret

    def key(self, role: Role, table: int = 0) -> str:
        subject = f"{role.value}-{table}"
        return f"{subject}-{hmac.new(self._secret, subject.encode(), hashlib.sha256).hexdigest()[:32]}"

    def check(self, key: str) -> tuple[Role, int] | None:
        """The role and table that a key stands for, if it is one of ours."""
        match = KEY.fullmatch(key)
        if match is None:
            return None
        role, table = Role(match[1]), int(match[2])
        return (role, table) if hmac.compare_digest(key, self.key(role, table)) else None

    def grant(self, cookies: Mapping[str, str]) -> Grant:
        held = dict(filter(None, (self.check(cookies.get(role.cookie, "")) for role in Role)))
        return Grant(host=Role.HOST in held, plays_at=held.get(Role.TABLE), watches=held.get(Role.VIEW))
