"""Settings: this device's language and speech, and for the host the reader and backups."""

import streamlit as st

import vision
from tilesight.i18n import LANGUAGES
from tilesight.page.camera import camera
from tilesight.page.context import Page
from tilesight.page.kit import components, controls, shell


def show(page: Page) -> None:
    t = page.t
    components.heading(t("nav.settings"))
    with controls.card("device"):
        chosen = controls.chips(
            t("settings.language"), list(LANGUAGES), t.language, LANGUAGES.__getitem__, key="page-language"
        )
        if chosen != t.language:
            st.session_state["language"] = chosen
            st.rerun()
        shell.speech_switch(page)
        camera.way_setting(page)
    if page.grant.host:
        with controls.card("backups"):
            _backups(page)
        if len(page.site.readers) > 1:
            with controls.advanced(page):
                _reader(page)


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


def _backups(page: Page) -> None:
    t = page.t
    controls.subheading(t("backup.title"))
    components.note(t("backup.help", folder=page.site.data))
    components.download_link(t("backup.save"), "api/backup")
    if done := components.part(
        "settings/restore", key="restore", url="api/backup", texts=t.section("backup")
    ):
        page.notify(str(done["message"]))
