"""Settings: this device's language and speech, and for the host the reader and backups."""

import streamlit as st

import vision
from tilesight import __version__
from tilesight.i18n import LANGUAGES
from tilesight.page.camera import camera
from tilesight.page.context import Page
from tilesight.page.kit import components, controls, shell
from tilesight.page.settings import backups
from tilesight.rights import Act


def show(page: Page) -> None:
    t = page.t
    components.heading(t("nav.settings"))
    with controls.card("device"):
        wish = st.session_state.get("language", t.language)  # a phone may still have to fetch it
        chosen = controls.chips(
            t("settings.language"), list(LANGUAGES), wish, LANGUAGES.__getitem__, key="page-language"
        )
        if chosen != wish:
            st.session_state["language"] = chosen
            st.rerun()
        shell.speech_switch(page)
        camera.way_setting(page)
    if page.grant.may(Act.SET_UP):
        with controls.card("backups"):
            backups.show(page)
        backups.photos(page)
        if len(page.site.readers) > 1:
            with controls.advanced(page):
                _reader(page)
    components.note(f"Tilesight {__version__}")


def _reader(page: Page) -> None:
    t, site = page.t, page.site
    chosen = st.radio(
        t("settings.reader"),
        site.readers,
        site.readers.index(site.reader),
        lambda reader: t(f"settings.reader_{reader}"),
    )
    with page.explaining():
        vision.check_reader(chosen)
        if chosen != site.reader:
            site.use_reader(chosen)
            st.rerun()
