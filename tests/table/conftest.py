import time

import pytest

from tests.page.screens import Screen, cookies
from tests.table.shots import read_shot


@pytest.fixture
def quick_reading(monkeypatch):
    monkeypatch.setattr("vision.read_board", read_shot)


class Host:
    """Opens games on screens that may change them."""

    def __init__(self, site):
        self.site = site
        site.store.database.connection.execute("PRAGMA synchronous = OFF")

    @property
    def cookies(self):
        return cookies(self.site) if self.site.shared else {}

    def table(self, game, **how):
        return self.site.table(self.site.store.create_game(game, **how), self.cookies)

    def screen(self, table, **address):
        return Screen(game=table.id, cookies=self.cookies, **address)

    def open(self, game, **address):
        table = self.table(game)
        return table, self.screen(table, **address)


@pytest.fixture
def phone(site, quick_reading):
    return Host(site)


@pytest.fixture
def laptop(computer, quick_reading):
    return Host(computer)


@pytest.fixture(params=["phone", "laptop"])
def host(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def wait(monkeypatch):
    """Stops the time, and lets so many seconds go by. Returns the time."""
    now = [float(int(time.time()))]
    monkeypatch.setattr(time, "time", lambda: now[0])

    def wait(seconds):
        now[0] += seconds
        return now[0]

    return wait
