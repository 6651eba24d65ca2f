"""The verify screen: the move and its score beside the photo, to be corrected and committed."""

from collections.abc import Callable, Iterable
from functools import partial
from html import escape

import streamlit as st

from engine import BLANK, Board, Exchange, Pass, Play, Turn, Withdraw
from tilesight.i18n.turn_words import action, main_word, player_name
from tilesight.page.camera import camera, hands_free
from tilesight.page.context import Page, markdown_safe
from tilesight.page.kit import components, controls
from tilesight.page.review import rack_scan
from tilesight.page.turn import (
    blanks,
    catching_up,
    edit_forms,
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
from tilesight.table import Shown, Step
from tilesight.table.catching_up import so_far
from tilesight.table.draft import Preview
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
            _advice(page, shown)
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
    repairs.totals(page, shown)
    if shown.unchanged:
        _unchanged_choice(page, shown)
    elif shown.left_lying:
        _yes_or_no(
            page, shown, ("commit", "verify.laid_again"), ("cleared", "verify.taken_off"), likely=False
        )
    elif shown.draft.withdraws:
        _yes_or_no(page, shown, ("withdraw", "verify.take_back"), ("stays", "verify.it_stays"), likely=True)
    elif not blanks.ask_new(page, shown):
        _commit_button(page, shown)


def _more(page: Page, shown: Shown) -> None:
    """A photo's move has one fold for all else. A retake stands before it where the photo left a doubt."""
    t, draft = page.t, shown.draft
    retake_first = bool(draft.photo) and (not draft.proposed or "doubt" in objections(shown))
    rack_scan.offer(page, shown.after)
    if shown.asks_for_order and draft.photo and not draft.ordered:
        photo_trouble.offer(page, "join", draft.photo)
    if retake_first:
        camera.button(page, t("verify.retake"), prominent=False)
    with st.expander(t("verify.more")) if draft.proposed else st.container():
        for turn in shown.preview.turns:
            if turn.breakdown and not shown.asks_for_order:
                st.html(move_card.sum_html(turn.breakdown, t))
        if not shown.unchanged:
            _player_choice(page, shown)
            _other_ways(page, shown)
        if draft.photo and not retake_first:
            camera.button(page, t("verify.retake"), prominent=False)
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


def _advice(page: Page, shown: Shown) -> None:
    t, texts = page.t, []
    if last := shown.recorded_meanwhile:
        texts.append(t("verify.meanwhile", name=player_name(shown.game, last), move=action(last, t)))
    if shown.draft.undone and not page.table.undone_step:
        texts.append(t("verify.undone"))
    if shown.preview.turns:
        texts += edit_forms.surplus(page, Step(shown.game, shown.after))
    if shown.base.wordless and not shown.draft.proposed:
        texts.append(t("points.not_on_board"))
    asked_below = (square for square, tile in shown.draft.tiles.items() if tile == BLANK)
    if shown.unsure.difference(asked_below, *(repair.tiles for repair in shown.repairs)):
        texts.append(t("verify.check_squares"))
    elif shown.needs_a_look:
        texts.append(t("verify.check"))
    if shown.proposal:
        asked = "several_plays" if shown.asks_for_split or shown.catches_up else None
        texts += (page.advise(advice) for advice in shown.proposal.advice if advice.code != asked)
    components.advice(*texts)


def _other_versions(page: Page, shown: Shown) -> None:
    """What else is known of this turn, each with the button that shows it."""
    t, draft, seat = page.t, shown.draft, page.seat

    def offer(name: str, text: str, take: Callable[[], None]) -> None:
        with st.container(horizontal=True, vertical_alignment="center", key=f"row-offer-{name}"):
            components.advice(text)
            controls.button(page, f"show-{name}", t(f"verify.show_{name}"), take, about=draft.id, narrow=True)

    if other := shown.corrected_elsewhere:
        text = t("verify.corrected_elsewhere", move=_summary(page, other.preview(shown.base)))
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
        summary=_summary(page, shown.preview) if not (draft.empty or shown.asks_for_order) else "",
        hints=hints,
    )


def _summary(page: Page, preview: Preview) -> str:
    if preview.problem:
        return page.explain(preview.problem).partition(". ")[0]
    plays = (turn for turn in preview.turns if not isinstance(turn.event, Pass))
    return " · ".join(
        f"{action(turn, page.t)}: {page.t('speech.points', count=turn.score)}" for turn in plays
    )


def _button(
    page: Page,
    shown: Shown,
    name: str,
    label: str,
    act: Callable[[], object],
    *,
    look: controls.Look = "plain",
    icon: str = "",
    disabled: bool = False,
) -> None:
    # The same for two photos of one move, so that a tap counts when another arrives.
    about = shown.fingerprint
    controls.button(page, name, label, act, look=look, icon=icon, about=about, disabled=disabled)


def _committing(
    page: Page, shown: Shown, *, then: type[Pass | Exchange] | None = None, view: str = ""
) -> Callable[[], None]:
    def commit() -> None:
        page.seat.commit(shown, then=then)
        if view:
            page.go(view)

    return commit


def _discarding(page: Page, shown: Shown) -> Callable[[], None]:
    return partial(page.seat.discard, shown.draft)


def _commit_button(page: Page, shown: Shown) -> None:
    preview = shown.preview
    if not preview.problem:
        challenge.learner_check(
            page, [word for turn in preview.turns if turn.breakdown for word in turn.words]
        )
    look: controls.Look = "plain" if camera.next_turn_button(page) else "main"
    label, blocked = page.t("repair.commit" if shown.repairs else "verify.commit"), shown.problem is not None
    _button(page, shown, "commit", label, _committing(page, shown), look=look, icon="check", disabled=blocked)


def _yes_or_no(page: Page, shown: Shown, yes: tuple[str, str], no: tuple[str, str], *, likely: bool) -> None:
    """Each answer is a button's name and text. A yes commits, and a no discards."""
    answers = [(*no, _discarding(page, shown), False), (*yes, _committing(page, shown), bool(shown.problem))]
    looks: tuple[controls.Look, ...] = ("plain", "main")
    with st.container(horizontal=True, key="row-withdrawal"):
        for (name, text, act, blocked), look in zip(answers if likely else answers[::-1], looks, strict=True):
            _button(page, shown, name, page.t(text), act, look=look, disabled=blocked)


def _unchanged_choice(page: Page, shown: Shown) -> None:
    """Once play has begun it is most likely a pass."""
    t, passes = page.t, bool(shown.change.events)
    text = "verify.passed" if passes else "turn.on_turn" if shown.cleared else "verify.not_begun"
    label = t(text, name=shown.game.players[shown.game.on_turn])
    _button(page, shown, "pass" if passes else "same", label, _committing(page, shown), look="main")
    with controls.tool_row("unchanged"):
        _skip_tools(page, shown, ("exchange",) if passes else ("pass", "exchange"))
        if passes:
            label, discard = t("verify.same_photo"), _discarding(page, shown)
            _button(page, shown, "same", label, discard, look="tool", icon="content_copy")


def _skip_tools(page: Page, shown: Shown, names: Iterable[str], *, disabled: bool = False) -> None:
    for name in names:
        icon, kind = SKIPS[name]
        skip = _committing(page, shown, then=kind)
        _button(page, shown, name, page.t(f"turn.{name}"), skip, look="tool", icon=icon, disabled=disabled)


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
    draft, names = shown.draft, [markdown_safe(name) for name in shown.game.players]
    current = draft.player(shown.base, index)
    key = f"player-{index}-{draft.fingerprint}-{current}"

    def choose() -> None:
        # Streamlit also reports a change when it has lost the value before.
        if (chosen := st.session_state[key]) != current:
            page.seat.revise(draft.with_player(index, chosen))

    with st.container(horizontal=True, vertical_alignment="center", key=f"row-choice-player-{index}"):
        st.caption(label, width="content")
        st.segmented_control(
            label,
            range(len(names)),
            format_func=names.__getitem__,
            default=current,
            required=True,
            key=key,
            on_change=page.on_input(choose),
            label_visibility="collapsed",
            width="stretch",
        )


def _other_ways(page: Page, shown: Shown) -> None:
    """What the next player does about a play, which commits it first; and dropping the move."""
    t, draft, preview = page.t, shown.draft, shown.preview
    if not draft.withdraws:
        is_play = not (preview.problem or shown.asks_for_order) and isinstance(preview.events[-1], Play)
        if is_play:
            components.note(t("verify.and_then", name=shown.game.players[preview.turns[-1].standing.on_turn]))
        with controls.tool_row("and-then"):
            _skip_tools(page, shown, SKIPS, disabled=not (is_play or draft.empty))
            if len(shown.game.players) > 1:
                label, ask = t("turn.challenge"), _committing(page, shown, view="challenge")
                _button(page, shown, "challenge", label, ask, look="tool", icon="gavel", disabled=not is_play)
        label = t("verify.discard") if draft.photo else t("verify.cancel")
        _button(page, shown, "discard", label, _discarding(page, shown), icon="close")
