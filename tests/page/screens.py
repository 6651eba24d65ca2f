"""The page without a browser: it draws every screen and answers every tap, but runs no script."""

import asyncio
import json
import re
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from html import unescape
from pathlib import Path
from types import MappingProxyType
from unittest.mock import patch
from urllib.parse import urlsplit

import streamlit as st
from starlette.routing import Router
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest

from tilesight.page import main
from tilesight.page.context import markdown_safe
from tilesight.page.kit import components
from tilesight.page.routes import ROUTES
from tilesight.rights import Role

_BUTTON = re.compile(r'<button ([^>]*data-tap="[^>]*)>(.*?)</button>', re.DOTALL)
_UNSPOKEN = re.compile(r'<style>.*?</style>|<span class="ts-icon".*?</span>', re.DOTALL)
_FIELDS = (
    "text_input",
    "text_area",
    "number_input",
    "date_input",
    "toggle",
    "checkbox",
    "selectbox",
    "button_group",
)
_TOTAL = re.compile(r'class="ts-total (?!ts-bag).*?<b>(-?\d+)</b>', re.DOTALL)


@dataclass(frozen=True)
class Button:
    name: str
    label: str
    look: str
    disabled: bool
    about: str
    game: str
    revision: int


@dataclass(frozen=True)
class Answer:
    status: int
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Screen:
    """One tab. `app` is its `AppTest`, and `folds` says which of a turn's folds it holds open."""

    folds = MappingProxyType({"more": True})

    def __init__(self, *, language="en", cookies=None, **address):
        self.language = language
        self.cookies = {"tilesight-device": uuid.uuid4().hex[:16], **(cookies or {})}
        self.open(**address)

    def open(self, **address):
        """Load an address, which forgets the session."""
        self.parts, self._listeners, self._message = {}, {}, None
        self.app = AppTest.from_file(Path(__file__).with_name("screens_script.py"), default_timeout=120)
        self.app._bidi_component_manager = BidiComponentManager()  # or it searches all packages
        self.app.session_state["draw"] = self._draw
        self.app.query_params.update({name: str(value) for name, value in address.items()})
        return self.run()

    def reload(self):
        return self.open(**self.address)

    def run(self):
        """Send what was entered, and draw the page anew."""
        self.app.run()
        assert not self.app.exception, "\n".join(
            [*self.app.exception[0].stack_trace, self.app.exception[0].message]
        )
        return self

    def _draw(self):
        message, self._message = self._message, None

        def part(*, key, data, on_message_change):
            self.parts[key], self._listeners[key] = data[0], on_message_change
            return {"message": message[1] if message and message[0] == key else None}

        context, cookies = type(st.context), {"tilesight-language": self.language, **self.cookies}
        with patch.object(components, "_component", part), patch.object(context, "cookies", cookies):
            if message:
                st.session_state[message[0]] = {"message": message[1]}
                self._listeners[message[0]]()
            self.parts = {}
            st.session_state.update({f"fold-{name}": opened for name, opened in self.folds.items()})
            main.show()

    def unfold(self, name):
        self.folds = {"more": False, name: True}
        return self.run()

    def send(self, key, message):
        """As the script of the part with this key does."""
        assert key in self.parts, f"no part {key!r} among {list(self.parts)}"
        self._message = key, message
        return self.run()

    @property
    def address(self):
        return {name: x[0] if isinstance(x, list) else x for name, x in self.app.query_params.items()}

    @property
    def html(self):
        return "\n".join(element.proto.body for element in self.app.main.get("html"))

    @property
    def text(self):
        """What is written on the screen, but for the labels of fields and the parts that scripts draw."""
        said = [
            each.value for kind in ("error", "warning", "markdown", "toast") for each in self.app.get(kind)
        ]
        return " ".join([_words(self.html), *map(_plain, said)])

    @property
    def totals(self):
        return tuple(map(int, _TOTAL.findall(self.html)))

    @property
    def buttons(self):
        return {button.name: button for button in (_button(*found) for found in _BUTTON.findall(self.html))}

    @property
    def main_button(self):
        """The one big button, if the screen has one."""
        found = [button for button in self.buttons.values() if button.look == "main"]
        assert len(found) <= 1, found
        return found[0] if found else None

    @property
    def menu_views(self):
        """All that the menu leads to, in one tap or two."""
        return [entry["view"] for family in self.parts["menu"]["families"] for entry in family]

    def tap(self, button, typed=None):
        """By its name or its label; or a `Button` of an earlier screen, as a late tap.

        `typed` is the text, by label, of fields that Streamlit has not heard of.
        """
        if isinstance(button, str):
            found = [each for each in self.buttons.values() if button in (each.name, each.label)]
            assert found, f"no {button!r} among {[(b.name, b.label) for b in self.buttons.values()]}"
            button = found[0]
        assert not button.disabled
        typed = {markdown_safe(label): [text] for label, text in (typed or {}).items()}
        return self.send("taps", [{"id": uuid.uuid4().hex, "typed": typed, **vars(button)}])

    def field(self, label):
        """The last field, switch or choice with this label."""
        fields = [field for kind in _FIELDS for field in self.app.get(kind)]
        found = [field for field in fields if _plain(field.label) == label]
        assert found, f"no {label!r} among {[field.label for field in fields]}"
        return found[-1]

    def fill(self, label, value):
        """Text, a number, or for a switch whether it is on."""
        self.field(label).set_value(value)
        return self.run()

    def choose(self, label, option):
        """The first option with this in its text."""
        field = self.field(label)
        found = [text for text in field.options if option in _plain(text)]
        assert found, f"no {option!r} among {field.options}"
        if field.type == "selectbox":
            field.select_index(field.options.index(found[0]))
        else:
            field.select(found[0])
        return self.run()

    def upload(self, name, content):
        self.app.file_uploader[0].set_value((name, content, "application/octet-stream"))
        return self.run()

    def lay(self, tiles):
        """Make these all the new tiles in the editor."""
        key, editor = next((key, part) for key, part in self.parts.items() if part["part"] == "editor")
        laid = {
            components.index(square): {"letter": t.letter, "blank": t.blank} for square, t in tiles.items()
        }
        return self.send(key, {"number": editor["received"] + 1, "laid": laid})

    def menu(self, view):
        families = [[entry["view"] for entry in family] for family in self.parts["menu"]["families"]]
        [first] = [family[0] for family in families if view in family]
        self.send("menu", {"view": first})
        return self if view == first else self.tap(f"menu-{view}")

    def send_photo(self, file, *, part="camera"):
        """As the camera button does. `file` is a path or bytes."""
        path, _, query = self.parts[part]["url"].partition("?")
        content = file if isinstance(file, bytes) else file.read_bytes()
        answer = self.request("PUT", f"{path}/{uuid.uuid4().hex}?{query}", content)
        self.run()
        return answer

    def request(self, method, url, body=b""):
        """Call one of our routes with this device's cookies."""
        address, sent = urlsplit(url), []
        cookies = "; ".join(map("=".join, {"tilesight-language": self.language, **self.cookies}.items()))
        scope = {
            "type": "http",
            "asgi": {"spec_version": "2.4"},
            "method": method,
            "path": "/" + address.path.lstrip("/"),
            "query_string": address.query.encode(),
            "headers": [(b"cookie", cookies.encode()), (b"content-length", b"%d" % len(body))],
        }

        async def receive():
            return {"type": "http.request", "body": body}

        async def send(message):
            sent.append(message)

        # On a thread, as Playwright leaves a loop running in this one.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, Router(ROUTES)(scope, receive, send)).result()
        return Answer(sent[0]["status"], b"".join(message.get("body", b"") for message in sent))


def cookies(computer, role=Role.HOST, at=0):
    """Of a device that has scanned the link for `role` at the place `at`."""
    return {role.cookie: computer.keys.key(role, at)}


def _plain(markdown):
    return re.sub(r"\\(.)", r"\1", markdown).replace("\N{WORD JOINER}", "")


def _words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", _UNSPOKEN.sub("", html))).split())


def _button(attributes, content):
    data = {name: unescape(value) for name, value in re.findall(r'data-(\w+)="([^"]*)"', attributes)}
    look, disabled = re.search(r"ts-look-(\w+)", attributes)[1], attributes.endswith(" disabled")
    return Button(
        data["tap"], _words(content), look, disabled, data["about"], data["game"], int(data["revision"])
    )
