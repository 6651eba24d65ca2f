"""The list of people, and one person: their curve, their record against the others, and changing them."""

from base64 import b64encode
from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from tilesight.exports import chart
from tilesight.exports.seats import BY_SEAT
from tilesight.page.context import Page
from tilesight.page.kit import components, controls, fields
from tilesight.page.kit.players import person_html
from tilesight.page.people import period_choice, person_fields
from tilesight.page.review import puzzles
from tilesight.people import NAMELESS, Person, nearly, season, season_words
from tilesight.people.periods import Period
from tilesight.store.seasons import season_games


def show_list(page: Page) -> None:
    t = page.t
    components.heading(t("people.title"))
    everyone = page.site.store.people.all()
    components.note(t("people.help") if everyone else t("people.none"))
    for state in ("listed", "hidden", "guest"):
        if people := [person for person in everyone if person.state == state]:
            controls.subheading(t(f"people.{state}"))
            links = (_link_html(page, person) for person in people)
            st.html(f'<div class="ts-people">{"".join(links)}</div>')


def _link_html(page: Page, person: Person) -> str:
    name, address = person_html(person.name, person.colour), _editing(person.id, back="people")
    return controls.link_html(page, f"person-{person.id}", name, "person", look="plain", **address)


def _editing(person_id: str, *, back: str) -> dict[str, Any]:
    return {"person": person_id, "edit": "1", "back": back}


def show(page: Page) -> None:
    """With `edit` in the address, the fields to change the person in place of their games."""
    t, person = page.t, page.site.store.people.get(st.query_params.get("person", ""))
    name = person_html(person.name, person.colour)
    st.html(f'<div class="ts-heading" role="heading" aria-level="2">{name}</div>')
    may_change = person_fields.may_manage(page) and person.state != "removed"
    if may_change and st.query_params.get("edit"):
        _change(page, person)
        return
    _games(page, person, period_choice.show(page))
    puzzles.offer(page, person.id)
    if may_change:
        controls.link(
            page,
            "change-person",
            t("person.change"),
            "person",
            icon="edit",
            **_editing(person.id, back="stats"),
        )


def _games(page: Page, person: Person, period: Period) -> None:
    t, store = page.t, page.site.store
    games = season_games(store, period, of=[person.id], **period_choice.scope(page))
    shares = period_choice.shares(page, {game.id for game in games if game.summary.finished})
    if line := season.line_of(games, person, shares, alone=False):
        _with_others(page, line, season.records(games, person.id, store.people.by_id()))
    if alone := season.line_of(games, person, shares, alone=True):
        controls.subheading(t("person.alone"))
        heads, figures = season_words.heads(t), season_words.figures(alone)
        del heads[1], figures[1]  # the wins
        controls.table(heads, {"": figures}, name="person")
        components.note(season_words.words(alone, t))
    if not (line or alone):
        controls.text(t("season.none"))


def _with_others(page: Page, line: season.Line, records: list[season.Record]) -> None:
    t, person = page.t, line.person
    controls.table(season_words.heads(t), {"": season_words.figures(line)}, name="person")
    components.note(season_words.words(line, t))
    if line.totals:
        controls.subheading(t("person.curve"))
        svg = chart.form_chart(line.totals, line.averages_so_far, colour=person.colour)
        source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
        described = escape(f"{t('person.curve')}: {', '.join(map(str, line.totals[-10:]))}")
        st.html(f'<div class="ts-chart"><img src="{source}" alt="{described}"></div>')
        components.note(t("person.curve_help"))
    if records:
        controls.subheading(t("person.against"))
        rows = {person_html(r.other.name, r.other.colour): [r.won, r.drawn, r.lost] for r in records}
        controls.table([t("person.won"), t("person.drawn"), t("person.lost")], rows, name="records")


def _change(page: Page, person: Person) -> None:
    t, people = page.t, page.site.store.people
    with controls.card("person"):
        key = f"name-{person.id}-{hash(person.name)}"
        name = fields.text(t("person.name"), person.name, key=key)
        rename = partial(_renaming, page, lambda: people.rename(person.id, name))
        controls.button(page, "rename", t("person.rename"), rename)
        with st.container(horizontal=True, gap="xsmall", key="people-colours"):
            for colour in BY_SEAT:
                label, choose = t(f"person.colour_{colour}"), partial(people.set_colour, person.id, colour)
                controls.person_button(
                    page, f"colour-{colour}", label, choose, colour=colour, chosen=colour == person.colour
                )
        person_fields.head_start(page, person, t("person.head_start"))
        components.note(t("people.head_start_help"))
    with controls.card("merge"):
        _merge(page, person)
    hidden = person.state != "listed"
    label = t("person.show") if hidden else t("person.hide")
    controls.button(page, "hide", label, partial(people.set_hidden, person.id, not hidden))
    _remove(page, person)


def _merge(page: Page, person: Person) -> None:
    t, people = page.t, page.site.store.people
    others = [other for other in people.all() if other.id != person.id and other.state != "removed"]
    names = {"": t("person.nobody")} | {
        other.id: other.name for other in (*nearly(person.name, others), *others)
    }
    label = t("person.same_as")
    if into := controls.select(label, list(names), "", names.__getitem__, key=f"merge-{person.id}"):
        components.note(t("person.merge_help", name=person.name, other=names[into]))

        def merge() -> None:
            _renaming(page, lambda: people.merge(person.id, into=into))
            page.go("person", **_editing(into, back="people"))

        controls.button(page, "merge", t("person.merge", other=names[into]), merge, icon="merge", about=into)
    for merged in people.merged_into(person.id):
        part = partial(_renaming, page, partial(people.take_back, merged.id))
        controls.button(
            page, f"take-back-{merged.id}", t("person.take_back", name=merged.name), part, icon="undo"
        )


def _remove(page: Page, person: Person) -> None:
    t = page.t
    if st.session_state.get("removing") != person.id:
        controls.button(
            page, "remove", t("person.remove"), controls.remember("removing", person.id), look="quiet"
        )
        return

    def remove() -> None:
        _renaming(page, lambda: page.site.store.people.remove(person.id))
        page.go("people")

    components.advice(t("person.remove_sure", name=person.name, nameless=NAMELESS))
    controls.confirm(page, "removing", remove, keep=t("person.keep"), go_ahead=t("person.remove_now"))


def _renaming(page: Page, change: Callable[[], None]) -> None:
    """The games in memory hold names too."""
    change()
    page.site.reload_games()
