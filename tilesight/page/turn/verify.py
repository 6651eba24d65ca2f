"""The verify screen: the move and its score beside the photo, to be corrected and committed."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from html import escape

import streamlit as st

from engine import Board, Exchange, Pass, Turn, Withdraw
from tilesight.i18n.turn_words import main_word, player_name
from tilesight.page.camera import camera, hands_free
from tilesight.page.context import Page
from tilesight.page.kit import components, controls
from tilesight.page.review import rack_scan
from tilesight.page.turn import (
    blanks,
    catching_up,
    move_card,
    photo_questions,
    photo_trouble,
    repairs,
    score_sheet,
    splits,
    tile_editor,
    undo,
)
from tilesight.page.words import challenge
from tilesight.table import Shown, wording
from tilesight.table.catching_up import so_far
from tilesight.table.splits import corrected
from tilesight.table.unattended import objections

SKIPS: dict[str, tuple[str, type[Pass | Exchange]]] = {
    "pass": ("skip_next", Pass),
    "exchange": ("swap_horiz", Exchange),
}
"""Each button's icon and event."""


def show(page: Page, shown: Shown) -> None:
    with st.container(key="stage"):
        with st.container(key="move"):
            if "then" in st.query_params:
                components.advice(page.t("verify.first"))
            undo.redo_row(page)
            repairs.show(page, shown)
            _cards(page, shown)
            if page.table.kind == "demo":
                components.note(page.t("demo.compare"))
            components.advice(*wording.remarks(page.seat, shown))
            _other_versions(page, shown)
            if shown.proposal:
                photo_questions.show(page, shown.proposal)
        with st.container(key="picture"):
            _editor(page, shown)
        with st.container(key="decision"):
            _decision(page, shown)
        with st.container(key="more"):
            _more(page, shown)


def _decision(page: Page, shown: Shown) -> None:
    """One question, whose likeliest answer is the main button."""
    if photo_questions.asks_tiles(page, shown) or (shown.asks_for_order and not shown.left_lying):
        return
    t, button, blocked = page.t, _button(page, shown), shown.problem is not None
    commit, discard = partial(page.seat.commit, shown), partial(page.seat.discard, shown.draft)
    repairs.totals(page, shown)
    if shown.unchanged:
        passes = bool(shown.change.events)
        text = "verify.passed" if passes else "turn.on_turn" if shown.cleared else "verify.not_begun"
        name = shown.game.players[shown.game.on_turn]
        button("pass" if passes else "same", t(text, name=name), commit, look="main")
        with controls.tool_row("unchanged"):
            _skip_tools(page, shown, ["exchange"] if passes else SKIPS)
            if passes:
                button("same", t("verify.same_photo"), discard, look="tool", icon="content_copy")
    elif shown.left_lying:
        with st.container(horizontal=True, key="row-withdrawal"):
            take = partial(page.seat.revise, replace(shown.draft, touched=True))
            button("laid-again", t("verify.laid_again"), take)
            button("cleared", t("verify.taken_off"), discard, look="main")
    elif shown.new_blanks:
        blanks.ask_new(page, shown)
    elif shown.draft.withdraws:
        with st.container(horizontal=True, key="row-withdrawal"):
            button("stays", t("verify.it_stays"), discard)
            button("withdraw", t("verify.take_back"), commit, look="main", disabled=blocked)
    else:
        if not blocked:
            challenge.learner_check(page, [word for turn in shown.preview.turns for word in turn.words])
        look = "plain" if camera.next_turn_button(page) else "main"
        label = t("repair.commit" if shown.corrects else "verify.commit")
        button("commit", label, commit, look=look, icon="check", disabled=blocked)


def _more(page: Page, shown: Shown) -> None:
    """A photo's move has one fold for all else. A retake stands before it where the photo left a doubt."""
    t, draft = page.t, shown.draft
    retake_first = bool(draft.photo) and (not draft.proposed or "doubt" in objections(shown))
    rack_scan.offer(page, shown.after)
    if shown.asks_for_order and draft.photo and not draft.ordered:
        photo_trouble.offer(page, "join", draft.photo)
    if retake_first:
        camera.button(page, t("verify.retake"), prominent=False)
    if not draft.proposed:
        _all_else(page, shown)
        return
    with controls.fold(t("verify.more"), "more") as fold:
        if draft.photo and not retake_first:  # also while closed, as a restart goes on with this camera
            camera.button(page, t("verify.retake"), prominent=False)
        if fold.open:
            _all_else(page, shown)


def _all_else(page: Page, shown: Shown) -> None:
    t, draft = page.t, shown.draft
    for turn in shown.preview.turns:
        if turn.breakdown and not shown.asks_for_order:
            st.html(move_card.sum_html(turn.breakdown, t))
    if not shown.unchanged:
        _player_choice(page, shown)
        _and_then(page, shown)
        label, discard = t("verify.discard" if draft.photo else "verify.cancel"), page.seat.discard
        _button(page, shown)("discard", label, partial(discard, draft), icon="close")
    hands_free.auto_confirm_switch(page)
    undo.undo_row(page)
    score_sheet.show(page)


def _cards(page: Page, shown: Shown) -> None:
    t, game, preview = page.t, shown.base, shown.preview
    if shown.unchanged:
        components.heading(t("verify.cleared" if shown.cleared else "verify.unchanged"))
        return
    if withdrawal := shown.left_lying:
        st.html(_question_html(t("verify.left_lying", word=main_word(withdrawal)), t("challenge.withdrawn")))
        return
    if shown.draft.empty and not shown.problem:
        components.note(t("repair.nothing_new"))
        return
    if shown.draft.empty:
        components.heading(t("verify.enter", name=game.players[shown.draft.player(game, 0)]))
        components.note(t("verify.enter_help"))
        return
    cards, passes = [], []
    for turn in _settled_turns(shown):
        name = player_name(game, turn)
        if isinstance(turn.event, Pass):
            passes.append(name)
        elif isinstance(turn.event, Withdraw):
            price = t("verify.withdrawn_help", name=name, points=t("speech.points", count=-turn.score))
            cards.append(_question_html(t("verify.withdrawn", word=main_word(turn)), price))
        elif passes or not shown.asks_for_split:
            remark = t("verify.after_passes", count=len(passes), names=", ".join(passes)) if passes else ""
            cards.append(move_card.card_html(game, turn, t, remark=remark, with_sum=False))
            passes = []
    if preview.problem:
        cards.append(move_card.problem_html(page.explain(preview.problem)))
    if cards:
        st.html("".join(cards))
    if shown.asks_for_split:
        splits.show(page, shown)
    if shown.asks_for_order:
        catching_up.ask(page, shown)
        _played_by(page, shown, shown.draft.ordered, t("verify.played_by"))
    catching_up.start_again(page, shown)


def _settled_turns(shown: Shown) -> tuple[Turn, ...]:
    """Without the plays whose order is still a guess."""
    if shown.asks_for_order:
        return so_far(shown.base, shown.draft).turns[len(shown.base.turns) :]
    return shown.preview.turns


def _question_html(question: str, text: str) -> str:
    return f'<div class="ts-question" role="alert"><b>{escape(question)}</b>{escape(text)}</div>'


def _other_versions(page: Page, shown: Shown) -> None:
    """What else is known of this turn, each with the button that shows it."""
    t, draft, seat = page.t, shown.draft, page.seat

    def offer(name: str, text: str, take: Callable[[], None]) -> None:
        with st.container(horizontal=True, vertical_alignment="center", key=f"row-offer-{name}"):
            components.advice(text)
            controls.button(page, f"show-{name}", t(f"verify.show_{name}"), take, about=draft.id, narrow=True)

    if other := shown.corrected_elsewhere:
        text = t("verify.corrected_elsewhere", move=wording.summary(page.seat, other.preview(shown.base)))
        offer("corrected", text, lambda: seat.adopt(draft, other))
    if shown.newer_photo:
        offer("newer", t("verify.newer_photo"), lambda: seat.discard(draft))


def _editor(page: Page, shown: Shown) -> None:
    game, draft, proposal = shown.base, shown.draft, shown.proposal
    gone = draft.gone(game)
    has_photo = draft.photo and page.site.store.has_photo(page.table.id, draft.photo)
    free = [square for square in components.SQUARES if square not in game.board or square in gone]
    hints = tile_editor.Hints(
        photo=components.photo_url(page, draft.photo, straight=True) if draft.photo and has_photo else None,
        proposed=draft.proposed,
        unsure=shown.unsure,
        gone=gone,
        likeliest={square: proposal.reading.likeliest(square) for square in free} if proposal else {},
        seats={} if shown.asks_for_order else shown.players,
    )

    def correct(tiles: Board) -> None:
        page.on_input(lambda: page.seat.revise(corrected(game, draft, tiles)))()

    tile_editor.edit_tiles(
        page,
        game.board,
        draft.tiles,
        subject=draft.id,
        on_change=correct,
        summary=wording.summary(page.seat, shown.preview)
        if not (draft.empty or shown.asks_for_order)
        else "",
        hints=hints,
    )


def _player_choice(page: Page, shown: Shown) -> None:
    """Among several plays the splits set the order, and another player means that somebody passed."""
    t, plays = page.t, shown.draft.plays
    if shown.asks_for_order or len(shown.game.players) == 1:
        return
    if len(plays) > 1:
        with st.expander(t("verify.passed_between")):
            for index in range(len(plays)):
                _played_by(page, shown, index, t("verify.play_number", number=index + 1))
    elif plays[0].tiles or shown.problem:
        _played_by(page, shown, 0, t("verify.played_by"))
    if shown.splits and not shown.asks_for_split:
        with st.expander(t("verify.two_turns")):
            splits.show(page, shown)


def _played_by(page: Page, shown: Shown, index: int, label: str) -> None:
    draft, current = shown.draft, shown.draft.player(shown.base, index)
    key = f"player-{index}-{draft.fingerprint}-{current}"
    among = sorted({current, *shown.game.playing})
    if (chosen := controls.player(page, label, current, key=key, among=among)) != current:
        page.seat.revise(draft.with_player(index, chosen))
        st.rerun()


def _button(page: Page, shown: Shown) -> Callable[..., None]:
    # The same for two photos of one move, so that a tap counts when another arrives.
    return partial(controls.button, page, about=shown.fingerprint)


def _skip_tools(page: Page, shown: Shown, names: Iterable[str]) -> None:
    for name in names:
        icon, kind = SKIPS[name]
        skip = partial(page.seat.commit, shown, then=kind)
        _button(page, shown)(name, page.t(f"turn.{name}"), skip, look="tool", icon=icon)


def _and_then(page: Page, shown: Shown) -> None:
    """What the next player does about a play, which commits it first."""
    t, laid = page.t, shown.is_settled_play

    def doubt() -> None:
        page.seat.commit(shown)
        page.go("challenge")

    if laid:
        components.note(t("verify.and_then", name=shown.game.players[shown.after.on_turn]))
    elif not shown.draft.empty:
        return
    with controls.tool_row("and-then"):
        _skip_tools(page, shown, SKIPS)
        if len(shown.game.players) > 1 and laid:
            _button(page, shown)("challenge", t("turn.challenge"), doubt, look="tool", icon="gavel")
