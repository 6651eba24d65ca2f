"""A Chromium tab at a phone's size, timed by its own clock. Memory and processor time need Linux.

Through Selenium: Playwright has the browser keep a copy of every response, which would count as our memory.
"""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from selenium import webdriver
from selenium.common.exceptions import JavascriptException
from selenium.webdriver.common.by import By

Result = TypeVar("Result")
_PATIENCE_S = 240
_PLAYERS_PAUSE_S, _SAMPLE_S = 0.5, 0.005
_DRAWN = '.stApp[data-test-script-state="notRunning"] .ts-part-shell'
# From the next event of this kind until the selector's presence is as wanted, and painted.
_STOPWATCH = """const [event, selector, present] = arguments;
window.stopwatch = new Promise((resolve) => {
    const watch = ({ timeStamp }) => new MutationObserver((_, observer) => {
        if (Boolean(document.querySelector(selector)) !== present) return;
        observer.disconnect();
        requestAnimationFrame(() => resolve(performance.now() - timeStamp));
    }).observe(document.body, { childList: true, subtree: true });
    document.addEventListener(event, watch, { capture: true, once: true });
})"""
# Taps Pass once the first screen has made way for the page, and waits for the turn to change.
_TAP_AT_ONCE = """window.stopwatch = new Promise((resolve) => {
    let tapped;
    new MutationObserver((_, observer) => {
        const button = document.querySelector('[data-tap="pass"]');
        if (!button || document.querySelector(".ts-cover")) return;
        if (!tapped) [tapped] = [button.dataset.revision, button.click()];
        if (tapped === button.dataset.revision) return;
        observer.disconnect();
        requestAnimationFrame(() => resolve(performance.now()));
    }).observe(document, { childList: true, subtree: true });
})"""
# As the browser's Back button goes to a screen.
_SHOW = """const [address] = arguments, began = performance.now();
return new Promise((resolve) => {
    document.addEventListener("tilesight:part", ({ detail }) => detail.part === "shell"
        && requestAnimationFrame(() => resolve(performance.now() - began)));
    history.pushState(null, "", `?${new URLSearchParams(address)}`);
    dispatchEvent(new PopStateEvent("popstate"));
})"""
# With no picture, it sends back what the same address gave.
_REQUEST = """const [method, address, picture] = arguments;
const bytes = picture ? Uint8Array.from(atob(picture), (byte) => byte.charCodeAt(0)) : window[address];
const began = performance.now();
return fetch(address, { method, body: method === "GET" ? undefined : bytes }).then(async (answer) => {
    window[address] = await answer.blob();
    return [answer.status, performance.now() - began];
})"""
# In the format that docs/developers/phone-host.md describes.
KEEP_GAMES = """async (address) => {
    const bytes = new Uint8Array(await (await fetch(address)).arrayBuffer());
    const opening = indexedDB.open("tilesight-games", 1);
    opening.onupgradeneeded = ({ target: { result } }) => {
        const tree = [{ path: "/games.sqlite", id: 1, size: bytes.length, mtime: Date.now() }];
        result.createObjectStore("folder").put(tree, "tree");
        const blocks = result.createObjectStore("blocks", { keyPath: ["file", "number"] });
        for (let number = 0; number * 32768 < bytes.length; number++) {
            const block = new Uint8Array(32768);
            block.set(bytes.subarray(number * 32768, (number + 1) * 32768));
            blocks.put({ file: 1, number, bytes: block.buffer });
        }
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
}"""


@contextmanager
def open_tab(profile: Path) -> Iterator["Tab"]:
    options = webdriver.ChromeOptions()
    options.binary_location = os.environ.get("TILESIGHT_CHROMIUM") or shutil.which("chromium") or ""
    for flag in (
        "--headless",
        "--no-sandbox",
        "--no-proxy-server",
        "--disable-gpu",
        f"--user-data-dir={profile}",
    ):
        options.add_argument(flag)
    options.add_experimental_option("prefs", {"intl.accept_languages": "en-GB"})
    options.add_experimental_option(
        "mobileEmulation", {"deviceMetrics": {"width": 360, "height": 740, "pixelRatio": 1}}
    )
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        driver.set_script_timeout(_PATIENCE_S)
        yield Tab(driver, profile)


def _own_megabytes(process: Path) -> float:
    resident, shared = map(int, (process / "statm").read_text().split()[1:3])
    return (resident - shared) * os.sysconf("SC_PAGE_SIZE") / 1e6


class Tab:
    def __init__(self, driver: webdriver.Chrome, profile: Path) -> None:
        self.driver, self._profile = driver, profile

    def wait_for(self, selector: str) -> None:
        deadline = time.monotonic() + _PATIENCE_S
        while time.monotonic() < deadline:
            with suppress(JavascriptException):  # the app reloads once while it installs
                if self.driver.find_elements(By.CSS_SELECTOR, selector):
                    return
            time.sleep(0.25)
        raise TimeoutError(selector)

    def open(self, url: str) -> None:
        self.driver.get(url)
        self.wait_for("html[data-ready]")

    def open_served(self, url: str) -> None:
        self.driver.get(url)
        self._rest()

    def keep(self, page: str, database: str) -> None:
        """Before the app's first start, give it the games at that address."""
        self.driver.get(page)
        self.driver.execute_script(f"return ({KEEP_GAMES})(arguments[0])", database)

    def show(self, **address: str) -> float:
        """Seconds until that screen is drawn."""
        took = float(self.driver.execute_script(_SHOW, address)) / 1000
        self.wait_for(_DRAWN)
        return took

    def request(self, method: str, address: str, picture: str | None) -> tuple[int, float]:
        """The status, and the seconds until the whole answer is there. `picture` is in base 64."""
        status, took = self.driver.execute_script(_REQUEST, method, address, picture)
        return status, took / 1000

    def start_and_tap(self, url: str) -> tuple[float, float]:
        """Seconds until a tap, made as soon as the page shows, is answered, and until all is ready."""
        self.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": _TAP_AT_ONCE})
        self.driver.get(url)
        answered = self.driver.execute_script("return window.stopwatch")
        self.wait_for("html[data-ready]")
        ready = self.driver.execute_script("return performance.getEntriesByName('ready')[0].startTime")
        return answered / 1000, ready / 1000

    def start_game(self, url: str) -> None:
        self.open(f"{url}?view=new")
        self._click('[data-tap="start"]')
        self.wait_for(".ts-camera")
        self._rest()

    def propose(self, photo: Path) -> float:
        """Seconds from choosing the photo to its proposal on the screen."""
        self.driver.execute_script(_STOPWATCH, "change", ".ts-move-score", True)
        self._choose("#ts-gallery", photo)
        return self._stop()

    def commit(self) -> float:
        self.driver.execute_script(_STOPWATCH, "click", ".ts-move-score", False)
        self._click('[data-tap="commit"]')
        return self._stop()

    def megabytes(self) -> float:
        """Of the tab's process with its workers: what is resident and not shared."""
        return max(map(_own_megabytes, self._renderers()))

    def with_most_megabytes(self, work: Callable[[], Result]) -> tuple[Result, float]:
        """The same at its highest while that is done."""
        process, most = max(self._renderers(), key=_own_megabytes), 0.0
        with ThreadPoolExecutor() as pool:
            working = pool.submit(work)
            while not wait([working], _SAMPLE_S).done:
                most = max(most, _own_megabytes(process))
        return working.result(), most

    def processor_seconds(self) -> float:
        states = ((process / "stat").read_text().rpartition(")")[2].split() for process in self._renderers())
        return sum(int(state[11]) + int(state[12]) for state in states) / os.sysconf("SC_CLK_TCK")

    def _choose(self, selector: str, file: Path) -> None:
        self.wait_for(selector)
        self.driver.find_element(By.CSS_SELECTOR, selector).send_keys(str(file))

    def _click(self, selector: str) -> None:
        self.wait_for(selector)
        self.driver.execute_script("document.querySelector(arguments[0]).click()", selector)

    def _stop(self) -> float:
        seconds = float(self.driver.execute_script("return window.stopwatch")) / 1000
        self._rest()
        return seconds

    def _rest(self) -> None:
        self.wait_for(_DRAWN)
        time.sleep(_PLAYERS_PAUSE_S)

    def _renderers(self) -> Iterator[Path]:
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError, ValueError):
                command = (process / "cmdline").read_text()
                if "--type=renderer" in command and f"{self._profile}" in command:
                    yield process
