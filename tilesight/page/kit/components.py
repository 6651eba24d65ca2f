"""The parts that the browser draws: the board, the tile editor and each feature's other scripts."""

from collections import ChainMap
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from engine import Board, Square, Tile, TileSet
from engine.board import COLUMNS, SIZE
from tilesight.page.context import Page

SQUARES = [Square(row, col) for row in range(SIZE) for col in range(SIZE)]
PREMIUMS = "".join(square.premium.value for square in SQUARES)

# Only a loader: the parts are ordinary modules, served by our own route, that can share code and state.
# It has no top-level await, which WebKit fails on when a module is imported twice at once.
_LOADER = """let parts;
const loading = import(new URL("assets/kit/index.js", location.href)).then((module) => (parts = module));
export default (args) => void (parts ? parts.default(args) : loading.then(() => parts.default(args)));"""
_component = st.components.v2.component("tilesight", js=_LOADER, isolate_styles=False)
_LISTENERS = "part-listeners"
_RUNS_HEARD = 3  # a tap takes two runs, and a message from the screen before it may still be on its way


def begin() -> None:
    """Before a screen is drawn. Streamlit would keep each part's listener for ever, and its photo with it."""
    earlier = st.session_state.get(_LISTENERS, ChainMap()).maps
    st.session_state[_LISTENERS] = ChainMap({}, *earlier[: _RUNS_HEARD - 1])


def part(name: str, *, key: str, on_message: Callable[[Any], None] | None = None, **data: object) -> Any:
    """Mount the script `name`, as in "turn/editor", and return the message that it has just sent, if any.

    `on_message` gets that message before anything is drawn.
    """
    st.session_state[_LISTENERS][key] = on_message
    # In a list, since Streamlit searches a dictionary's values for data frames, which is slow.
    folder, _, script = name.rpartition("/")
    named = {"folder": folder, "part": script, **data}
    return _component(key=key, data=[named], on_message_change=partial(_deliver, key)).get("message")


def _deliver(key: str) -> None:
    # A part that is no longer drawn, as after a renewed secret, can still send its last word.
    listener = st.session_state[_LISTENERS].get(key)
    if listener and (message := st.session_state.get(key, {}).get("message")):
        listener(message)


def board(
    page: Page,
    tiles: Mapping[Square, Tile],
    *,
    key: str,
    marked: Collection[Square] = (),
    seat: int | None = None,
) -> None:
    """Draw a position of the open game; `marked` tiles stand out as new, in the colour of `seat`."""
    part("kit/board", key=key, **board_data(page, tiles), marked=indexes(marked), seat=seat)


def live_board(page: Page) -> None:
    """The open game's board, with the last play in its player's colour while it can be challenged."""
    game = page.game
    play = game.open_play
    laid = set(play.board).difference(play.before.board) if play else set()
    board(page, game.board, key="board", marked=laid, seat=play.player if play else None)


def board_data(page: Page, tiles: Mapping[Square, Tile]) -> dict[str, Any]:
    rules = page.game.rules
    letters, numbers = list(COLUMNS), [str(number + 1) for number in range(SIZE)]
    return {
        "tiles": tiles_data(tiles, rules.tiles),
        "premiums": PREMIUMS,
        "rows": letters if rules.lettered_rows else numbers,
        "columns": numbers if rules.lettered_rows else letters,
        "texts": page.t.section("editor"),
    }


def tiles_data(tiles: Mapping[Square, Tile], tile_set: TileSet) -> dict[str, object]:
    return {
        str(index(square)): {"letter": tile.letter, "blank": tile.blank, "value": tile_set.value(tile.face)}
        for square, tile in Board(tiles).items()
    }


def index(square: Square) -> int:
    return square.row * SIZE + square.col


def indexes(squares: Iterable[Square]) -> list[int]:
    return sorted(map(index, squares))


def tiles_html(tiles: Iterable[Tile], tile_set: TileSet) -> str:
    """A row of drawn tiles, for `st.html`."""

    def draw(tile: Tile) -> str:
        style = "ts-tile" + " ts-blank" * tile.blank + " ts-digraph" * (len(tile.letter) > 1)
        value = "" if tile.blank else f"<sub>{tile_set.value(tile.letter)}</sub>"
        return f'<span><span class="{style}"><b>{escape(tile.letter or "?")}</b>{value}</span></span>'

    return f'<div class="ts-word" translate="no">{"".join(map(draw, tiles))}</div>'


def photo_url(page: Page, photo_id: str, *, straight: bool = False) -> str:
    """Where one of the open game's photos is seen."""
    # Which way is up can depend on the game, so the browser's copy holds for one revision only.
    return f"{page.api_url}/photos/{photo_id}" + f"?straight={page.revision}" * straight


def switch(label: str, name: str, *, default: bool = False) -> None:
    """A toggle whose value stays in the session under `name`, also on screens that do not show it."""
    key = f"{name}-switch"

    def keep() -> None:
        st.session_state[name] = st.session_state[key]

    st.toggle(label, value=st.session_state.get(name, default), key=key, on_change=keep)


def download_link(label: str, url: str, *, main: bool = False) -> None:
    """For a file made on demand. Streamlit's own would be swept away by any device's next two polls."""
    look = "ts-button ts-wide" + " ts-primary" * main
    st.html(f'<a class="{look}" href="{url}" download>{icon_html("download")}{escape(label)}</a>')


def icon_html(name: str) -> str:
    return f'<span class="ts-icon" aria-hidden="true" translate="no">{name}</span>'


def heading(text: str) -> None:
    st.html(f'<div class="ts-heading" role="heading" aria-level="2">{escape(text)}</div>')


def note(text: str) -> None:
    st.html(f'<p class="ts-note">{escape(text)}</p>')


def advice(*texts: str) -> None:
    if texts:
        st.html(f'<div class="ts-advice" role="status">{"".join(f"<p>{escape(t)}</p>" for t in texts)}</div>')
