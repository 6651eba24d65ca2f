"""The end of a game: the tiles left, the last count, and the winner."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape

import streamlit as st

from engine import Game, edits
from tilesight.i18n import game_words
from tilesight.page.context import Page
from tilesight.page.ending import recap
from tilesight.page.kit import components, controls
from tilesight.page.kit.players import name_html, seat_class
from tilesight.page.review import rack_editor
from tilesight.page.turn import clock
from tilesight.page.turn.move_card import signed
from tilesight.table.last_tiles import LastTiles
from tilesight.table.rack_entry import Entry
from tilesight.table.racks import RackDraft

Keep = Callable[[LastTiles], None]
_FORM = "last-tiles"
_MOST_LIKELY_LOST = 3  # tiles; a bag that should hold more is hardly empty


def banner(page: Page) -> None:
    """On the game's screen: turns that do not fit, an end that the rules have reached, or the winner."""
    t, game = page.t, page.game
    if game.misfits:
        components.advice(t("edit.misfits", count=len(game.misfits)))
        controls.link(page, "to-misfits", t("edit.put_right"), "edit")
    if game.finished:
        _result(page, game)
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
    clock.hold(page)
    answers = LastTiles.resume(page.game, page.table.desk.form(_FORM))

    def keep(changed: LastTiles) -> None:
        page.seat.keep_form(_FORM, changed.to_data())

    if answers.asked is not None:
        _question(page, answers, answers.asked, keep)
    elif answers.claimed_out is not None:
        _bag_question(page, answers, answers.claimed_out, keep)
    else:
        _summary(page, answers, keep)


def _question(page: Page, answers: LastTiles, player: int, keep: Keep) -> None:
    t, game, draft, entry = page.t, page.game, answers.draft, answers.entry

    def keep_rack(changed: Entry) -> None:
        keep(answers.with_entry(changed))

    rack_editor.heading(page, player, t("end.question"))
    if rack_editor.show(page, player, entry, keep_rack):
        return
    if taken := answers.not_left:
        components.advice(t("rack.not_left", tiles=", ".join(taken)))
    label, answer = t("end.next" if entry else "end.none_left"), partial(keep, answers.answered())
    too_many = len(entry) > game.rules.rack
    done = partial(
        controls.button,
        page,
        f"rack-done-{player}",
        label,
        answer,
        look="main" if entry else "plain",
        disabled=too_many,
    )
    # After a photo the answer comes first. Tapped tiles must not move what is below the finger.
    if photographed := any(tile.likeliest for tile in entry):
        done()
    rack_editor.camera_button(page, player, t("rack.retake" if photographed else "rack.take"), keep_rack)
    rack_editor.offer_tiles(page, "pool", {face: draft.pool[face] for face in game.unseen}, entry, keep_rack)
    if not game.bag:
        all_these = partial(keep, replace(answers, draft=draft.with_rest(player)))
        controls.button(page, "rest", t("end.all_these"), all_these, disabled=not draft.can_take_rest(player))
    if not photographed:
        done()
    if st.toggle(t("end.other_letters"), key=f"other-letters-{player}"):
        rack_editor.offer_tiles(page, "any", rack_editor.every_face(page), entry, keep_rack)


def _bag_question(page: Page, answers: LastTiles, player: int, keep: Keep) -> None:
    t, game = page.t, page.game
    name, few = game.players[player], game.bag <= _MOST_LIKELY_LOST
    rack_editor.heading(page, player, t("end.bag_question"))
    components.advice(t("end.bag_holds", count=game.bag, name=name))
    for empty in (few, not few):
        label, answer = (
            t("end.bag_empty" if empty else "end.bag_full", name=name),
            answers.with_bag(empty=empty),
        )
        look: controls.Look = "main" if empty == few else "plain"
        controls.button(page, "bag-empty" if empty else "bag-full", label, partial(keep, answer), look=look)
    again = partial(keep, answers.ask_again(player))
    controls.button(page, "has-tiles", t("end.has_tiles"), again, look="quiet")


def _summary(page: Page, answers: LastTiles, keep: Keep) -> None:
    t, game, draft = page.t, page.game, answers.draft
    components.heading(t("end.title"))
    with controls.card("racks"):
        for player in game.playing:
            name, rack = game.players[player], draft.racks[player]
            with st.container(horizontal=True, vertical_alignment="center", key=f"row-rack-{player}"):
                none = f'<p class="ts-note">{t("end.empty_rack")}</p>'
                tiles = controls.rack_html(rack, game.rules.tiles) if rack else none
                st.html(name_html(name, player) + tiles)
                again = partial(keep, answers.ask_again(player))
                controls.button(
                    page, f"change-rack-{player}", t("end.change"), again, look="quiet", narrow=True
                )
    if draft.out is not None and game.went_out != draft.out:
        components.advice(t("end.counted_out", name=game.players[draft.out]))
    if answers.loose:
        _loose_tiles(page, answers, keep)
    with page.explaining():
        _count(page, counted := draft.finish(game, now=time.time()))
        label = t("end.finish_anyway" if answers.loose else "end.finish")
        finish = partial(_finish, page, draft)
        # Another device may have started the clock again, and only the totals on the screen may be stored.
        look: controls.Look = "plain" if answers.loose else "main"
        controls.button(page, "finish", label, finish, look=look, about=str(counted.totals))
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
    if len(game.winners) < [game.totals[player] for player in game.playing].count(
        game.totals[game.winners[0]]
    ):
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
        left = f" <small>{escape(t('end.left'))}</small>" * (player in game.left)
        rows[name_html(name, player) + left] = [signed(total - sum(changes)), *changed, signed(total)]
    controls.table([t("end.so_far"), *columns, t("end.total")], rows, name="count")
