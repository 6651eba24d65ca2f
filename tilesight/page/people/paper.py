"""A game that was kept on paper: who played, and their points."""

from datetime import date

import streamlit as st

from engine import Rules
from engine.game import MIN_PLAYERS
from tilesight.i18n import game_words
from tilesight.page.context import Page
from tilesight.page.kit import components, controls, fields
from tilesight.page.people import person_fields
from tilesight.page.setup import roll_call
from tilesight.people import PeopleError, Person, paper_game
from tilesight.people.new_games import played_on
from tilesight.people.periods import checked_day

_LEAST, _MOST = -200, 2000


def show(page: Page) -> None:
    t, today = page.t, date.today()
    components.heading(t("paper.title"))
    components.note(t("paper.help"))
    people = roll_call.for_one_game(page, "paper")
    key = f"paper-{st.session_state.get('papers-saved', 0)}"
    with st.container(horizontal=True, key="pairs-paper"):
        totals = [_total(page, person, key) for person in people]
    played = person_fields.day(t("paper.day"), today, key=f"{key}-played")

    def save() -> None:
        roll_call.check_answered("paper")
        if len(people) < MIN_PLAYERS:
            raise PeopleError("paper_needs_players")
        game = paper_game(people, list(map(_checked, people, totals)), Rules.for_language(t.language))
        started = played_on(checked_day(played))
        page.site.store.create_game(game, place=page.place, kind="paper", started=started)
        roll_call.forget(page, "paper")
        st.session_state["papers-saved"] = st.session_state.get("papers-saved", 0) + 1
        page.notify(t("paper.saved", result=game_words.result(game, t)))
        page.go("stats")

    controls.button(page, "save-paper", t("paper.save"), save, look="main", icon="check")


def _total(page: Page, person: Person, key: str) -> int | None:
    text = "paper.total_with_head_start" if person.head_start else "paper.total"
    label = page.t(text, name=person.name, points=person.head_start)
    return fields.number(page, label, None, key=f"{key}-{person.id}", least=_LEAST, most=_MOST)


def _checked(person: Person, total: int | None) -> int:
    if total is None:
        raise PeopleError("paper_needs_total", name=person.name, least=_LEAST, most=_MOST)
    return total
