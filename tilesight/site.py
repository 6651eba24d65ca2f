"""The games in play, and what the host that runs the page has on offer."""

import threading
from collections import OrderedDict
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Protocol

from engine import FormatError, Game
from tilesight.errors import TableError
from tilesight.i18n import Translator
from tilesight.rights import Act, Grant, Role
from tilesight.store import Kind, Store
from tilesight.store.schema import FORMAT
from tilesight.table import Seat, Table
from tilesight.table.album import Reader

TABLES_IN_MEMORY = 100  # far more than a club plays at once


class GameUnderWayError(Exception):
    """A new game would put this one aside, which the user has to agree to."""

    def __init__(self, game_id: str) -> None:
        self.game_id = game_id


class Invitations(Protocol):
    """How a host lets other devices in."""

    port: int

    def addresses(self) -> list[str]:
        """Where other devices may reach the host, the likeliest first."""

    def is_own(self, hostname: str) -> bool:
        """Whether a page under this name is open on the host itself."""

    def link(self, address: str, role: Role, at: int = 0, /, **query: object) -> str:
        """The link that gives a device this role, for the table `at`."""

    def fingerprint(self) -> str | None:
        """Of the certificate that browsers warn about, if there is one."""

    def renew(self) -> str:
        """End all links, and return the host's new key."""


class Site:
    """One device and its games. A host adds what more it offers.

    The files are opened on first use, so that the page can show why they cannot be.
    """

    shared = False
    """Whether other windows can show and change the same games: a scoreboard, a club's tables."""
    readers: tuple[Reader, ...] = ("net",)

    def __init__(self, data: Path) -> None:
        self.data = data
        self._lock = threading.RLock()
        self._store: Store | None = None
        self._tables: OrderedDict[str, Table] = OrderedDict()

    @property
    def invitations(self) -> Invitations | None:
        return None

    def grant(self, cookies: Mapping[str, str]) -> Grant:
        """What a device may do."""
        return Grant(host=True)

    def keep_awake(self) -> None:
        """Called at each sign of play."""

    def in_background(self, steps: Iterator[object]) -> None:
        """Work through `steps` while the page stays usable. Each should take no more than about 50 ms."""
        for _ in steps:
            pass

    @property
    def store(self) -> Store:
        with self._lock:
            if self._store is None:
                self._store = Store(self.data / "games.sqlite")
                if self._store.database.found_format < FORMAT:
                    self.in_background(self._store.summarise_older_games())
            return self._store

    @property
    def reader(self) -> Reader:
        chosen = self.store.setting("reader")
        return next((reader for reader in self.readers if reader == chosen), "net")

    def use_reader(self, reader: Reader) -> None:
        self.store.set_setting("reader", reader)
        with self._lock:
            for table in self._tables.values():
                table.use_reader(reader)

    def table(self, game_id: str, cookies: Mapping[str, str]) -> Table:
        """A game to look at. Those that the device may not see do not exist for it."""
        with self._lock:
            table = self._tables.pop(game_id, None) or Table.open(self.store, game_id, reader=self.reader)
            self._tables[game_id] = table
            if len(self._tables) > TABLES_IN_MEMORY:
                self._tables.popitem(last=False)
        if not self.grant(cookies).may_view(table.place):
            raise TableError("no_such_game")
        return table

    def seat(self, table: Table, cookies: Mapping[str, str], device: str = "", language: str = "en") -> Seat:
        """A device's seat at a game, for one request."""
        return Seat(
            table, device, Translator(language), partial(self.may_change, table.id, table.place, cookies)
        )

    def may_change(self, game_id: str, place: int, cookies: Mapping[str, str]) -> bool:
        if (grant := self.grant(cookies)).may(Act.AMEND, place):
            return True
        from tilesight.club import counted  # a phone alone starts without the club

        return grant.may(Act.PLAY, place) and counted.may_be_played(self.store, game_id)

    def create_game(
        self,
        game: Game,
        place: int,
        cookies: Mapping[str, str],
        *,
        kind: Kind = "played",
        displacing: str | None = None,
    ) -> str:
        """Store a new game at a place, and return its id. One that was only opened there goes."""
        if not self.grant(cookies).may_change(place):
            raise TableError("not_allowed")
        before = None
        if kind in ("played", "joined"):
            self.make_room(place, cookies, displacing=displacing)
            before = self.store.current_game(place)
        game_id = self.store.create_game(game, place=place, kind=kind)
        if before and self.store.is_empty(before):
            self.delete_game(before)
        return game_id

    def make_room(self, place: int, cookies: Mapping[str, str], *, displacing: str | None = None) -> None:
        """Raise `GameUnderWayError` if a game other than `displacing` is being played at the place."""
        with suppress(FormatError):
            if (current := self.store.current_game(place)) and current != displacing:
                table = self.table(current, cookies)
                begun = table.game.events or table.desk.photos or table.desk.drafts
                if begun and table.kind != "demo" and not table.game.finished:
                    raise GameUnderWayError(current)

    def delete_game(self, game_id: str) -> None:
        """If it counts in an evening, its result stays there."""
        from tilesight.club import counted

        counted.keep_result(self.store, game_id)
        with self._lock:
            self.store.delete_game(game_id)
            self._tables.pop(game_id, None)

    def reload_games(self, only: Container[str] | None = None) -> None:
        """Bring the games in memory up to date, after the store was changed behind their backs."""
        with self._lock:
            tables = [table for key, table in self._tables.items() if only is None or key in only]
        for table in tables:
            try:
                table.reload()
            except (TableError, FormatError):  # it is gone, or damaged
                with self._lock:
                    self._tables.pop(table.id, None)


_site: Site | None = None


def install_site(site: Site) -> None:
    global _site
    _site = site


def installed_site() -> Site | None:
    return _site


def current_site() -> Site:
    if _site is None:
        raise RuntimeError("No host has installed a site.")
    return _site
