"""What one running server holds: its folder, its store, its secrets and the games in play."""

import os
import threading
from collections import OrderedDict
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlencode

from platformdirs import user_data_path

from tilesight.album import Reader
from tilesight.database import disk_errors
from tilesight.errors import TableError
from tilesight.server.awake import Wakefulness
from tilesight.server.keys import Grant, Keys, Role
from tilesight.store import Store
from tilesight.table import Table

TABLES_IN_MEMORY = 100  # far more than a club plays at once


class Site:
    """The files are opened on first use, so that the page can show why they cannot be."""

    def __init__(self, data: Path, *, phone: bool = False, https: bool = False) -> None:
        self.data = data
        self.phone = phone
        self.https = https
        self.port = 0
        self.certificate: Path | None = None
        self.wakefulness = Wakefulness()
        self._lock = threading.RLock()
        self._store: Store | None = None
        self._keys: Keys | None = None
        self._tables: OrderedDict[str, Table] = OrderedDict()

    @property
    def store(self) -> Store:
        with self._lock:
            self._store = self._store or Store(self.data / "games.sqlite")
            return self._store

    @property
    def keys(self) -> Keys:
        if self._keys is None:  # every request asks, and none should wait while a game is being opened
            with self._lock, disk_errors(self.data):
                self._keys = self._keys or Keys(self.data / "secret")
        return self._keys

    def renew_keys(self) -> None:
        with disk_errors(self.data):
            self.keys.renew()

    @property
    def reader(self) -> Reader:
        return "tesseract" if self.store.setting("reader") == "tesseract" else "net"

    def use_reader(self, reader: Reader) -> None:
        self.store.set_setting("reader", reader)
        with self._lock:
            for table in self._tables.values():
                table.use_reader(reader)

    def grant(self, cookies: Mapping[str, str]) -> Grant:
        """What a device may do. Without --phone only this computer gets this far, and may do everything."""
        return self.keys.grant(cookies) if self.phone else Grant(host=True)

    def link(self, address: str, role: Role, at: int = 0, /, **query: object) -> str:
        """The link that gives a device this role, for the table `at`."""
        if self.phone:
            query["key"] = self.keys.key(role, at)
        origin = f"{'https' if self.https else 'http'}://{address}:{self.port}"
        return f"{origin}/?{urlencode(query)}".removesuffix("?")

    def table(self, game_id: str, cookies: Mapping[str, str]) -> Table:
        """A game as one device may use it. The games that it may not see do not exist for it."""
        with self._lock:
            table = self._tables.pop(game_id, None) or Table.open(self.store, game_id, reader=self.reader)
            self._tables[game_id] = table
            if len(self._tables) > TABLES_IN_MEMORY:
                self._tables.popitem(last=False)
        if not self.grant(cookies).may_view(table.club_table):
            raise TableError("no_such_game")
        return table.for_device(lambda: self.grant(cookies).may_change(table.club_table))

    def delete_game(self, game_id: str) -> None:
        with self._lock:
            self.store.delete_game(game_id)
            self._tables.pop(game_id, None)

    def reload_games(self) -> None:
        """Bring the games in memory up to date, after the store was changed behind their backs."""
        with self._lock:
            tables = list(self._tables.values())
        for table in tables:
            table.reload()


_site: Site | None = None


def default_data_folder() -> Path:
    return Path(os.environ.get("TILESIGHT_DATA") or user_data_path("Tilesight", appauthor=False))


def install_site(site: Site) -> None:
    global _site
    _site = site


def current_site() -> Site:
    """This process's site. Under `streamlit run` nobody has installed one, and the defaults hold."""
    global _site
    _site = _site or Site(default_data_folder())
    return _site
