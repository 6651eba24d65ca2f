"""A phone that has opened the site's link, or a computer's."""

import os
import signal
from base64 import b64encode
from contextlib import closing, suppress
from urllib.parse import urlencode, urljoin

from playwright.sync_api import Error

from benchmarks.tabs import KEEP_GAMES
from tests.page.devices import FLAGS, PHONE, Device
from tests.serving import wait_until
from tilesight.page.views import VIEWS
from tilesight.store import Store
from tilesight.store.backup import restore_backup

START_MS = 180_000
STOPPED = '.ts-cover [role="alert"]'
PREFIX_FILE = """async ([path, script]) => {
    const cache = await caches.open((await caches.keys())[0]);
    const name = `files/${(await (await cache.match("current")).json()).files[path].hash}`;
    const file = await cache.match(name);
    await cache.put(name, new Response(`{${script}}${await file.text()}`, file));
}"""


class Browser(Device):
    """Chromium with a profile that lasts, so that it can be closed or killed and started again."""

    def __init__(self, playwright, chromium, url, profile, *, locale="en-GB", flags=(), script=None):
        self.url, self.faults, self.origins = url, [], [urljoin(url, "/")]
        self.context = playwright.chromium.launch_persistent_context(
            profile, executable_path=chromium, args=[*FLAGS, *flags], locale=locale, **PHONE
        )
        self._watch(script)
        self.context.on("console", self._note_fault)
        self.page = self.context.pages[0]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def _note_fault(self, message):
        """Python's errors, and those of an element whose script the site lacks."""
        if any(sign in message.text for sign in ("Traceback", "Uncaught app", "dynamically imported")):
            self.faults.append(message.text)

    def close(self):
        with suppress(Error):
            self.context.close()

    def processes(self):
        session = self.context.browser.new_browser_cdp_session()
        return [process["id"] for process in session.send("SystemInfo.getProcessInfo")["processInfo"]]

    def kill(self, processes=None):
        for process in processes or self.processes():
            with suppress(ProcessLookupError):
                os.kill(process, getattr(signal, "SIGKILL", signal.SIGTERM))

    def visit(self, **query):
        self.page.goto(f"{self.url}?{urlencode(query)}", wait_until="commit")

    def open(self, **query):
        self.visit(**query)
        self.settle()

    def until(self, script):
        """Also across a reload."""

        def holds():
            with suppress(Error):
                return self.page.evaluate(script)
            return False

        wait_until(holds, script)

    def go(self, view):
        """To a screen, by the menu."""
        self.menu_view(view if view in VIEWS else "settings")
        if view not in VIEWS:  # the phone's own
            self.settle()
            self.page.locator(f'[data-tap="menu-{view}"]').click()
        self.page.wait_for_url(f"**view={view}*")
        self.settle()

    def saved_by(self, control):
        with self.page.expect_download() as started:
            control.click()
        return started.value.suggested_filename, started.value.path()

    def backup_on_a_computer(self, folder):
        """A store into which the phone's backup has been restored."""
        self.go("settings")
        _, file = self.saved_by(self.page.locator('a[href="api/backup"]'))
        store = Store(folder / "games.sqlite")
        restore_backup(store, file)
        return closing(store)


class Phone(Browser):
    """With the phone app."""

    def settle(self):
        self.page.wait_for_selector(f"html[data-ready], {STOPPED}", state="attached", timeout=START_MS)
        assert not self.page.locator(STOPPED).count(), self.faults
        super().settle()

    def path(self):
        """The one that the silent check has chosen for pictures."""
        return self.page.evaluate("JSON.parse(localStorage['tilesight-check']).path")

    def in_workers(self, **scripts):
        """Before the app's start: runs each script in the worker of that name."""
        self.page.goto(f"{self.url}licences.txt")
        for name, script in scripts.items():
            self.page.evaluate(PREFIX_FILE, [f"host/workers/{name}-worker.js", script])

    def keep(self, database):
        """Before the app's first start, give it the games of this file."""
        self.page.goto(f"{self.url}licences.txt")
        self.page.evaluate(KEEP_GAMES, f"data:;base64,{b64encode(database.read_bytes()).decode()}")
