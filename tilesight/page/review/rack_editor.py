"""One player's rack, filled from a photo or by taps, and corrected tile by tile."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from engine.tiles import BLANK_SIGN
from tilesight.page.context import Page
from tilesight.page.kit import components, controls
from tilesight.page.kit.players import name_html
from tilesight.table import rack_entry
from tilesight.table.rack_entry import Entered, Entry

Keep = Callable[[Entry], None]
_CHOSEN = "rack-tile-chosen"


def camera_button(page: Page, player: int, label: str, keep: Keep, *, prominent: bool = False) -> None:
    """`keep` gets the tiles of the photo."""

    def receive(message: Mapping[str, Any]) -> None:
        st.session_state.pop(_CHOSEN, None)
        page.on_input(partial(keep, rack_entry.from_data(message["tiles"], page.game.rules.tiles)))()

    texts = page.t.section("camera") | page.t.section("rack_camera")
    data = {"url": f"{page.api_url}/rack", "label": label, "prominent": prominent, "texts": texts}
    components.part("review/rack", key=f"rack-camera-{player}", on_message=receive, player=player, **data)


def heading(page: Page, player: int, question: str) -> None:
    name = name_html(page.game.players[player], player)
    st.html(f'<div class="ts-heading" role="heading" aria-level="2">{name}<br>{escape(question)}</div>')


def show(page: Page, player: int, entry: Entry, keep: Keep) -> bool:
    """The rack. Returns whether a tile of it is open for correction, which then has the screen."""
    t, game = page.t, page.game
    chosen = st.session_state.get(_CHOSEN, {}).get((player, entry))

    def change(place: int, tiles: Iterable[Entered]) -> Callable[[], None]:
        return partial(keep, (*entry[:place], *tiles, *entry[place + 1 :]))

    with st.container(key=f"seat-{player}-rack"), controls.tile_row(f"rack-{player}"):
        for place, tile in enumerate(entry):
            choose = controls.remember(_CHOSEN, {} if place == chosen else {(player, entry): place})
            mark = "chosen" if place == chosen else "unsure" if tile.unsure else "plain"
            with st.container(key=f"rack-tile-{mark}-{place}", width="content"):
                act = choose if tile.likeliest else change(place, ())
                controls.tile_button(page, f"held-{player}-{place}-{tile.face}", tile.face, act)
        photographed = any(tile.likeliest for tile in entry)
        components.note(t("rack.correct" if photographed else "end.take_off" if entry else "end.tap_below"))

    if chosen is not None:
        _picker(page, entry[chosen], partial(change, chosen))
        return True
    if doubted := [tile.face for tile in entry if tile.unsure]:
        components.advice(t("rack.doubted", count=len(doubted), tiles=", ".join(doubted)))
    if len(entry) > game.rules.rack:
        components.advice(t("rack.too_many", rack=game.rules.rack))
    return False


def offer_tiles(page: Page, name: str, counts: Mapping[str, int], entry: Entry, keep: Keep) -> None:
    """Tiles to add. One that is taken leaves its gap, so that the next tap finds its own where it was."""
    full = len(entry) >= page.game.rules.rack
    with controls.tile_row(name):
        for face, count in counts.items():
            add = partial(keep, entry if full else (*entry, Entered(face)))
            controls.tile_button(page, f"{name}-{face}", face, add, count=count)


def every_face(page: Page) -> dict[str, int]:
    return dict.fromkeys((*page.game.rules.tiles.letters, BLANK_SIGN), 1)


def _picker(page: Page, tile: Entered, change: Callable[[Iterable[Entered]], Callable[[], None]]) -> None:
    def picking(tiles: Iterable[Entered]) -> Callable[[], None]:
        def pick() -> None:
            st.session_state.pop(_CHOSEN, None)
            change(tiles)()

        return pick

    controls.text(page.t("rack.which"))
    others = tuple(face for face in every_face(page) if face not in tile.likeliest)
    for name, faces in (("likely", tile.likeliest), ("other", others)):
        with controls.tile_row(name):
            for face in faces:
                controls.tile_button(
                    page, f"pick-{face}", face, picking([Entered(face, False, tile.likeliest)])
                )
    controls.button(page, "remove-tile", page.t("rack.remove"), picking(()), icon="backspace")
