"""What to do with a photo that gives no move."""

from functools import partial

import streamlit as st

import vision
from engine import TilesightError
from tilesight.errors import TableError
from tilesight.page.context import Page, markdown_safe
from tilesight.page.kit import controls
from tilesight.table import UNUSABLE
from tilesight.table.next_game import same_players
from tilesight.table.remedies import Remedy, remedies

_ICONS: dict[Remedy, str] = {
    "corners": "crop_free",
    "by_hand": "touch_app",
    "join": "login",
    "history": "history",
    "options": "tune",
    "settings": "settings",
}


def of_open_photo(page: Page) -> TilesightError | None:
    """Why the open photo gives no move, if so, and the ways on that can help with that."""
    if photo := page.table.open_photo:
        try:
            page.table.propose()
        except UNUSABLE as error:
            show(page, photo, error)
            return error
        except TableError:
            pass  # another device has just dealt with it
    return None


def show(page: Page, photo: str, error: TilesightError) -> None:
    t = page.t
    st.error(markdown_safe(page.explain(error)), icon=":material/no_photography:")
    with st.container(key="trouble"):
        for remedy in remedies(error):
            offer(page, remedy, photo)
        discard = partial(_discard, page, photo)
        controls.button(page, "discard", t("verify.discard"), discard, icon="delete", about=photo)


def offer(page: Page, remedy: Remedy, photo: str) -> None:
    label, apply = page.t(f"remedy.{remedy}"), partial(_apply, page, remedy, photo)
    controls.button(page, f"remedy-{remedy}", label, apply, icon=_ICONS[remedy], about=photo)


def _discard(page: Page, photo: str) -> None:
    page.seat.to_change().discard(photo)


def _apply(page: Page, remedy: Remedy, photo: str) -> None:
    if remedy == "by_hand":
        page.seat.begin_by_hand()
        page.go()
    if remedy == "join":
        picture = vision.load_photo(page.table.jpeg(photo))
        game_id = page.create_game(same_players(page.game, page.game.on_turn), kind="joined")
        page.site.table(game_id, page.cookies).submit(picture, reading=page.table.reading(photo))
        _discard(page, photo)
        page.go(game=game_id)
    page.go(remedy)
