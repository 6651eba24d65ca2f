"""An evening at a glance: who is here before the first round, then the round, and at last who won."""

from functools import partial
from html import escape

import streamlit as st

from engine.tournament import SYSTEMS, tsh
from tilesight.club import changes, pairing, words
from tilesight.club.evening import Board
from tilesight.page.evening import boards, phones, results, rules, seating
from tilesight.page.evening.desk import Desk, tables
from tilesight.page.kit import components, controls
from tilesight.page.setup import roll_call


def show(desk: Desk) -> None:
    page, evening = desk.page, desk.evening
    if evening.finished:
        _final(desk)
    elif evening.rounds:
        page.site.keep_awake()
        _under_way(desk)
    else:
        components.heading(page.t("evening.who_is_here"))
        seating.ticks(desk)
        desk.link("rules", rules.summary(desk), "rules", icon="tune")
        _rounds_left(desk)
        _pairing(desk, look="main")
        _undo(desk)
    phones.room_link(page)
    _more(desk)


def _under_way(desk: Desk) -> None:
    t, now, evening = desk.page.t, desk.now, desk.evening
    components.heading(t("evening.round", round=len(evening.rounds)))
    _rounds_left(desk)
    _questions(desk)
    seating.vacancies(desk)
    if waiting := [board for board in now.unsettled if now.result(board).state != "disputed"]:
        components.note(f"{words.missing(now, t)} {t('evening.tap_a_table')}")
        # A board that scores itself is the last that a slip is likely to be for.
        board = min(waiting, key=lambda board: now.result(board).state == "playing")
        label = t("evening.enter_slip_of", names=words.players(now, board))
        desk.link("next-slip", label, "slip", look="main", icon="edit_note", board=board)
    elif not now.unsettled:
        is_over = evening.has_run_its_course
        _pairing(desk, look="plain" if is_over else "main")
        _finish(desk, "main" if is_over else "plain")
    _undo(desk)
    _boards(desk)
    with controls.tool_row("evening"):
        desk.link("here", t("evening.who_is_here"), "here", look="tool", icon="how_to_reg")
        desk.link("swap", t("evening.swap"), "swap", look="tool", icon="swap_horiz")
        desk.link("rules", t("option.preset"), "rules", look="tool", icon="tune")
    controls.subheading(t("evening.standings"))
    boards.standings(desk.page, now)


def _final(desk: Desk) -> None:
    page, now = desk.page, desk.now
    components.heading(words.title(now, page.t))
    st.html(f'<div class="ts-result">{escape(words.winners(now, page.t))}</div>')
    _questions(desk)
    boards.standings(page, now)
    _files(desk)
    _undo(desk)
    _boards(desk)


def _questions(desk: Desk) -> None:
    for board in desk.now.unsettled:
        if desk.now.result(board).state == "disputed":
            results.question(desk, board)


def _pairing(desk: Desk, *, look: controls.Look) -> None:
    page, evening = desk.page, desk.evening
    t, number = page.t, len(evening.rounds) + 1
    ahead = evening.ahead[0] if evening.ahead else None
    if ahead and ahead.boards:
        components.note(t("evening.paired_ahead"))
    if not (ahead and ahead.boards and ahead.players.issuperset(evening.here)):
        _system(desk)
    if evening.rounds and len(evening.here) > 1:
        _forewarnings(desk)

    def pair() -> None:
        roll_call.check_answered(seating.ROLL_CALL)
        desk.organiser.pair(number, tables(page, len(evening.here) // 2))

    label = t("evening.pair", round=number)
    controls.button(page, "pair", label, pair, look=look, about=str(number), disabled=len(evening.here) < 2)


def _forewarnings(desk: Desk) -> None:
    """Who will be missing in the next round, and who will meet again in it."""
    t, now, evening = desk.page.t, desk.now, desk.evening
    number, seated = len(evening.rounds) + 1, [*evening.rounds[-1:], *evening.ahead[:1]]
    gone = {now.name(player) for round_ in seated for player in round_.players if not now.is_here(player)}
    if gone:
        components.advice(t("evening.not_in_round", round=number, names=", ".join(sorted(gone))))
    if evening.system != "king":
        again = (b for b in pairing.coming(now).boards if now.have_met(*b.players, before=number))
        if names := ", ".join(words.players(now, board) for board in again):
            components.advice(t("evening.rematches", round=number, names=names))


def _rounds_left(desk: Desk) -> None:
    if desk.evening.system == "round-robin" and len(desk.evening.here) > 1:
        components.note(desk.page.t("evening.rounds_left", rounds=pairing.rounds_left(desk.now)))


def _system(desk: Desk) -> None:
    t, evening = desk.page.t, desk.evening
    system = controls.chips(
        t("evening.system"),
        SYSTEMS,
        evening.system,
        lambda s: t(f"evening.{s}"),
        key=f"system-{evening.system}",
    )
    if system != evening.system:
        desk.organiser.take(partial(changes.set_system, system=system))
        st.rerun()
    components.note(t(f"evening.help_{system}"))


def _finish(desk: Desk, look: controls.Look) -> None:
    finish = partial(desk.organiser.take, changes.finish)
    controls.button(desk.page, "finish", desk.page.t("evening.finish"), finish, look=look, icon="flag")


def _boards(desk: Desk) -> None:
    t, now, evening = desk.page.t, desk.now, desk.evening
    numbers = range(1, (latest := len(evening.rounds)) + 1)
    number = (
        controls.chips(t("evening.rounds"), numbers, latest, str, key=f"round-{latest}") if latest > 1 else 1
    )
    with st.container(key="meetings"):
        for board in evening.rounds[number - 1].boards:
            with st.container(key=f"meeting-{board.key}"):
                _board(desk, board)
    if bye := words.left_over(now, number, t):
        controls.text(bye)
    if number == latest and not evening.finished:
        seating.latecomers(desk)


def _board(desk: Desk, board: Board) -> None:
    now = desk.now
    st.html(boards.board_html(now, board, desk.page.t))
    part = "slip" if now.result(board).state in ("open", "playing") else "correct"
    desk.link(f"board-{board.key}", words.players(now, board), part, look="cover", board=board)


def _undo(desk: Desk) -> None:
    page, organiser, seen = desk.page, desk.organiser, desk.now.revision
    t, about = page.t, str(seen.number)
    if seen.redo_to is not None:
        with st.container(horizontal=True, vertical_alignment="center", key="row-redo"):
            components.note(t("undo.undone", what=words.step(desk.now, organiser.step_of(seen.redo_to), t)))
            redo = partial(organiser.redo, seen)
            controls.button(page, "redo", t("undo.redo"), redo, icon="redo", about=about, narrow=True)
    if seen.undo_to is not None:
        with st.container(horizontal=True, vertical_alignment="center", key="row-undo"):
            components.note(t("undo.last_change", what=words.step(desk.now, desk.evening.step, t)))
            undo = partial(organiser.undo, seen)
            controls.button(
                page, "undo", t("turn.undo"), undo, look="quiet", icon="undo", about=about, narrow=True
            )


def _files(desk: Desk) -> None:
    page, t = desk.page, desk.page.t
    address = f"api/evenings/{desk.now.entry.id}"
    components.download_link(t("evening.page"), f"{address}.html")
    components.download_link(t("evening.csv"), f"{address}.csv")
    components.download_link(t("evening.tsh"), f"{address}.t")
    components.advice(*map(page.explain, tsh.dumps(desk.now.for_tsh).warnings))


def _more(desk: Desk) -> None:
    page, evening = desk.page, desk.evening
    t = page.t
    if evening.rounds and not evening.finished:
        with st.expander(t("evening.files"), icon=":material/download:"):
            _files(desk)
        if desk.now.unsettled:
            with st.expander(t("evening.without_waiting"), icon=":material/fast_forward:"):
                components.note(t("evening.without_waiting_help"))
                _pairing(desk, look="plain")
                _finish(desk, "plain")
    label = t("evening.new") if evening.finished else t("evening.others")
    controls.link(
        page, "evenings", label, "evening", look="plain" if evening.finished else "quiet", part="new"
    )

    def delete() -> None:
        desk.organiser.delete()
        page.go("evening", part="new")

    if st.session_state.get("deleting-evening") == desk.now.entry.id:
        components.advice(t("evening.delete_sure"))
        controls.confirm(
            page, "deleting-evening", delete, keep=t("evening.keep"), go_ahead=t("evening.delete")
        )
    elif not evening.is_under_way or desk.now.revision.undo_to is None:
        ask = controls.remember("deleting-evening", desk.now.entry.id)
        controls.button(page, "delete-evening", t("evening.delete"), ask, look="quiet", icon="delete")
