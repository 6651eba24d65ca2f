"""“Keep my racks”: who does, and the one moment at which a rack is on the screen during the game."""

from collections import Counter
from dataclasses import replace
from functools import partial

import streamlit as st

from tilesight.page.context import Page, markdown_safe
from tilesight.page.kit import components, controls
from tilesight.page.review import rack_editor, rack_scan
from tilesight.page.review.rack_scan import Scan
from tilesight.store.racks import KeptRacks
from tilesight.table import rack_entry
from tilesight.table.rack_entry import Entry


def choose(page: Page) -> None:
    t, people = page.t, page.site.store.people
    rack_scan.hide()
    components.heading(t("nav.keep_racks"))
    controls.text(t("own_rack.what"))
    seated = people.of_game(page.table.id)
    for player in filter(seated.__contains__, page.game.playing):
        person, key = seated[player], f"keeps-racks-{player}"
        st.session_state[key] = person.keeps_racks
        switch = page.on_input(partial(people.set_keeps_racks, person.id, not person.keeps_racks))
        st.toggle(markdown_safe(t("own_rack.switch", name=person.name)), key=key, on_change=switch)
    if not seated:
        components.advice(t("own_rack.nobody"))
    components.note(t("own_rack.secret"))
    controls.link(page, "to-game", t("lookup.to_game"), look="main")


def check(page: Page) -> None:
    t, game = page.t, page.game
    if (scan := rack_scan.being_checked(page)) is None:
        page.go()
    player, entry = scan.slot.player, scan.entry

    def keep(changed: Entry) -> None:
        rack_scan.show_to_owner(replace(scan, entry=changed))

    rack_editor.heading(page, player, t("own_rack.question"))
    if rack_editor.show(page, player, entry, keep):
        return
    faces, size = rack_entry.faces(entry), game.rack_sizes[player]
    left = Counter(game.unseen) - Counter(faces)
    photographed = any(tile.likeliest for tile in entry)
    if len(faces) < size:
        rack_editor.offer_tiles(page, "pool", {face: left[face] for face in game.unseen}, entry, keep)
        (components.advice if photographed else components.note)(t("own_rack.short", count=size - len(faces)))
    if gone := Counter(faces) - Counter(game.unseen):
        components.advice(t("rack.not_left", tiles=", ".join(gone)))
    label = t("own_rack.keep" if len(faces) == size and not gone else "own_rack.keep_anyway")
    unfit = not 0 < len(faces) <= game.rules.rack
    controls.button(page, "keep-rack", label, partial(_keep, page, scan), look="main", disabled=unfit)
    rack_editor.camera_button(page, player, t("rack.retake" if photographed else "rack.take"), keep)
    if len(game.players) > 1:
        components.note(t("own_rack.secret"))


def _keep(page: Page, scan: Scan) -> None:
    KeptRacks(page.site.store, page.table.id).keep(scan.slot, rack_entry.faces(scan.entry))
    rack_scan.hide()
    page.go()
