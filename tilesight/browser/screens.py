"""What only the phone app has: its own link to pass on, and the check of this phone."""

from functools import partial
from html import escape

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

import samples
import vision
from engine import Game, Play, Rules
from tilesight.page import views
from tilesight.page.context import Page
from tilesight.page.kit import components


def install(link: str) -> list[Route]:
    """Adds the screens to the menu, and returns the routes that they need."""
    views.add("friend", views.View(partial(_friend, link=link), "settings", "qr_code_2"))
    views.add("check", views.View(_check, "settings", "fact_check"))
    return [Route("/api/check", _read_sample)]


def reads_sample_right() -> bool:
    demo = samples.demo_game()
    game = Game(demo.players, Rules.for_language(demo.language))
    reading = vision.read_board(vision.load_photo(demo.photos[0]), game.rules.tiles)
    events = vision.infer_move(game, reading).then[0]
    return [dict(event.tiles) for event in events if isinstance(event, Play)] == [demo.turns[0].tiles]


async def _read_sample(_request: Request) -> Response:
    try:
        right = reads_sample_right()
    except vision.VisionError:
        right = False
    return Response(status_code=200 if right else 417)


def _friend(page: Page, link: str) -> None:
    import segno

    components.heading(page.t("nav.friend"))
    components.note(page.t("friend.help"))
    code = segno.make_qr(link, error="m").png_data_uri(scale=6, border=4)
    st.html(f'<img class="ts-qr" src="{code}" alt="{page.t("phones.qr_code")}">')
    st.html(f'<p class="ts-link" translate="no">{escape(link)}</p>')
    components.part("../host/tab/friend", key="friend")


def _check(page: Page) -> None:
    components.heading(page.t("nav.check"))
    components.part("../host/tab/check", key="check")
