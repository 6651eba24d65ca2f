"""“Keep my racks” on the screen of a turn. A scan stays in its owner's tab until they have checked it."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from engine import Game
from engine.tiles import Rack
from tilesight.page.context import Page
from tilesight.page.kit import controls
from tilesight.page.review import rack_editor
from tilesight.store.racks import KeptRacks, Slot
from tilesight.table.rack_entry import Entered, Entry

_SCAN = "rack-scan"


@dataclass(frozen=True)
class Scan:
    game_id: str
    slot: Slot
    entry: Entry


def offer(page: Page, game: Game) -> None:
    """For the player on turn, if they keep their racks. `game` includes a move that waits."""
    # Who plays alone is asked by `solo`, behind the commit.
    if len(game.players) > 1:
        person = page.site.store.people.of_game(page.table.id).get(game.on_turn)
        if person and person.keeps_racks:
            ask(page, game)
        else:
            hide()


def ask(page: Page, game: Game, stayed: Rack = ()) -> None:
    """The camera, and the way to tap the rack in, beginning with the tiles that `stayed`."""
    if st.session_state.pop(f"{_SCAN}-arrived", False):
        page.go("own_rack")
    hide()
    player = game.on_turn
    if game.finished or game.went_out is not None:
        return
    slot = Slot.at(game, player, len(game.events))

    def arrive(entry: Entry) -> None:
        show_to_owner(Scan(page.table.id, slot, entry))
        st.session_state[f"{_SCAN}-arrived"] = True

    kept = KeptRacks(page.site.store, page.table.id).has_next(game, player)
    label = page.t("own_rack.again" if kept else "own_rack.scan", name=game.players[player])
    with st.container(horizontal=True, gap="xsmall", key="rack-ways"):
        rack_editor.camera_button(page, player, label, arrive)
        tap_in = partial(arrive, tuple(map(Entered, stayed)))
        controls.button(page, "tap-rack", page.t("own_rack.tap_in"), tap_in, about=str(player), narrow=True)


def show_to_owner(scan: Scan) -> None:
    st.session_state[_SCAN] = scan


def being_checked(page: Page) -> Scan | None:
    scan: Scan | None = st.session_state.get(_SCAN)
    return scan if scan and scan.game_id == page.table.id else None


def hide() -> None:
    """Forget a scan that was left unchecked, so that no way back shows it to the next person."""
    st.session_state.pop(_SCAN, None)
