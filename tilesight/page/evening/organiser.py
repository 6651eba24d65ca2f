"""The organiser's screens. The address names the `evening`, unless it is the latest, and its `part`."""

import streamlit as st

from tilesight.club.evening import ClubError
from tilesight.club.keeping import Organiser
from tilesight.page.context import Page
from tilesight.page.evening import beginning, overview, results, rules, seating
from tilesight.page.evening.desk import Desk
from tilesight.store.evenings import Evenings

_PARTS = {
    "correct": results.correct,
    "here": seating.who_is_here,
    "rules": rules.show,
    "slip": results.slip,
    "swap": seating.swap,
}


def show(page: Page) -> None:
    part = st.query_params.get("part", "")
    desk = None
    with page.explaining():
        desk = _desk(page)
    if desk is None or part == "new":
        beginning.show(page)
    else:
        _PARTS.get(part, overview.show)(desk)


def news(page: Page) -> object:
    """What others can change about the screen. A form is not redrawn for each move in the room."""
    try:
        desk = _desk(page)
    except ClubError as error:
        return error.code
    return desk and (desk.now.revision if "part" in st.query_params else desk.now)


def _desk(page: Page) -> Desk | None:
    store = page.site.store
    for evening_id in st.query_params.get_all("evening") or [e.id for e in Evenings(store).listed(limit=1)]:
        organiser = Organiser(store, page.grant, evening_id)
        return Desk(page, organiser, organiser.now)
    return None
