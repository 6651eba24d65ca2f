"""What was entered on a screen, kept at the table so that it outlives a reload."""

from typing import Any, TypeVar

import streamlit as st

from tilesight.page.context import Page

Value = TypeVar("Value")


class Entries:
    """One device's form. Those `about` something else are forgotten. Values are plain data for JSON."""

    def __init__(self, page: Page, name: str, about: str) -> None:
        self._page, self._name, self._about = page, f"{name}-{page.device}", about
        saved = page.table.desk.form(self._name)
        kept = saved["entries"] if saved and saved["about"] == about else {}
        self.key = f"{name}-{page.table.id}-{about}-{st.session_state.get(f'{name}-visits', 0)}"
        """For the keys of its fields."""
        # Fields start from what was there when they were first drawn, since a new default would reset them.
        self._start: dict[str, Any] = st.session_state.setdefault(f"start-{self.key}", kept)
        self._now: dict[str, object] = {}

    def start(self, field: str, default: Any) -> Any:
        return self._start.get(field, default)

    def put(self, field: str, value: Value) -> Value:
        self._now[field] = value
        return value

    def keep(self) -> None:
        self._page.seat.keep_form(self._name, {"about": self._about, "entries": self._now})

    @staticmethod
    def forget(page: Page, name: str) -> None:
        st.session_state[f"{name}-visits"] = st.session_state.get(f"{name}-visits", 0) + 1
        page.seat.keep_form(f"{name}-{page.device}", None)
