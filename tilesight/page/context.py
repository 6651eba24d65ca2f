"""What every screen is given: the language, the device's rights, the game, and ways to change it."""

import re
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NoReturn
from urllib.parse import urlencode

import streamlit as st

from engine import Game, Square, TilesightError
from tilesight.errors import TableError
from tilesight.i18n import Coded, Translator
from tilesight.rights import Grant
from tilesight.site import Site
from tilesight.store import Kind, Revision
from tilesight.table import Seat, Shown, Step, Table
from tilesight.table.change import Edit

DEVICE_COOKIE = "tilesight-device"
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds addresses, emoji and icons even in escaped text; an invisible word joiner breaks them up.
_STILL_SPECIAL = re.compile(r"(:(?=\S)|@|www(?=\\\.))", re.IGNORECASE)


def markdown_safe(text: str) -> str:
    """Text for a place where Streamlit reads Markdown: labels, messages, headings."""
    escaped = _PUNCTUATION.sub(r"\\\g<0>", " ".join(text.split()))
    return _STILL_SPECIAL.sub("\\1\u2060", escaped)


def _show_error(text: str) -> None:
    st.error(markdown_safe(text), icon=":material/error:")


@dataclass(frozen=True)
class Offer:
    """What a button on the screen does."""

    act: Callable[[], object]
    only_navigates: bool = False


@dataclass
class Page:
    """One run of the page on one device."""

    t: Translator
    site: Site
    cookies: Mapping[str, str]
    place: int
    """The table that this device sits at."""
    opened: tuple[Table, Revision] | None = None
    """The game named in the address, and its state when this run began."""
    shown: Shown | None = None
    """The move on the verify screen, if that is what this run shows."""
    offers: dict[tuple[str, str], Offer] = field(default_factory=dict)
    """The buttons drawn so far, by their name and what they are about."""
    may_displace: str | None = None
    """The game under way that the user has agreed to put aside."""

    @cached_property
    def device(self) -> str:
        """Tells this browser's drafts from another's. It gives no rights."""
        if not self.site.shared:
            return ""
        return str(
            st.session_state.setdefault("device", self.cookies.get(DEVICE_COOKIE) or secrets.token_hex(8))
        )

    @cached_property
    def seat(self) -> Seat:
        """This device's seat at the open game."""
        return self.site.seat(self.table, self.cookies, self.device, self.t.language)

    @cached_property
    def current_id(self) -> str | None:
        """The latest game at this device's table, which need not be the open one."""
        return self.site.store.current_game(self.place)

    @cached_property
    def in_play(self) -> Table | None:
        """That game, if it is unfinished and can be read."""
        with suppress(TilesightError):
            table = self.site.table(self.current_id, self.cookies) if self.current_id else None
            return table if table and not table.game.finished else None
        return None

    @property
    def grant(self) -> Grant:
        return self.site.grant(self.cookies)

    @property
    def visible_place(self) -> int | None:
        """The only table whose games this device may list; `None` for all."""
        return None if self.grant.host else self.place

    @property
    def has_game(self) -> bool:
        return self.opened is not None

    @property
    def table(self) -> Table:
        return self._opened()[0]

    @property
    def game(self) -> Game:
        return self._opened()[1].game

    @property
    def revision(self) -> int:
        return self._opened()[1].number

    @property
    def api_url(self) -> str:
        """What the addresses of the open game's routes begin with."""
        return f"api/games/{self.table.id}"

    @property
    def upload_url(self) -> str:
        """Where outbox.js posts a photo that is taken while this is on the screen."""
        sender = urlencode({"revision": self.revision, "device": self.device})
        return f"{self.api_url}/photos?{sender}"

    def is_current(self, revision: int) -> bool:
        """Whether the game is still as it was at `revision`, but for its clock."""
        try:
            self.table.check(revision)
        except TableError:
            return False
        return True

    def change(self, edit: Edit) -> Step:
        """Store `edit(game)` as a step that can be undone, unless the game has moved on since this run."""
        return self.seat.edit(edit, revision=self.revision)

    def on_input(self, keep: Callable[[], object]) -> Callable[[], None]:
        """A callback that keeps what was entered in a field or a part, or has the page say why not."""

        def callback() -> None:
            try:
                if self.has_game:
                    self.seat.check()
                keep()
            except TilesightError as error:
                self.refuse(self.explain(error))

        return callback

    def refuse(self, text: str) -> None:
        """Say at the top of the next screen why nothing was done."""
        st.session_state["refusal"] = text

    def show_refusal(self) -> None:
        if text := st.session_state.pop("refusal", None):
            _show_error(text)
            st.session_state["refusals"] = st.session_state.get("refusals", 0) + 1

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Show a refusal in the device's language, in place of raising it."""
        try:
            yield
        except TilesightError as error:
            _show_error(self.explain(error))

    def explain(self, error: Coded) -> str:
        """An error in plain text, with squares named as this game's board names them."""
        return self.seat.explain(error) if self.has_game else self.t.error(error)

    def advise(self, advice: Coded) -> str:
        return self.seat.advise(advice) if self.has_game else self.t.advice(advice)

    def label(self, square: Square) -> str:
        return self.seat.label(square) if self.has_game else square.name

    def create_game(self, game: Game, *, kind: Kind = "played") -> str:
        """Store a new game at this device's place, and return its id."""
        return self.site.create_game(game, self.place, self.cookies, kind=kind, displacing=self.may_displace)

    def make_room(self, place: int) -> None:
        """Call first in a tap that gives a place another game. If one is under way, the user is asked."""
        self.site.make_room(place, self.cookies, displacing=self.may_displace)

    def delete_game(self, game_id: str) -> None:
        if not self.site.may_change(game_id, self.site.store.saved_game(game_id).place, self.cookies):
            raise TableError("not_allowed")
        self.site.delete_game(game_id)
        if st.query_params.get("game") == game_id:
            del st.query_params["game"]

    def go(self, view: str = "", **parameters: str | None) -> NoReturn:
        """Show another screen; with no view, the game's own. `game=id` opens another game."""
        address = {name: st.query_params.get(name) for name in ("game", "table")} | parameters
        st.query_params.from_dict({name: value for name, value in {**address, "view": view}.items() if value})
        st.rerun()

    def notify(self, text: str) -> None:
        """Show a short plain text for a moment, after the next rerun or `go`."""
        st.session_state.setdefault("notices", []).append(text)

    def _opened(self) -> tuple[Table, Revision]:
        if self.opened is None:
            raise TableError("no_such_game")
        return self.opened
