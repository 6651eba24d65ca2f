"""A move that waits when the players turn to another screen: it counts, or they are asked."""

import streamlit as st

from tilesight.page.context import Page
from tilesight.table import Shown
from tilesight.table.unattended import counts_unasked

_SEEN = "move-seen"


def note_seen(page: Page, shown: Shown) -> None:
    st.session_state[_SEEN] = _mark(page, shown)


def settle(page: Page, *, ask: bool = True) -> None:
    """Call first on a screen that must not leave a move out.

    A sure move that this tab has just shown is committed. Any other is shown first, unless not to `ask`.
    """
    seat, seen = page.seat, st.session_state.pop(_SEEN, None)
    if (shown := seat.shown()) and seen == _mark(page, shown) and counts_unasked(shown):
        seat.commit(shown)
        st.rerun()
    if ask and page.table.waits(page.device):
        page.go(then=st.query_params.get("view"))


def go_on(page: Page) -> None:
    """On the game's screen: back to the one that asked, once nothing waits."""
    if (view := st.query_params.get("then")) and not page.table.waits(page.device):
        page.go(view)


def _mark(page: Page, shown: Shown) -> tuple[str, int, str]:
    """Not by the revision, which a pause of the clock moves on."""
    return page.table.id, len(shown.game.turns), shown.fingerprint
