"""What each of the organiser's screens is given."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn

import streamlit as st

from tilesight.club.evening import Board, Evening
from tilesight.club.keeping import Organiser, tables_for
from tilesight.club.results import Progress
from tilesight.page.context import Page
from tilesight.page.kit import controls


@dataclass(frozen=True)
class Desk:
    page: Page
    organiser: Organiser
    now: Progress

    @property
    def evening(self) -> Evening:
        return self.now.evening

    def link(
        self,
        name: str,
        label: str,
        part: str | None = None,
        *,
        look: controls.Look = "plain",
        icon: str = "",
        board: Board | None = None,
    ) -> None:
        """To a part of this evening, or to its overview."""
        evening, key = st.query_params.get("evening"), board.key if board else None
        controls.link(
            self.page, name, label, "evening", look=look, icon=icon, evening=evening, part=part, board=key
        )

    def back(self) -> NoReturn:
        self.page.go("evening", evening=st.query_params.get("evening"))

    def then_back(self, change: Callable[[Progress], Evening]) -> Callable[[], NoReturn]:
        """The act of a button that takes a step and returns to the overview."""

        def act() -> NoReturn:
            self.organiser.take(change)
            self.back()

        return act


def tables(page: Page, boards: int) -> list[str]:
    """Enough of the club's tables, where the host has any."""
    if not page.site.shared:
        return []
    return tables_for(page.site.store, boards, lambda number: page.t("evening.table", number=number))
