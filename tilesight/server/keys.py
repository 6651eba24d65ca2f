"""The secrets in links and QR codes, and what each one allows."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Mapping
from pathlib import Path

from tilesight.rights import Grant, Role
from tilesight.store.files import write_private

SECRET_BYTES = 32
KEY = re.compile(r"(host|table|view|room)-([0-9]{1,9})-[0-9a-f]{32}")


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

    def key(self, role: Role, place: int = 0) -> str:
        subject = f"{role.value}-{place}"
        return f"{subject}-{hmac.new(self._secret, subject.encode(), hashlib.sha256).hexdigest()[:32]}"

    def check(self, key: str) -> tuple[Role, int] | None:
        """The role and table that a key stands for, if it is one of ours."""
        match = KEY.fullmatch(key)
        if match is None:
            return None
        role, place = Role(match[1]), int(match[2])
        return (role, place) if hmac.compare_digest(key, self.key(role, place)) else None

    def grant(self, cookies: Mapping[str, str]) -> Grant:
        held = dict(filter(None, (self.check(cookies.get(role.cookie, "")) for role in Role)))
        return Grant(
            host=Role.HOST in held,
            plays_at=held.get(Role.TABLE),
            watches=held.get(Role.VIEW),
            room=Role.ROOM in held,
        )
