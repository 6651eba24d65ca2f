"""A person's missed whole racks, which come back until they are solved."""

import streamlit as st

from engine.advice import Choice
from tilesight.page.context import Page
from tilesight.page.kit import components, controls
from tilesight.page.review import exercise, lesson
from tilesight.review import puzzles

_LISTED = 5


def offer(page: Page, person_id: str) -> None:
    """On the person's page."""
    t, theirs = page.t, page.site.store.summaries(place=page.visible_place, of=[person_id])
    games = [game for game in theirs if game.summary.finished]
    lesson.catch_up(page, {game.id for game in games})
    if unsolved := puzzles.unsolved(page.site.store, games, person_id):
        controls.subheading(t("puzzle.open", count=len(unsolved)))
    for game_id, key, rack in unsolved[:_LISTED]:
        name, label = f"puzzle-{game_id}-{key}", " ".join(rack)
        controls.link(
            page, name, label, "puzzle", icon="extension", game=game_id, puzzle=key, person=person_id
        )


def show(page: Page) -> None:
    t, store, key = page.t, page.site.store, st.query_params.get("puzzle", "")
    components.heading(t("puzzle.title"))
    with st.container(key="lesson"):
        learnt = lesson.of_open_game(page)
    moment = puzzles.of_lesson(learnt).get(key) if learnt else None
    shown, solved = f"puzzle-shown-{page.table.id}-{key}", False

    def solves(answer: Choice | None) -> bool:
        return answer is not None and len(answer.tiles) == page.game.rules.rack

    def note(answer: Choice) -> None:
        if solves(answer):
            puzzles.solve(store, page.table.id, key)

    def leave() -> None:
        st.session_state.pop(shown, None)
        page.go("person", game=None, person=st.query_params.get("person"), back="stats")

    with st.container(key="review"):
        if learnt and moment and st.session_state.get(shown):
            exercise.show_better(page, learnt, moment)
        elif learnt and moment:
            if solved := solves(exercise.try_it(page, learnt, moment, note)):
                controls.subheading(t("puzzle.solved"))
            controls.button(page, "to-better", t("lesson.show_better"), controls.remember(shown, True))
        controls.button(page, "to-person", t("puzzle.others"), leave, look="main" if solved else "plain")
