import sys
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.engines import ENGINES, open_window
from tests.page.devices import Device, launch
from tests.programs import find_chromium, program
from tests.serving import Server
from tilesight.server.computer import Computer
from tilesight.site import Site
from tilesight.store import Store

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def chromium():
    return find_chromium()


@pytest.fixture(scope="session")
def tesseract():
    return program("Tesseract", "tesseract")


@pytest.fixture(scope="session")
def shared():
    """The reference photos and records, which belong to other people and lie outside the repository."""
    if not SHARED.is_dir():
        pytest.skip("the reference material in ../shared is absent")
    return SHARED


@pytest.fixture(autouse=True)
def _away_from_the_users_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("TILESIGHT_DATA", str(tmp_path / "default data"))
    monkeypatch.setenv("TILESIGHT_LANGUAGE", "en")


@pytest.fixture(autouse=True)
def _with_its_own_main(monkeypatch):
    """Streamlit leaves a screen's script there, which each later child process would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "Spielstände č" / "games.sqlite")) as opened:
        yield opened


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A phone alone, as the host of `Screen`s."""
    yield from _hosting(Site(tmp_path / "site"), monkeypatch)


@pytest.fixture
def computer(tmp_path, monkeypatch):
    """`tilesight --phone` without its server, as the host of `Screen`s. See `screens.cookies`."""
    monkeypatch.setattr(Computer, "keep_awake", Site.keep_awake)
    monkeypatch.setattr(Computer, "in_background", Site.in_background)
    yield from _hosting(Computer(tmp_path / "computer", phone=True), monkeypatch)


def _hosting(site, monkeypatch):
    monkeypatch.setattr("tilesight.site._site", site)
    yield site
    site.store.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One `tilesight --phone` for all tests that leave it running. Each seats itself at a new table."""
    with Server(tmp_path_factory.mktemp("server") / "Spielstände", "--phone") as running:
        yield running


@pytest.fixture(scope="session")
def playwright(chromium):
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright, chromium):
    with launch(playwright, chromium) as running:
        yield running


@pytest.fixture
def device(browser, server):
    """Opens the page on a new phone: `device(game=id)`. See `Device` for the other choices."""
    opened = []

    def open_device(*, server=server, browser=browser, **choices):
        opened.append(Device(browser, server, **choices))
        return opened[-1]

    yield open_device
    for each in opened:
        each.context.close()
    for each in opened:
        assert not each.faults
        assert "Uncaught app" not in each.server.output


@pytest.fixture(params=ENGINES)
def window(request, tmp_path):
    """A new browser of each engine in turn. For one: `parametrize("window", ["webkit"], indirect=True)`."""
    with open_window(request.param, tmp_path / "profile") as opened:
        yield opened


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a costly fixture stay in one process: a file's, and all of the phone app's."""
    for item in items:
        group = "browser" if item.path.parent.name == "browser" else item.nodeid.split("::")[0]
        item.add_marker(pytest.mark.xdist_group(group))
