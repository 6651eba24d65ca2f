"""A finished game: confetti for the winner, what is worth remembering, and all that as a picture."""

from html import escape
from typing import Any

import streamlit as st

from tilesight.exports import recap
from tilesight.exports.seats import COLOURS, SIGNS
from tilesight.i18n import game_words
from tilesight.page.context import Page
from tilesight.page.kit import components, controls
from tilesight.page.kit.players import colours, name_html, seat_class
from tilesight.page.turn import blanks
from tilesight.people.season import personal_bests
from tilesight.people.summary import Listed
from tilesight.store.seasons import season_games


def share_and_review(page: Page) -> None:
    """The picture's button, which also throws the confetti."""
    with st.container(key="pairs-recap"):
        components.part("ending/recap", key="recap", **_picture(page))
        if page.game.board:
            controls.link(page, "to-review", page.t("nav.review"), "review", icon="timeline")


def show(page: Page) -> None:
    """Below the final board: the lead over time, the best words, and these players' record."""
    t, game = page.t, page.game
    with controls.card("recap"):
        if leads := recap.leads(game):
            controls.subheading(t("recap.lead"))
            st.html(_lead_html(page, leads))
            components.note(_lead_text(page, leads))
        if best := recap.best_plays(game):
            controls.subheading(t("recap.best_words"))
            rows = (
                f"<div>{name_html(game.players[seat], seat)}<b>{turn.score}</b>"
                f"{components.tiles_html(turn.words[0].tiles, game.rules.tiles)}</div>"
                for seat, turn in best.items()
            )
            st.html(f'<div class="ts-best-words">{"".join(rows)}</div>')
            blanks.ask_letter(page, (turn.words[0] for turn in best.values()))
        if record := _record_text(page):
            controls.subheading(t("recap.record"))
            controls.text(record)


def cheer(page: Page) -> None:
    """The personal bests of this game."""
    for best in personal_bests(_their_games(page), page.table.id):
        name = page.game.players[best.seat]
        key = "recap.personal_word" if best.word else "recap.personal_game"
        words = page.t(key, name=name, word=best.word, points=best.points, before=best.before)
        star = components.icon_html("star")
        st.html(f'<p class="ts-personal-best {seat_class(best.seat)}">{star}{escape(words)}</p>')


def _their_games(page: Page) -> list[Listed]:
    people = page.site.store.people.of_game(page.table.id).values()
    return season_games(page.site.store, place=page.visible_place, of=[person.id for person in people])


def _lead_html(page: Page, leads: list[recap.Lead]) -> str:
    bars = "".join(
        f'<i class="{seat_class(seat)}" style="top:{top:.1%};height:{height:.1%}"></i>'
        for seat, top, height in recap.bars(page.game)
    )
    peaks = {seat: max(p for s, p in leads if s == seat) for seat, _ in leads if seat is not None}
    t, names = page.t, page.game.players
    legend = "".join(
        f"<span>{name_html(names[seat], seat)} {escape(t('recap.up_to', points=points))}</span>"
        for seat, points in sorted(peaks.items())
    )
    return f'<div class="ts-lead"><div aria-hidden="true">{bars}</div><p>{legend}</p></div>'


def _lead_text(page: Page, leads: list[recap.Lead]) -> str:
    leaders = [lead.seat for lead in leads if lead.seat is not None]
    changes = sum(map(int.__ne__, leaders, leaders[1:]))
    return page.t("recap.changes", count=changes) if changes else page.t("recap.no_change")


def _record_text(page: Page) -> str:
    t, players = page.t, page.game.players
    record = recap.record(players, (game.summary for game in _their_games(page)))
    if not (record and record.games):
        return ""
    wins = [f"{name}\N{NO-BREAK SPACE}{count}" for name, count in zip(players, record.wins, strict=True)]
    draws = [t("recap.draws", count=record.draws)] * bool(record.draws)
    return t("recap.wins", count=record.games, wins=" · ".join(wins + draws))


def _picture(page: Page) -> dict[str, Any]:
    """All that `recap_picture.js` draws."""
    t, game = page.t, page.game
    best, leads, colour = recap.best_plays(game), recap.leads(game), colours(page)
    players = [
        {
            "name": name,
            "total": game.totals[seat],
            "won": seat in game.winners,
            "colour": COLOURS[colour[seat]],
            "sign": SIGNS[colour[seat]],
            "best": f"{best[seat].words[0]} · {best[seat].score}" if seat in best else "",
            "squares": components.indexes(best[seat].words[0].squares) if seat in best else [],
        }
        for seat, name in enumerate(game.players)
    ]
    return {
        "game": page.table.id,
        "result": game_words.result(game, t),
        "when": t.moment(game.stopped_at) if game.stopped_at else "",
        "players": players,
        "tiles": components.tiles_data(game.board, game.rules.tiles),
        "premiums": components.PREMIUMS,
        "bars": recap.bars(game),
        "lead": _lead_text(page, leads) if leads else "",
        "record": _record_text(page),
        "texts": {name: t(f"recap.{name}") for name in ("share", "best_word", "saved")},
    }
