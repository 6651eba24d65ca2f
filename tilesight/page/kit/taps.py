"""The one way from a button to the game. `taps.js` posts each tap, with the revision on its screen.

It carries what was typed. The screen is drawn with that, the tap acts, and the page is drawn anew.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

import streamlit as st

from engine import TilesightError
from tilesight.page.context import Offer, Page
from tilesight.page.kit import components, fields
from tilesight.site import GameUnderWayError

_WAITING, _ANSWERED, _HELD = "taps-waiting", "taps-answered", "held-tap"
_ANSWERS_KEPT = 20  # more taps than anyone makes before the first is answered


@dataclass(frozen=True)
class HeldTap:
    """A tap that would put a game under way aside, and so waits for a yes."""

    game_id: str
    go_ahead: Callable[[], object]
    address: dict[str, str]


def listen() -> None:
    """Take in the taps that the browser has posted. It repeats each until it sees it answered."""
    answered = st.session_state.setdefault(_ANSWERED, [])

    def receive(taps: list[dict[str, Any]]) -> None:
        waiting = st.session_state.setdefault(_WAITING, {})
        waiting.update({tap["id"]: tap for tap in taps if tap["id"] not in answered})

    components.part("kit/taps", key="taps", on_message=receive, answered=answered)
    earliest: dict[str, Any] = next(iter(st.session_state.get(_WAITING, {}).values()), {})
    fields.begin(earliest.get("typed", {}))


def answer(page: Page) -> None:
    """Act on the earliest waiting tap, if the screen still offers what was tapped."""
    if not (waiting := st.session_state.get(_WAITING)):
        return
    answered, tap = st.session_state[_ANSWERED], waiting.pop(next(iter(waiting)))
    answered[:] = [*answered[-_ANSWERS_KEPT:], tap["id"]]
    offer = page.offers.get((tap["name"], tap["about"]))
    objection = "" if offer and offer.only_navigates else fields.objection()
    if offer and not objection and _still_holds(page, offer, tap["game"], tap["revision"]):
        perform(page, offer.act)
    page.refuse(objection or page.t("tap.too_late"))
    st.rerun()


def perform(page: Page, act: Callable[[], object]) -> NoReturn:
    """Act, and draw the page anew: with the result, the reason for a refusal, or a question."""
    st.session_state.pop(_HELD, None)
    try:
        act()
    except GameUnderWayError as error:
        game_id = error.game_id

        def go_ahead() -> None:
            page.may_displace = game_id
            act()

        st.session_state[_HELD] = HeldTap(game_id, go_ahead, st.query_params.to_dict())
    except TilesightError as error:
        page.refuse(page.explain(error))
    st.rerun()


def held() -> HeldTap | None:
    """The tap that waits for its answer. Leaving the screen is a no."""
    tap: HeldTap | None = st.session_state.get(_HELD)
    if tap and tap.address != st.query_params.to_dict():
        del st.session_state[_HELD]
        return None
    return tap


def _still_holds(page: Page, offer: Offer, game_id: str, revision: int) -> bool:
    if offer.only_navigates:
        return True
    return game_id == page.table.id and page.is_current(revision) if page.has_game else not game_id
