"""Saving everything, restoring it, and the room that photos take."""

from functools import partial
from math import ceil

import streamlit as st

from engine.steps import Steps
from tilesight.page.context import Page
from tilesight.page.kit import components, controls, jobs
from tilesight.page.settings import arrival
from tilesight.store.arrival import Named
from tilesight.store.backup import photo_parts
from tilesight.store.forks import forks

_ARRIVED, _DROPPING = "arrived", "dropping-photos"


def show(page: Page) -> None:
    t, store = page.t, page.site.store
    controls.subheading(t("backup.title"))
    components.note(t("backup.help", folder=page.site.data))
    components.advice(*arrival.damage((Named(x.players, x.started) for x in store.damaged_games()), t))
    if parts := photo_parts(store):
        components.note(t("backup.in_parts"))
    components.download_link(t("backup.save"), "api/backup" + "?part=0" * bool(parts))
    for part in range(1, len(parts) + 1):
        components.download_link(
            t("backup.save_photos", part=part, parts=len(parts)), f"api/backup?part={part}"
        )

    def keep(message: dict[str, list[str]]) -> None:
        st.session_state[_ARRIVED] = list(map(str, message["lines"]))

    components.part(
        "settings/restore", key="restore", on_message=keep, url="api/backup", texts=t.section("backup")
    )
    components.advice(*st.session_state.get(_ARRIVED, ()))
    if found := forks(store):
        label = t("fork.ask" if found[0].asks else "fork.title")
        controls.link(
            page, "all-forks", label, "forks", look="main" if found[0].asks else "quiet", back="settings"
        )


def photos(page: Page) -> None:
    t, store, key = page.t, page.site.store, (_DROPPING, page.site.data)
    if job := jobs.find(key):
        if jobs.waiting_for(job, t("backup.dropping")):
            return
        job.forget()
        job.result()
    if not (sizes := store.photo_bytes()):
        return
    # The newest first: they lie at the file's end, so least has to be moved into the gaps.
    finished = list(filter(store.is_finished, reversed(sizes)))
    megabytes = ceil(sum(sizes[game_id] for game_id in finished) / 1e6)

    def dropping() -> Steps[None]:
        for number, game_id in enumerate(finished):
            yield number / len(finished)
            store.drop_photos(game_id)

    with controls.card("photos"):
        controls.text(t("backup.photos", megabytes=ceil(sum(sizes.values()) / 1e6)))
        if finished and st.session_state.get(_DROPPING):
            components.advice(t("backup.drop_sure"))
            drop = partial(jobs.start, page, key, dropping)
            controls.confirm(page, _DROPPING, drop, keep=t("person.keep"), go_ahead=t("backup.drop_now"))
        elif finished:
            ask = controls.remember(_DROPPING, True)
            controls.button(page, "drop-photos", t("backup.drop", megabytes=megabytes), ask, look="quiet")
