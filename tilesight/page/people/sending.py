"""Sending the open game to another device as one file, and opening such a file."""

from functools import partial

import streamlit as st

from tilesight.i18n import game_words
from tilesight.page.context import Page, markdown_safe
from tilesight.page.kit import components, controls
from tilesight.page.kit.players import standings_html
from tilesight.page.settings import arrival
from tilesight.people import nearly, seat_colours
from tilesight.store.sent_game import LARGEST_MB, Received, SentGame, unpack

_OPENED = "sent-game"


def show(page: Page) -> None:
    t, store, game_id = page.t, page.site.store, page.table.id
    components.heading(t("send.title"))
    controls.text(t("send.help"))
    shown = (page.table.open_photo, *(event.photo for event in page.game.events))
    has_photos = any(photo and store.has_photo(game_id, photo) for photo in shown)
    components.download_link(
        t("send.small" if has_photos else "send.title"), f"{page.api_url}/file", main=True
    )
    if has_photos:
        components.download_link(t("send.with_photos"), f"{page.api_url}/file?photos=1")
    if not page.game.finished:
        components.note(t("send.under_way"))


def show_receiving(page: Page) -> None:
    t, store = page.t, page.site.store
    components.heading(t("receive.title"))
    key = f"sent-file-{st.session_state.get('games-received', 0)}"
    if (file := st.file_uploader(t("receive.file"), max_upload_size=LARGEST_MB, key=key)) is None:
        st.session_state.pop(_OPENED, None)
        return
    if st.session_state.get(_OPENED, ("",))[0] != file.file_id:
        st.session_state[_OPENED] = file.file_id, unpack(store, file.getvalue())
    sent: SentGame = st.session_state[_OPENED][1]
    answers = _who_is_who(page, sent.preview(store, page.place, {}))
    to_be = sent.preview(store, page.place, answers)
    saved, game = to_be.saved, to_be.saved.game
    with controls.card("sent"):
        st.html(standings_html(game, seat_colours(to_be.seated)))
        components.note(f"{game_words.result(game, t)} · {t.moment(saved.started)}")
    said = [t(f"receive.{to_be.outcome}")] if to_be.outcome != "new" else []
    components.advice(*said, *arrival.side_effects(to_be.arrival, t))

    def keep(*, play: bool) -> None:
        if play and store.current_game(page.place) != saved.id:
            page.make_room(page.place)
        sent.keep(store, page.place, answers)
        if play:
            store.take_up(saved.id, page.place)
        page.site.reload_games()
        st.session_state["games-received"] = st.session_state.get("games-received", 0) + 1
        st.session_state.pop(_OPENED, None)
        if to_be.outcome == "forked":
            page.go("forks", fork=saved.id, game=saved.id)
        page.go(game=saved.id) if play or game.finished else page.go("history")

    playable = not game.finished and saved.kind in ("played", "joined")
    if playable:
        controls.button(
            page, "play-on", t("receive.play"), partial(keep, play=True), look="main", icon="play_arrow"
        )
    label = t("receive.only_keep") if playable else t("receive.keep")
    controls.button(page, "keep-game", label, partial(keep, play=False), look="plain" if playable else "main")


def _who_is_who(page: Page, unasked: Received) -> dict[str, str | None]:
    """Ask about each of its people who is not known here. Unanswered, they are somebody new."""
    t, answers = page.t, {}
    seated = {person.name for person in unasked.seated.values()}
    free = [
        p for p in page.site.store.people.all() if p.state in ("listed", "hidden") and p.name not in seated
    ]
    for person in unasked.strangers:
        if free and person.state in ("listed", "hidden"):
            near = nearly(person.name, free)
            names = {"": t("receive.somebody_new")} | {each.id: each.name for each in (*near, *free)}
            label, key = markdown_safe(t("receive.who", name=person.name)), f"who-{person.id}"
            answers[person.id] = controls.select(label, list(names), "", names.__getitem__, key=key) or None
            if near and not answers[person.id]:
                components.advice(t("receive.nearly", name=person.name, other=near[0].name))
    return answers
