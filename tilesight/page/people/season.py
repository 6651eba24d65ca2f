"""The season's table, to share as a picture or take away as CSV, and the seasons that the players name."""

from datetime import date
from html import escape
from typing import Any

import streamlit as st

from tilesight import exports
from tilesight.exports.seats import COLOURS, SIGNS
from tilesight.page.context import Page
from tilesight.page.kit import components, controls, fields
from tilesight.page.kit.players import person_html
from tilesight.page.people import period_choice, person_fields
from tilesight.people import periods, season, season_words
from tilesight.people.periods import Period
from tilesight.people.season import Line
from tilesight.store import seasons

_AT_FIRST = 60
_IN_A_PICTURE = 30  # more would be too long to read in a chat, and too large for an iPhone's canvas


def show(page: Page) -> None:
    t, store = page.t, page.site.store
    components.heading(t("season.title"))
    period = period_choice.show(page)
    seats = seasons.season_results(store, period, **period_choice.scope(page))
    shares = period_choice.shares(page, {seat[0] for seat in seats if seat[3] is not None})
    if lines := season.table(seats, store.people.by_id(), shares):
        shown = st.session_state.get("season-lines", _AT_FIRST)
        st.html(_table_html(page, lines[:shown]))
        if len(lines) > shown:
            more = controls.remember("season-lines", 4 * shown)
            controls.button(page, "more-lines", t("people.more"), more, look="quiet")
        components.note(" · ".join(filter(None, (season_words.days(period, t), t("season.help")))))
        with st.container(key="pairs-season"):
            components.part("people/season", key="season", **_picture(page, period, lines))
            _csv(page, period, lines)
    else:
        controls.text(t("season.none"))
    components.switch(t("season.everything"), period_choice.EVERYTHING)
    with controls.tool_row("season"):
        controls.link(page, "paper", t("paper.title"), "paper", look="tool", back="stats", icon="edit_note")
        if person_fields.may_manage(page):
            controls.link(
                page, "seasons", t("seasons.new"), "seasons", look="tool", back="stats", icon="calendar_month"
            )
    if period.name and person_fields.may_manage(page):
        label = t("seasons.change", name=period.name)
        controls.link(page, "change-season", label, "seasons", look="quiet", season=period.id, back="stats")


def show_naming(page: Page) -> None:
    """Name a new season, or change the one in the address."""
    t, store, today = page.t, page.site.store, date.today()
    named = (p for p in seasons.named_seasons(store) if p.id == st.query_params.get("season"))
    period = next(named, Period("", today))
    components.heading(t("seasons.change", name=period.name) if period.id else t("seasons.new"))
    key = f"season-{period.id}-{st.session_state.get('seasons-saved', 0)}"
    name = fields.text(t("seasons.name"), period.name, key=f"{key}-name")
    first = person_fields.day(t("seasons.first"), period.first, key=f"{key}-first")
    last = person_fields.day(t("seasons.last"), period.last, key=f"{key}-last")

    def save() -> None:
        days = periods.checked_day(first), periods.checked_day(last) if last else None
        period_choice.choose(seasons.save_season(store, name, *days, season_id=period.id))
        st.session_state["seasons-saved"] = st.session_state.get("seasons-saved", 0) + 1
        page.go("stats")

    def remove() -> None:
        seasons.remove_season(store, period.id)
        page.go("stats")

    controls.button(page, "save-season", t("seasons.save"), save, look="main", icon="check")
    if period.id:
        controls.button(page, "remove-season", t("seasons.remove"), remove, look="quiet")


def _table_html(page: Page, lines: list[Line]) -> str:
    t = page.t
    heads = season_words.heads(t)
    top = "".join(f'<th scope="col">{escape(head)}</th>' for head in heads)
    rows = []
    for line in lines:
        person = line.person
        name = person_html(person.name, person.colour)
        link = controls.link_html(page, f"person-{person.id}", name, "person", person=person.id, back="stats")
        figures = "".join(
            map('<td data-label="{}">{}</td>'.format, map(escape, heads), season_words.figures(line))
        )
        words = f'<td colspan="{1 + len(heads)}">{escape(season_words.words(line, t))}</td>'
        rows.append(f'<tbody><tr><th scope="rowgroup">{link}</th>{figures}</tr><tr>{words}</tr></tbody>')
    table = f'<table class="ts-season"><thead><tr><td></td>{top}</tr></thead>{"".join(rows)}</table>'
    return f'<div class="ts-season-room">{table}</div>'


def _picture(page: Page, period: Period, lines: list[Line]) -> dict[str, Any]:
    """All that `season.js` draws."""
    t, more = page.t, len(lines) - _IN_A_PICTURE
    return {
        "title": season_words.title(period, t),
        "when": season_words.days(period, t) or season_words.day(date.today(), t),
        "heads": season_words.heads(t),
        "lines": [
            {
                "name": line.person.name,
                "colour": COLOURS[line.person.colour],
                "sign": SIGNS[line.person.colour],
                "figures": season_words.figures(line),
                "words": season_words.words(line, t, with_share=False),
            }
            for line in lines[:_IN_A_PICTURE]
        ],
        "more": t("season.more", count=more) if more > 0 else "",
        "file": _file_name(page, period, "png"),
        "texts": {name: t(f"recap.{name}") for name in ("share", "saved")},
    }


def _csv(page: Page, period: Period, lines: list[Line]) -> None:
    st.download_button(
        page.t("season.csv"),
        exports.csv_file(season_words.rows(lines, page.t), page.t),
        _file_name(page, period, "csv"),
        "text/csv",
        key="season-csv",
        on_click="ignore",
        icon=":material/table:",
        width="stretch",
    )


def _file_name(page: Page, period: Period, suffix: str) -> str:
    return exports.file_name_of([season_words.title(period, page.t)], suffix)
