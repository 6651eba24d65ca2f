"""Fields about people and days that several screens share."""

from datetime import date

import streamlit as st

from tilesight.page.context import Page
from tilesight.page.kit import components, fields
from tilesight.people import Person
from tilesight.rights import Act


def may_manage(page: Page) -> bool:
    return page.grant.may(Act.MANAGE_PEOPLE)


def head_start(page: Page, person: Person, label: str) -> None:
    """It is kept as soon as it is entered."""
    if not may_manage(page):
        return
    key = f"head-start-{person.id}"
    st.session_state[key] = float(person.head_start)

    def keep() -> None:
        page.site.store.people.set_head_start(person.id, fields.entered(key) or 0)

    fields.number(page, label, None, key=key, on_change=page.on_input(keep))


def day(label: str, usual: date | None, *, key: str) -> str:
    """As `2026-12-24`, or empty; see `periods.checked_day`."""
    slot = f"{key}-day"
    text = st.session_state.get(slot, usual.isoformat() if usual else "")

    def keep(message: dict[str, str]) -> None:
        st.session_state[slot] = message["day"]

    components.part("kit/day", key=key, on_message=keep, label=label, day=text)
    return str(text)
