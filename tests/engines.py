"""Chromium, WebKit (Safari's engine) and Firefox behind one interface, through Selenium.

Playwright drives only its own builds of the last two, which no distribution ships.
"""

import os
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By

from tests.games import DEMO
from tests.page.devices import FLAGS
from tests.programs import find_chromium, program
from tests.serving import wait_until

# The page redraws itself at any moment, and the phone app reloads once while it installs.
REDRAWN = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.JavascriptException,
    exceptions.NoSuchElementException,
)
SHOWN_TEXTS = """return [...document.querySelectorAll(arguments[0])]
    .filter((element) => element.getClientRects().length).map((element) => element.textContent.trim())"""
BUTTON = """return [...document.querySelectorAll("button:enabled")].find((button) =>
    button.getClientRects().length && !button.closest('[data-stale="true"]') &&
    button.textContent.trim().endsWith(arguments[0]))"""


def _chromium(folder, _stack):
    options = webdriver.ChromeOptions()
    options.binary_location = find_chromium()
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium has no sandbox for root
    for flag in (*FLAGS, "--headless", f"--user-data-dir={folder}", *["--no-sandbox"] * as_root):
        options.add_argument(flag)
    options.add_experimental_option("prefs", {"intl.accept_languages": "en-GB"})
    return webdriver.Chrome(options, webdriver.ChromeService(program("ChromeDriver", "chromedriver")))


def _firefox(folder, _stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("Firefox", "firefox-esr", "firefox")
    for flag in ("--headless", "--profile", str(folder)):
        options.add_argument(flag)
    options.set_preference("intl.accept_languages", "en-GB")
    options.set_preference("network.proxy.type", 0)
    options.set_preference("network.dns.forceResolve", "127.0.0.1")  # its own services too stay at home
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver", "geckodriver")))


def _webkit(folder, stack):
    driver = program("WebKit's driver", "WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    browsers = Path("/usr").glob("lib/*/webkit2gtk-4.?/MiniBrowser")
    options.binary_location = program("WebKit's MiniBrowser", next(browsers, None))
    options.add_argument("--automation")
    environment = os.environ | {
        "DISPLAY": stack.enter_context(_virtual_screen()),
        "GDK_BACKEND": "x11",
        "LANGUAGE": "en_GB",
        "JSC_useSharedArrayBuffer": "1",  # Safari has it on; the phone app needs it
        "JSC_freeRetiredWasmCode": "0",  # a source of crashes in the engine: WebKit's bug 283009
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # without a graphics card it only costs time
        **{f"XDG_{kind}_HOME": str(folder) for kind in ("CACHE", "CONFIG", "DATA")},
    }
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=environment))


@contextmanager
def _virtual_screen():
    """WebKitGTK has no headless mode."""
    command = [program("Xvfb", "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


ENGINES = {"chromium": _chromium, "webkit": _webkit, "firefox": _firefox}


@contextmanager
def open_window(engine, folder):
    """A browser in English, which keeps its profile in `folder`."""
    folder.mkdir(exist_ok=True)
    with ExitStack() as stack:
        driver = stack.enter_context(ENGINES[engine](folder, stack))
        driver.set_window_size(500, 900)  # the narrowest that all three allow
        yield Window(engine, driver)


class Window:
    """The page, used as a player would use it. `driver` is Selenium's, for everything else."""

    def __init__(self, engine, driver):
        self.engine, self.driver = engine, driver

    def wait(self, condition, what):
        def attempt():
            with suppress(*REDRAWN):
                return condition()
            return None

        try:
            return wait_until(attempt, what)
        except AssertionError as error:
            error.add_note(f"{self.engine} shows: {self.driver.find_element(By.TAG_NAME, 'body').text}")
            raise

    def texts(self, selector):
        return self.driver.execute_script(SHOWN_TEXTS, selector)

    def open(self, url):
        self.driver.get(url)
        self.settle()

    def reload(self):
        """By script: Firefox's driver forces a reload past the service worker, as no phone's user can."""
        self.driver.execute_script("window.leaving = true; setTimeout(() => location.reload())")
        self.wait(lambda: self.driver.execute_script("return !window.leaving"), "the reload")
        self.settle()

    def settle(self):
        """Wait until the page is drawn to its end."""
        drawn = '.stApp[data-test-script-state="notRunning"] .ts-part-shell'
        self.wait(lambda: self.driver.find_elements(By.CSS_SELECTOR, drawn), "the page's drawing")

    def tap(self, label):
        def click():
            if button := self.driver.execute_script(BUTTON, label):
                self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", button)
                button.click()
            return button

        self.settle()
        self.wait(click, f"a tap on {label}")

    def send_photo(self, file):
        """As the phone's camera app hands a photo to the page."""
        self.wait(lambda: self.texts(".ts-camera"), "the camera button")
        self.driver.find_element(By.ID, "ts-camera").send_keys(str(file))

    def sees(self, text):
        self.wait(lambda: text in self.driver.find_element(By.TAG_NAME, "body").text, text)

    def sees_move(self, word, score):
        def shown():
            return self.texts(".ts-move-word")[-1:] + self.texts(".ts-move-score")[-1:]

        self.wait(lambda: shown() == [word, str(score)], f"{word} for {score}")

    def sees_totals(self, *totals):
        wanted = [str(total) for total in totals]
        self.wait(lambda: self.texts(".ts-total:not(.ts-bag) b") == wanted, f"the totals {wanted}")

    def sees_tiles(self, letters):
        """All that lie on the board, in reading order."""
        self.wait(lambda: "".join(self.texts(".ts-board .ts-tile b")) == letters, f"{letters} on the board")


def score_a_turn_and_reload(window, url):
    """What must work in every engine on both hosts. `url` leads to the start screen."""
    window.open(url)
    window.tap("Try the demonstration game")
    window.send_photo(DEMO.photos[0])
    window.sees_move("TILES", 10)
    window.tap("Commit")
    window.sees_totals(10, 0)
    window.reload()
    window.sees_totals(10, 0)
    window.sees_tiles("TILES")
