"""After forgotten photos: the new plays, to be tapped in the order played."""

from dataclasses import replace
from functools import partial

import streamlit as st

from tilesight.i18n.turn_words import main_word
from tilesight.page.context import Page
from tilesight.page.kit import controls
from tilesight.table import Shown, catching_up


def ask(page: Page, shown: Shown) -> None:
    """Which play came next."""
    t, game, draft = page.t, shown.base, shown.draft
    name = game.players[draft.player(game, draft.ordered)]
    controls.subheading(t("order.next" if draft.ordered else "order.first", name=name))
    found = catching_up.candidates(game, draft)
    likely = [each for each in found if each.likely]

    def offer(play: catching_up.Candidate) -> None:
        def choose() -> None:
            page.seat.revise(catching_up.with_next(game, draft, play.tiles))

        start, points = page.label(play.turn.words[0].squares[0]), t("speech.points", count=play.turn.score)
        controls.button(
            page,
            f"next-{min(play.tiles)}-{max(play.tiles)}",
            f"{main_word(play.turn)} ({start}) · {points}",
            choose,
            look="main" if likely == [play] else "plain",
            about=shown.fingerprint,
        )

    for play in likely:
        offer(play)
    if len(found) > len(likely):
        with st.expander(t("order.shorter")):
            for play in found:
                if not play.likely:
                    offer(play)


def start_again(page: Page, shown: Shown) -> None:
    if shown.catches_up and shown.draft.ordered:
        again = partial(page.seat.revise, replace(shown.draft, ordered=0))
        controls.button(page, "order-again", page.t("order.again"), again, look="quiet", icon="undo")
