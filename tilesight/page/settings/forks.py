"""A game or an evening that went on differently on two devices: its endings, of which one counts."""

from collections.abc import Callable
from functools import partial
from html import escape

import streamlit as st

from tilesight.club.results import Progress
from tilesight.i18n import game_words
from tilesight.page.context import Page
from tilesight.page.kit import components, controls
from tilesight.page.kit.players import colours, standings_html
from tilesight.page.settings.arrival import named
from tilesight.store.arrival import Named
from tilesight.store.evenings import Evenings
from tilesight.store.forks import Fork, forks


def show(page: Page) -> None:
    t, found = page.t, forks(page.site.store)
    components.heading(t("fork.title"))
    if not found:
        controls.text(t("arrived.nothing"))
        return
    fork = next((each for each in found if each.id == st.query_params.get("fork")), found[0])
    controls.text(_title(page, fork))
    components.note(t("fork.help"))

    def choose(key: str) -> None:
        fork.choose(key)
        page.site.reload_games()
        if any(each.asks for each in forks(page.site.store)):
            page.go("forks")
        page.go("evening", evening=fork.id) if fork.is_evening else page.go(game=fork.id)

    endings = fork.endings(partial(_evening if fork.is_evening else _game, page, fork.id))
    for number, (key, draw) in enumerate(endings.items()):
        with controls.card(f"ending-{number}"):
            draw()
            label = t("fork.choose" if number else "fork.keep")
            look: controls.Look = "plain" if number else "main"
            controls.button(page, f"ending-{number}", label, partial(choose, key), look=look, about=key)
    with st.container(key="lines"):
        for other in (each for each in found if each != fork):
            controls.link(page, f"fork-{other.id}", _title(page, other), "forks", look="line", fork=other.id)


def _title(page: Page, fork: Fork) -> str:
    t, store = page.t, page.site.store
    if fork.is_evening:
        started = next(entry.started for entry in Evenings(store).listed() if entry.id == fork.id)
        return named(Named((t("nav.evening"),), started), t)
    saved = store.saved_game(fork.id)
    return named(Named(saved.players, saved.started), t)


def _game(page: Page, game_id: str) -> Callable[[], None]:
    t, game = page.t, page.site.store.saved_game(game_id).game
    html = standings_html(game, colours(page, game_id))
    words = [str(turn.words[0]) for turn in game.turns if turn.words][-3:]

    def draw() -> None:
        st.html(html)
        components.note(" · ".join(filter(None, (game_words.result(game, t), ", ".join(words)))))

    return draw


def _evening(page: Page, evening_id: str) -> Callable[[], None]:
    t, now = page.t, Progress.of(page.site.store, evening_id)
    rows = {escape(name): [t.number(row.wins), f"{row.spread:+}"] for name, row in now.standings}
    state = t("fork.finished" if now.evening.finished else "fork.under_way", rounds=len(now.evening.rounds))

    def draw() -> None:
        controls.table([t("season.wins"), "±"], rows, name="records")
        components.note(state)

    return draw
