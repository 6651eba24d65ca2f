"""Fields about people and days that several screens share."""

from datetime import date

import streamlit as st

from tilesight.page.context import Page, markdown_safe
from tilesight.page.kit import components
from tilesight.people import Person
from tilesight.store import HOME_PLACE


def may_manage(page: Page) -> bool:
    """Everyone's people and seasons are changed from the main table, not from one of a club's."""
    return page.grant.may_change(HOME_PLACE)


def head_start(page: Page, person: Person, label: str) -> None:
    """It is kept as soon as it is entered."""
    key = f"head-start-{person.id}"
    st.session_state[key] = person.head_start

    def keep() -> None:
        page.site.store.people.set_head_start(person.id, st.session_state[key] or 0)

    st.number_input(markdown_safe(label), value=None, step=10, key=key, on_change=page.on_input(keep))


def day(label: str, usual: date | None, *, key: str) -> str:
    """As `2026-12-24`, or empty; see `periods.checked_day`."""
    slot = f"{key}-day"
    text = st.session_state.get(slot, usual.isoformat() if usual else "")

    def keep(message: dict[str, str]) -> None:
        st.session_state[slot] = message["day"]

    components.part("kit/day", key=key, on_message=keep, label=label, day=text)
    return str(text)
