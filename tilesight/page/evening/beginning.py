"""Beginning an evening, afresh or from TSH's file, and the list of earlier ones."""

from functools import partial

import streamlit as st

from engine import TileSet
from engine.tournament import tsh
from tilesight.club.evening import Evening
from tilesight.club.importing import Import
from tilesight.club.keeping import Organiser
from tilesight.club.results import Progress
from tilesight.page.context import Page
from tilesight.page.evening import rules
from tilesight.page.evening.desk import tables
from tilesight.page.kit import components, controls
from tilesight.store.evenings import Evenings

_LISTED_AT_FIRST = 10


def show(page: Page) -> None:
    t, store = page.t, page.site.store
    components.heading(t("nav.evening"))
    latest = Progress.latest(store)
    if latest and latest.evening.is_under_way:
        controls.link(page, "go-on", t("evening.go_on"), "evening", look="main")
    else:
        controls.text(t("evening.about"))
        fresh = latest.evening.next_time() if latest else Evening(*rules.usual(page, t.language))

        def begin() -> None:
            Organiser.begin(store, page.grant, fresh)
            page.go("evening")

        top = st.container()
        with controls.advanced(page):
            has_file = _import(page, fresh)
        with top:
            look: controls.Look = "plain" if has_file else "main"
            controls.button(page, "begin", t("evening.begin"), begin, look=look, icon="play_arrow")
    _earlier(page)


def _import(page: Page, fresh: Evening) -> bool:
    t, store = page.t, page.site.store
    if (file := st.file_uploader(t("evening.import"), max_upload_size=1, key="event-file")) is None:
        return False
    with page.explaining():
        # English says least about the names.
        spoken = TileSet.for_language(t.language) if t.language != "en" else fresh.rules.tiles
        read = tsh.loads(file.getvalue(), spoken)
        found = Import(read.tournament)
        count, rounds = len(found.names), len(found.tournament.rounds)
        controls.text(t("evening.import_found", players=count, rounds=rounds))
        components.advice(*map(page.explain, read.warnings))
        components.advice(*(t("evening.renamed_here", name=old, new=new) for old, new in found.renamed))

        def take() -> None:
            people = [store.people.add(name, guest=True) for name in found.names]
            Organiser.begin(store, page.grant, found.evening(fresh, partial(tables, page)), people)
            page.go("evening")

        controls.button(page, "import", t("evening.import_now"), take, look="main")
    return True


def _earlier(page: Page) -> None:
    t, limit = page.t, st.session_state.get("evenings-listed", _LISTED_AT_FIRST)
    entries = Evenings(page.site.store).listed(limit=limit + 1)
    with st.container(key="lines"):
        for entry in entries[:limit]:
            label = t("evening.of", moment=t.moment(entry.started))
            controls.link(page, f"evening-{entry.id}", label, "evening", look="line", evening=entry.id)
    if len(entries) > limit:
        more = controls.remember("evenings-listed", 3 * limit)
        controls.button(page, "more-evenings", t("evening.more"), more, look="quiet")
