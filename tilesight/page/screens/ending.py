"""The end of a game: the tiles left, the last count, and the winner."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from html import escape

import streamlit as st

from engine import Game, edits
from engine.tiles import BLANK_SIGN
from tilesight.i18n import game_words
from tilesight.page.context import Page
from tilesight.page.widgets import components, controls, recap
from tilesight.page.widgets.move_card import signed
from tilesight.page.widgets.players import name_html, seat_class
from tilesight.table.last_tiles import LastTiles
from tilesight.table.racks import RackDraft

Keep = Callable[[LastTiles], None]


def banner(page: Page) -> None:
    """On the game's screen: turns that do not fit, an end that the rules have reached, or the winner."""
    t, game = page.t, page.game
    if game.misfits:
        components.advice(t("edit.misfits", count=len(game.misfits)))
        controls.link(page, "to-misfits", t("edit.put_right"), "edit")
    if game.finished:
        _result(page, game)
        controls.link(page, "to-racks", t("end.correct"), "end", look="quiet")
    elif game.ending:
        _announce(page)


def _announce(page: Page) -> None:
    t, game = page.t, page.game
    draft = RackDraft.begin(game)
    with controls.card("ending"):
        if draft.out is None:
            controls.subheading(t("end.by_scoreless" if game.rules.scoreless_turns else "end.by_passes"))
        else:
            controls.subheading(t("end.went_out", name=game.players[draft.out]))
        known = [player for player, rack in enumerate(draft.racks) if rack]
        for player in known:
            components.note(t("end.holds", name=game.players[player]))
            st.html(controls.rack_html(draft.racks[player], game.rules.tiles))
        if known:
            controls.button(page, "finish", t("end.finish"), partial(_finish, page, draft), look="main")
        label = t("end.correct" if known else "end.count")
        controls.link(page, "to-racks", label, "end", look="plain" if known else "main")


def show(page: Page) -> None:
    slot = f"last-tiles-{page.table.id}-{page.revision}"
    answers: LastTiles = st.session_state.setdefault(slot, LastTiles.begin(page.game))

    def keep(changed: LastTiles) -> None:
        st.session_state[slot] = changed

    if answers.asked is None:
        _summary(page, answers, keep)
    else:
        _question(page, answers, answers.asked, keep)


def _question(page: Page, answers: LastTiles, player: int, keep: Keep) -> None:
    t, game, draft = page.t, page.game, answers.draft
    rack = draft.racks[player]

    def keeping(changed: RackDraft) -> Callable[[], None]:
        return partial(keep, replace(answers, draft=changed))

    def offer(faces: Mapping[str, int], name: str) -> None:
        with controls.tile_row(name):
            for face, count in faces.items():
                deal = keeping(draft.with_tile(player, face))
                controls.tile_button(page, f"{name}-{face}", face, deal, count=count)

    with st.container(key=f"seat-{player}-rack"):
        st.html(
            f'<div class="ts-heading" role="heading" aria-level="2">{name_html(game.players[player], player)}'
            f"<br>{t('end.question')}</div>"
        )
        with controls.tile_row(f"rack-{player}"):
            for position, face in enumerate(rack):
                take_off = keeping(draft.without_tile(player, position))
                controls.tile_button(page, f"held-{player}-{position}-{face}", face, take_off)
            components.note(t("end.take_off" if rack else "end.tap_below"))
    # A tile that is taken leaves its gap, so that the next tap finds its own where it was.
    offer({face: draft.pool[face] for face in game.unseen}, "pool")
    if not game.bag:
        all_these, too_many = keeping(draft.with_rest(player)), not draft.can_take_rest(player)
        controls.button(page, "rest", t("end.all_these"), all_these, disabled=too_many)
    label, answer = t("end.next" if rack else "end.none_left"), partial(keep, answers.answered())
    controls.button(page, f"rack-done-{player}", label, answer, look="main" if rack else "plain")
    if st.toggle(t("end.other_letters"), key=f"other-letters-{player}"):
        offer(dict.fromkeys((*game.rules.tiles.letters, BLANK_SIGN), 1), "any")


def _summary(page: Page, answers: LastTiles, keep: Keep) -> None:
    t, game, draft = page.t, page.game, answers.draft
    components.heading(t("end.title"))
    with controls.card("racks"):
        for player, (name, rack) in enumerate(zip(game.players, draft.racks, strict=True)):
            with st.container(horizontal=True, vertical_alignment="center", key=f"row-rack-{player}"):
                none = f'<p class="ts-note">{t("end.empty_rack")}</p>'
                tiles = controls.rack_html(rack, game.rules.tiles) if rack else none
                st.html(name_html(name, player) + tiles)
                again = partial(keep, answers.ask_again(player))
                controls.button(
                    page, f"change-rack-{player}", t("end.change"), again, look="quiet", narrow=True
                )
    if answers.loose:
        _loose_tiles(page, answers, keep)
    with page.explaining():
        _count(page, draft.finish(game, now=time.time()))
        label = t("end.finish_anyway" if answers.loose else "end.finish")
        finish = partial(_finish, page, draft)
        controls.button(page, "finish", label, finish, look="plain" if answers.loose else "main")
    if game.finished:
        controls.button(page, "reopen", t("end.reopen"), partial(_reopen, page))


def _loose_tiles(page: Page, answers: LastTiles, keep: Keep) -> None:
    t, game, draft = page.t, page.game, answers.draft
    components.advice(t("end.loose", count=answers.loose))
    # While the bag holds some of them, nobody can say which they are.
    if answers.loose == draft.pool.total() <= game.rules.rack * len(game.players):
        st.html(controls.rack_html(draft.pool.elements(), game.rules.tiles))
        with st.container(horizontal=True, key="row-takers"):
            for player in filter(draft.can_take_rest, draft.holders):
                label = t("end.rest_to", count=answers.loose, name=game.players[player])
                given = replace(answers, draft=draft.with_rest(player)).ask_again(player).answered()
                controls.button(page, f"rest-to-{player}", label, partial(keep, given))


def _finish(page: Page, draft: RackDraft) -> None:
    page.change(lambda game: draft.finish(game, now=time.time()))
    page.go()


def _reopen(page: Page) -> None:
    page.change(edits.reopen)
    page.go()


def _result(page: Page, game: Game) -> None:
    seat = seat_class(game.winners[0] if len(game.winners) == 1 else None)
    trophy = components.icon_html("trophy")
    words = escape(game_words.result(game, page.t))
    st.html(f'<div class="ts-result {seat}" role="status">{trophy}{words}</div>')
    if len(game.winners) < game.totals.count(max(game.totals)):
        components.note(page.t("result.tie_rule"))
    _count(page, game)
    recap.cheer(page)


def _count(page: Page, game: Game) -> None:
    """How the totals come from the points so far, the racks and the clock."""
    t, settlement = page.t, game.settlement
    if settlement is None:
        return
    columns = {t("end.racks"): settlement.rack_points}
    if any(settlement.time_points):
        columns[t("end.time")] = settlement.time_points
    rows = {}
    for player, name in enumerate(game.players):
        changes, total = [points[player] for points in columns.values()], game.totals[player]
        changed = ["+" * (points > 0) + signed(points) for points in changes]
        rows[name_html(name, player)] = [signed(total - sum(changes)), *changed, signed(total)]
    controls.table([t("end.so_far"), *columns, t("end.total")], rows, name="count")
