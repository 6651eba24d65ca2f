"""A phone or a laptop with the page open, used as a player would use it."""

import re
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.sync_api import expect

from tilesight.i18n import catalogue
from tilesight.page.views import VIEWS
from tilesight.rights import Role

# Under a name, unlike under localhost, the browser withholds what it withholds from a phone on plain HTTP.
LAPTOP_NAME = "laptop.test"
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PATIENCE_MS = 60_000
FLAGS = (
    f"--host-resolver-rules=MAP {LAPTOP_NAME} 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND, "
    "EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
# With `asleep` set, the browser believes its socket open while nothing gets through, as after sleep.
SLEEPY_SOCKET = """const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (message) {
        if (!window.asleep) send.call(this, message);
        window.socket = this;
    };"""
BUSY_MARKER = Path(__file__).with_name("busy.js").read_text(encoding="utf-8")

expect.set_options(timeout=PATIENCE_MS)


def launch(playwright, chromium, *flags):
    return playwright.chromium.launch(executable_path=chromium, args=[*FLAGS, *flags])


class Device:
    def __init__(
        self,
        browser,
        server,
        *,
        role=Role.HOST,
        at=0,
        laptop=False,
        locale="en-GB",
        dark=False,
        script=None,
        **query,
    ):
        """Scans the link for `role` at the table `at`; `query` is the rest of the address."""
        self.server, self.faults = server, []
        host = "localhost" if laptop or not server.phone else LAPTOP_NAME
        self.origin = f"{'https' if server.https else 'http'}://{host}:{server.port}"
        self.origins = [self.origin]
        self.context = browser.new_context(
            **(LAPTOP if laptop else PHONE),
            locale=locale,
            color_scheme="dark" if dark else "light",
            ignore_https_errors=server.https,
        )
        self._watch(script)
        self.page = self.context.new_page()
        self.open(**query, **({"key": server.key(role, at)} if server.phone else {}))

    def _watch(self, script):
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("request", self._note_request)
        self.context.on("weberror", lambda fault: self.faults.append(str(fault.error)))
        self.context.add_init_script(BUSY_MARKER + (script or ""))

    def _note_request(self, request):
        if not request.url.removeprefix("blob:").startswith((*self.origins, "data:")):
            self.faults.append(f"the page contacted {request.url}")

    def open(self, **query):
        self.page.goto(f"{self.origin}/?{urlencode(query)}")
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def settle(self):
        """Wait until every tap is answered and the page is drawn to its end."""
        drawn = 'html:not([data-busy]) .stApp[data-test-script-state="notRunning"] .ts-part-shell'
        self.page.wait_for_selector(drawn, state="attached")

    def _await_answer(self):
        self.page.wait_for_selector("html:not([data-busy])", state="attached")

    @property
    def game_id(self):
        return parse_qs(urlsplit(self.page.url).query)["game"][0]

    def button(self, label):
        """The visible button with this text, whatever its icon."""
        name = re.compile(rf"^(\w+ )?(icon )?{re.escape(label)}$")
        return self.page.get_by_role("button", name=name).locator("visible=true")

    def tap(self, label):
        """Also a button inside a closed fold, which is opened first."""
        self.settle()
        button = self.button(label)
        inside = self.page.locator("button", has_text=re.compile(rf"{re.escape(label)}$"))
        unfilled = self.page.locator(".st-key-fold-more details:not([open])")
        fold = self.page.locator("details:not([open])", has=inside).or_(unfilled).locator("> summary:visible")
        button.or_(fold).first.wait_for()
        if not button.count():
            fold.first.click()
            self.settle()
        button.click()
        self._await_answer()

    def open_menu(self):
        self.settle()
        self.page.locator(".st-key-menu button:visible").click()

    def menu(self, label):
        """Go to the screen of this name, also if it is one tap beyond its family's entry."""
        texts = catalogue(self.page.evaluate("document.documentElement.lang") or "en")
        views = [name for name in VIEWS if texts.get(f"nav.{name}") == label]
        self.menu_view(views[0] if views else "settings", then=None if views else label)

    def menu_view(self, view, then=None):
        family = [name for name, each in VIEWS.items() if each.family == VIEWS[view].family]
        self.open_menu()
        entry = self.page.locator(", ".join(f'[role=menuitem][data-view="{name}"]' for name in family))
        first = entry.get_attribute("data-view")
        entry.click()
        self._await_answer()
        if first != view:
            self.settle()
            self.page.locator(f'[data-tap="menu-{view}"]').click()
            self._await_answer()
        if then:  # a host's own screen
            self.tap(then)

    def name_players(self, *names):
        """On the start screen."""
        field = self.page.locator(".st-key-start-name input")
        for name in names:
            self.settle()
            field.fill(name)
            field.press("Enter")
            expect(self.page.locator('[aria-pressed="true"]', has_text=name)).to_be_visible()

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def sees_totals(self, *totals):
        expect(self.page.locator(".ts-total:not(.ts-bag) b")).to_have_text([str(total) for total in totals])

    def sees_move(self, word, score):
        expect(self.page.locator(".ts-move-word").last).to_have_text(word)
        expect(self.page.locator(".ts-move-score").last).to_have_text(str(score))

    def square(self, name):
        return self.page.locator(f'.ts-board [data-square="{name}"]')

    def pick(self, letter):
        self.page.locator(".ts-letters").get_by_role("button", name=letter, exact=True).click()
        self._await_answer()

    def lay(self, square, letters, *, down=False):
        """Lay tiles on the editor's board by tapping; a small letter is a blank."""
        self.page.wait_for_selector(".ts-part-editor")
        # The board of the screen before may linger for a moment.
        self.page.locator(f'.ts-part-editor [data-square="{square}"]').click()
        if down:
            self.page.locator(".ts-picker footer button").nth(1).click()
        for letter in letters:
            if letter.islower():
                self.page.locator(".ts-picker [aria-pressed]").click()
            self.pick(letter.upper())
        if self.page.locator(".ts-done").count():
            self.page.locator(".ts-done").click()

    def send_photo(self, file):
        """As the phone's camera app hands a photo to the page."""
        self.page.wait_for_selector(".ts-camera")
        self.page.locator("#ts-camera").set_input_files(file)
