"""Earlier turns that a photo puts right. Commit takes them too, unless they are declined."""

from __future__ import annotations

from contextlib import AbstractContextManager
from functools import partial
from html import escape

import streamlit as st

import vision
from tilesight.i18n.turn_words import player_name
from tilesight.page.context import Page
from tilesight.page.kit import components, controls
from tilesight.table import Shown, answers, wording


def show(page: Page, shown: Shown) -> None:
    t = page.t
    worded = [repair for repair in shown.repairs if repair.kind == "worded"]
    for repair in worded:
        _word(page, shown, repair, worded)
    for repair in (repair for repair in shown.repairs if repair not in worded):
        finding = wording.finding(page.seat, shown.game, repair)
        with _box(repair, finding, wording.effect(shown.game, repair, t)):
            _answer(page, shown, repair, "decline", t("repair.decline"))
    for repair in shown.declined:
        components.advice(t("repair.declined", finding=wording.finding(page.seat, shown.game, repair)))
        _answer(page, shown, repair, "accept", t("repair.accept"))


def _word(page: Page, shown: Shown, repair: vision.Repair, worded: list[vision.Repair]) -> None:
    """A turn that was just its points. Its tiles are not the next player's, so there is no declining."""
    t, game, index = page.t, shown.game, repair.turn
    old, new = game.turns[index], answers.with_words(game, worded).turns[index]
    said = t("repair.worded", number=index + 1, name=player_name(game, old), new=wording.scored(new, t))
    if new.score == old.score:
        components.note(said)
        return
    points = t("speech.points", count=old.score)
    keep = partial(page.change, partial(answers.with_words, worded=worded, keeping=index))
    with _box(repair, said, t("repair.miscounted", old=points)):
        label = t("repair.keep_points", old=points)
        controls.button(page, f"keep-{_name(repair)}", label, keep, look="quiet", about=shown.fingerprint)


def totals(page: Page, shown: Shown) -> None:
    """What Commit leads to, where that is more than one score added."""
    if shown.repairs and not shown.problem:
        totals = wording.new_totals(page.table.preview(shown.change), page.t)
        st.html(f'<p class="ts-afterwards">{escape(totals)}</p>')


def _box(repair: vision.Repair, finding: str, effect: str) -> AbstractContextManager[object]:
    box = st.container(key=f"repair-{_name(repair)}", gap=None)
    box.html(f'<div class="ts-repair" role="alert"><b>{escape(finding)}</b> {escape(effect)}</div>')
    return box


def _answer(page: Page, shown: Shown, repair: vision.Repair, answer: str, label: str) -> None:
    act = partial(page.seat.answer, shown, repair, accepted=answer == "accept")
    controls.button(page, f"{answer}-{_name(repair)}", label, act, look="quiet", about=shown.fingerprint)


def _name(repair: vision.Repair) -> str:
    return f"{repair.kind}-{min(repair.tiles).name}"
