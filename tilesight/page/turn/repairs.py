"""Earlier turns that a photo puts right. Commit takes them too, unless they are declined."""

from __future__ import annotations

from functools import partial
from html import escape

import streamlit as st

import vision
from engine import Game, Turn
from tilesight.i18n import Translator, game_words
from tilesight.i18n.turn_words import action, player_name
from tilesight.page.context import Page
from tilesight.page.kit import components, controls
from tilesight.table import Shown, answers


def show(page: Page, shown: Shown) -> None:
    t = page.t
    worded = [repair for repair in shown.repairs if repair.kind == "worded"]
    for repair in worded:
        _word(page, shown, repair, worded)
    for repair in (repair for repair in shown.repairs if repair not in worded):
        finding, effect = _finding(page, shown.game, repair), _effect(shown.game, repair, t)
        with st.container(key=f"repair-{_name(repair)}", gap=None):
            st.html(f'<div class="ts-repair" role="alert"><b>{escape(finding)}</b> {escape(effect)}</div>')
            _answer(page, shown, repair, "decline", t("repair.decline"))
    for repair in shown.declined:
        components.advice(t("repair.declined", finding=_finding(page, shown.game, repair)))
        _answer(page, shown, repair, "accept", t("repair.accept"))


def _word(page: Page, shown: Shown, repair: vision.Repair, worded: list[vision.Repair]) -> None:
    """A turn that was just its points. Its tiles are not the next player's, so there is no declining."""
    t, game, index = page.t, shown.game, repair.turn
    old, new = game.turns[index], answers.with_words(game, worded).turns[index]
    said = t("repair.worded", number=index + 1, name=player_name(game, old), new=_scored(new, t))
    if new.score == old.score:
        components.note(said)
        return
    points = t("speech.points", count=old.score)
    kept = t("repair.miscounted", old=points)
    keep = partial(page.change, partial(answers.with_words, worded=worded, keeping=index))
    with st.container(key=f"repair-{_name(repair)}", gap=None):
        st.html(f'<div class="ts-repair" role="alert"><b>{escape(said)}</b> {escape(kept)}</div>')
        label = t("repair.keep_points", old=points)
        controls.button(page, f"keep-{_name(repair)}", label, keep, look="quiet", about=shown.fingerprint)


def totals(page: Page, shown: Shown) -> None:
    """What Commit leads to, where that is more than one score added."""
    if shown.repairs and not shown.problem:
        totals = game_words.standings(page.table.preview(shown.change).after)
        st.html(f'<p class="ts-afterwards">{escape(page.t("edit.new_totals", totals=totals))}</p>')


def _answer(page: Page, shown: Shown, repair: vision.Repair, answer: str, label: str) -> None:
    act = partial(page.seat.answer, shown, repair, accepted=answer == "accept")
    controls.button(page, f"{answer}-{_name(repair)}", label, act, look="quiet", about=shown.fingerprint)


def _name(repair: vision.Repair) -> str:
    return f"{repair.kind}-{min(repair.tiles).name}"


def _finding(page: Page, game: Game, repair: vision.Repair) -> str:
    """What the photo shows."""
    squares = sorted(repair.tiles)
    had = [(square, game.board[square]) for square in squares if square in game.board]
    has = [(square, tile) for square in squares if (tile := repair.tiles[square])]
    old, new = (
        ", ".join(f"{tile.face} ({page.label(square)})" for square, tile in each) for each in (had, has)
    )
    return page.t(f"repair.{repair.kind}", old=old, new=new)


def _effect(game: Game, repair: vision.Repair, t: Translator) -> str:
    """What becomes of that turn."""
    turn = game.turns[repair.turn]
    if repair.kind == "swapped":
        return t("repair.scores_stay")
    if repair.kind == "missed":
        turn = repair.apply(game).turns[repair.turn]
        return t(
            "repair.turn_comes", number=repair.turn + 1, name=player_name(game, turn), new=_scored(turn, t)
        )
    if turn.player is None:
        return t("repair.start")
    which = {"number": repair.turn + 1, "name": player_name(game, turn), "old": _scored(turn, t)}
    if repair.kind == "dropped":
        return t("repair.turn_goes", **which)
    return t("repair.turn_becomes", **which, new=_scored(repair.apply(game).turns[repair.turn], t))


def _scored(turn: Turn, t: Translator) -> str:
    return f"{action(turn, t)} ({t('speech.points', count=turn.score)})"
