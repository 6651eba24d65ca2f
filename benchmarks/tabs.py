"""A Chromium tab at a phone's size, timed by its own clock. Memory and processor time need Linux.

Through Selenium: Playwright has the browser keep a copy of every response, which would count as our memory.
"""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import JavascriptException
from selenium.webdriver.common.by import By

_PATIENCE_S = 240
_PLAYERS_PAUSE_S = 0.5
_GO_AHEAD = '[data-tap="displace"]'  # the question whether a game under way may be put aside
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
    options.add_experimental_option("prefs", {"intl.accept_languages": "de-DE"})
    options.add_experimental_option(
        "mobileEmulation", {"deviceMetrics": {"width": 360, "height": 740, "pixelRatio": 1}}
    )
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        driver.set_script_timeout(_PATIENCE_S)
        yield Tab(driver, profile)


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

    def marks(self, url: str) -> dict[str, float]:
        """Open a page, and give the seconds to each of its marks once it is ready."""
        self.driver.get(url)
        self.wait_for("html[data-ready]")
        script = "return performance.getEntriesByType('mark').map((mark) => [mark.name, mark.startTime])"
        return {name: milliseconds / 1000 for name, milliseconds in self.driver.execute_script(script)}

    def start_game(self, url: str) -> None:
        self.driver.get(f"{url}?view=new")
        self.wait_for(_DRAWN)
        self._click('[data-tap="start"]')
        self.wait_for(f".ts-camera, {_GO_AHEAD}")
        if self.driver.find_elements(By.CSS_SELECTOR, _GO_AHEAD):
            self._click(_GO_AHEAD)
            self.wait_for(".ts-camera")
        self._rest()

    def restore(self, url: str, backup: Path) -> None:
        self.driver.get(f"{url}?view=settings")
        self._choose("#ts-backup", backup)
        self.wait_for('[data-testid="stToast"]')

    def propose(self, photo: Path) -> float:
        """Seconds from choosing the photo to its proposal on the screen."""
        self.driver.execute_script(_STOPWATCH, "change", ".ts-move-score", True)
        self._choose("#ts-gallery", photo)
        return self._stop()

    def commit(self) -> float:
        self.driver.execute_script(_STOPWATCH, "click", ".ts-move-score", False)
        self._click('[data-tap="commit"]')
        return self._stop()

    def megabytes(self) -> tuple[float, float]:
        """Of the tab's process with its workers: all that is resident, and the part that is its own."""
        sizes = (
            [int(pages) for pages in (process / "statm").read_text().split()] for process in self._renderers()
        )
        resident, shared = max(size[1:3] for size in sizes)
        page = os.sysconf("SC_PAGE_SIZE") / 1e6
        return resident * page, (resident - shared) * page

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
