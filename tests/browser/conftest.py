import os
import shutil
import sqlite3
from contextlib import ExitStack, closing
from functools import cache

import pytest

from benchmarks import releases
from benchmarks.web_host import WebHost
from tests.browser.phones import START_MS, Browser, Phone
from tests.programs import lacking, program
from tests.serving import Server
from tilesight.browser.building.fetching import is_fetched
from tilesight.browser.building.site import build_site

# With the German word list and texts, and the silent check behind it. The Czech ones are left to come.
AS_AFTER_FIRST_USE = """async () => {
    const { download, needed, recall } = await import("./host/install/releases.js");
    const { facts, keepPath } = await import("./host/tab/checking.js");
    facts.release = await recall("current");
    keepPath("fast");
    await download(needed(facts.release, ["de"], "de"));
    await (await import("./host/tab/compiled.js")).keepCompiled(facts.release);
}"""


@pytest.fixture(scope="session")
def node():
    program("npm", "npm")
    path = program("Node.js", "node")
    if not is_fetched():
        lacking("the phone app's packages are not fetched (python start.py site --fetch)")
    return path


@pytest.fixture(scope="session")
def site(node, tmp_path_factory):
    build_site(folder := tmp_path_factory.mktemp("site"), ["cs"])
    return folder


@pytest.fixture(scope="session")
def released_site(node, tmp_path_factory):
    """`released_site(commit)` is the site of that release."""
    program("Git", "git")

    @cache
    def built(commit):
        site = releases.released_site(commit, tmp_path_factory.mktemp("release"))
        return site or pytest.skip(f"this copy of the project has no history with release {commit}")

    return built


@pytest.fixture(scope="session")
def _web_host(site):
    with WebHost(site) as running:
        yield running


@pytest.fixture
def host(_web_host, site):
    _web_host.folder = site
    _web_host.requests.clear()
    _web_host.go_online()
    return _web_host


@pytest.fixture(scope="session")
def _installed_profile(playwright, chromium, _web_host, site, tmp_path_factory):
    with Phone(playwright, chromium, _web_host.url, profile := tmp_path_factory.mktemp("installed")) as phone:
        _web_host.folder = site
        _web_host.go_online()
        phone.visit()
        phone.page.wait_for_selector("#notes", state="attached", timeout=START_MS)
        phone.page.evaluate(AS_AFTER_FIRST_USE)
    return profile


@pytest.fixture
def phone(playwright, chromium, _installed_profile, host, tmp_path):
    """Starts the browser of one phone, which has the app unless `new=True`. See `Phone` for the rest."""
    started = []
    with ExitStack() as stack:

        def start(*, new=False, **choices):
            if not (profile := tmp_path / "profile").exists() and not new:
                shutil.copytree(_installed_profile, profile, symlinks=True)
            started.append(stack.enter_context(Phone(playwright, chromium, host.url, profile, **choices)))
            return started[-1]

        yield start
    assert not [fault for each in started for fault in each.faults]


@pytest.fixture(params=["served", "phone"])
def either_host(request, playwright, chromium, tmp_path):
    """Runs a test on a computer's server, and on the phone alone and offline.

    `either_host(store, view="history")` opens the page with a copy of that store's games, or with none.
    `locale`, `flags` and `script` go to the browser, and the rest into the address.
    """

    def open_page(store=None, *, locale="en-GB", flags=(), script=None, **query):
        choices = {"locale": locale, "flags": flags, "script": script}
        (data := tmp_path / "host's data").mkdir()
        if store:
            with closing(sqlite3.connect(data / "games.sqlite")) as copy:
                store.database.connection.backup(copy)
        if request.param == "served":
            server = stack.enter_context(Server(data))
            url, profile = f"http://localhost:{server.port}/", tmp_path / "profile"
            device = stack.enter_context(Browser(playwright, chromium, url, profile, **choices))
            served.append((device, server))
        else:
            device = request.getfixturevalue("phone")(**choices)
            if store:
                device.keep(data / "games.sqlite")
            request.getfixturevalue("host").go_offline()
        device.open(**query)
        return device

    served = []
    with ExitStack() as stack:
        yield open_page
    for device, server in served:
        assert not device.faults
        assert "Uncaught app" not in server.output


@pytest.fixture
def thorough():
    """Whether to run the long form of a test, which CI has no time for."""
    return os.environ.get("TILESIGHT_THOROUGH") == "1"
