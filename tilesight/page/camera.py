"""Getting a photo in: the camera button, the demonstration game's photos, and what to do with a bad one."""

import streamlit as st

import samples
import vision
from engine import TilesightError
from tilesight.draft import Draft
from tilesight.page import components, drafts
from tilesight.page.context import Page, markdown_safe


def button(page: Page, label: str, *, prominent: bool = True) -> None:
    texts = page.t.section("camera")
    url = components.photo_url(page)
    components.part("camera", key="camera", url=url, label=label, prominent=prominent, texts=texts)


def next_sample(page: Page) -> bool:
    """In the demonstration game, offer its next photo. Returns whether there is one."""
    if page.table.kind != "demo":
        return False
    demo = samples.demo_game()
    waiting = (
        number for number, turn in enumerate(demo.turns) if not turn.tiles.keys() <= page.game.board.keys()
    )
    if (number := next(waiting, None)) is None:
        components.note(page.t("turn.samples_done"))
        if st.button(page.t("turn.own_game"), icon=":material/add:", width="stretch", key="own-game"):
            page.go("new")
        return False
    label = page.t("turn.next_sample", number=number + 1, of=len(demo.photos))
    if st.button(
        label, type="primary", icon=":material/image:", width="stretch", key=f"commit-sample-{page.revision}"
    ):
        with page.explaining(), st.spinner(page.t("shell.reading")):
            page.table.submit(vision.load_photo(demo.photos[number]))
            st.rerun()
    return True


def trouble(page: Page, photo: str, error: TilesightError) -> None:
    """Why the open photo gives no move, and the ways on from there."""
    t = page.t
    st.error(markdown_safe(page.explain(error)), icon=":material/no_photography:")
    with st.container(horizontal=True, key="row-trouble"):
        if st.button(t("corners.offer"), icon=":material/crop_free:", width="stretch", key="corners"):
            page.go("corners")
        if st.button(t("verify.discard"), icon=":material/delete:", width="stretch", key=f"discard-{photo}"):
            with page.explaining():
                page.table.discard(photo)
                st.rerun()


def begin_by_hand(page: Page) -> None:
    """A photo that gave no move but shows a grid stays beside the board, to copy the tiles from."""
    photo = page.table.open_photo
    try:
        if photo:
            page.table.reading()
    except vision.VisionError:
        page.table.discard(photo)
        photo = None
    drafts.hold(page, Draft(photo=photo, touched=True))
