"""One past turn, and the ways to correct it. Each way shows its inputs and returns the edited game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NoReturn

import streamlit as st

from engine import (
    Board,
    End,
    Event,
    Exchange,
    FailedChallenge,
    Game,
    Join,
    Pass,
    Play,
    Points,
    SwapBlank,
    Turn,
    edits,
)
from engine.events import Move
from tilesight.i18n import game_words
from tilesight.page.context import Page, markdown_safe
from tilesight.page.widgets import components, controls, edit_forms, tile_editor

Way = Callable[[Page, int, str], Game | None]


def begin(page: Page, index: int) -> NoReturn:
    """Go to a turn, with none of the inputs left from an earlier visit."""
    st.session_state["turn-visits"] = st.session_state.get("turn-visits", 0) + 1
    page.go("edit", turn=str(index + 1))


def show(page: Page, index: int) -> None:
    t, game = page.t, page.game
    turn = game.turns[index]
    components.heading(game_words.line(game, index, t))
    if turn.misfit:
        components.advice(page.explain(turn.misfit))
    # Inputs belong to this very event, so they outlast other devices' later commits.
    key = f"{page.table.id}-{index}-{abs(hash(turn.event))}-{st.session_state.get('turn-visits', 0)}"
    ways = _ways(turn)
    way = controls.chips(t("edit.what"), list(ways), "", lambda way: t(f"way.{way}"), key=f"way-{key}")
    edited = None
    with page.explaining():
        edited = ways[way](page, index, f"{way}-{key}")
    if edited == game:
        edited = None
    if edited:
        edit_forms.preview(page, edited)
    save = partial(edit_forms.apply, page, lambda game: edited or game)
    controls.button(page, "save-edit", t("edit.save"), save, look="main", disabled=edited is None)
    controls.link(page, "all-turns", t("edit.all_turns"), "edit")
    controls.photo(page, turn.event)


def _ways(turn: Turn) -> dict[str, Way]:
    event = turn.event
    ways: dict[str, Way] = {}
    if isinstance(event, Move | Points | Join | End):
        ways["change"] = _change
    if isinstance(event, Move | FailedChallenge | SwapBlank):
        ways["give"] = _give
    if isinstance(event, Play) and len(event.tiles) > 1:
        ways["split"] = _split
    if not isinstance(event, Join):
        ways["before"] = _insert
    if not isinstance(event, End):
        ways["after"] = lambda page, index, key: _insert(page, index + 1, key)
    return ways | {"remove": _remove}


def _change(page: Page, index: int, key: str) -> Game | None:
    game, event = page.game, page.game.events[index]
    if isinstance(event, End):
        controls.link(page, "to-racks", page.t("end.correct"), "end")
        return None
    changed: Event | None = None
    if isinstance(event, Points):
        points = edit_forms.points_form(page, event, key=key)
        changed = points if points.points else None
    elif isinstance(event, Join):
        changed = _position(page, event, key)
    elif isinstance(event, Move):
        changed = _move(page, index, event, key)
    return _fitting(edits.change(game, index, changed), index) if changed else None


def _insert(page: Page, index: int, key: str) -> Game | None:
    on_turn = page.game.until(index).on_turn
    player = controls.player(page, page.t("edit.whose_turn"), on_turn, key=f"player-{key}")
    event = _swap(page, index, player, key) or _move(page, index, Pass(player), key)
    return _fitting(edits.insert(page.game, index, event), index) if event else None


def _swap(page: Page, index: int, player: int, key: str) -> SwapBlank | None:
    """Where the rules allow it and the board has a blank, the choice to swap that."""
    t, before = page.t, page.game.until(index)
    blanks = {square: tile.letter for square, tile in before.board.items() if tile.blank}
    if not (before.rules.swap_blanks and blanks and st.toggle(t("edit.kind_swap"), key=f"swap-{key}")):
        return None
    squares = {page.label(square): square for square in blanks}
    square = squares[controls.chips(t("edit.which_blank"), list(squares), "", str, key=f"blank-{key}")]
    letters = before.rules.tiles.letters
    letter = blanks[square] or controls.select(t("edit.swapped_for"), letters, "", str, key=f"letter-{key}")
    return SwapBlank(player, square, letter)


def _give(page: Page, index: int, key: str) -> Game:
    player = page.game.turns[index].player or 0
    chosen = controls.player(page, page.t("edit.whose_turn"), player, key=key)
    return page.game if chosen == player else _fitting(edits.give(page.game, index, chosen), index)


def _split(page: Page, index: int, key: str) -> Game | None:
    t, game = page.t, page.game
    turn = game.turns[index]
    play = turn.event
    assert isinstance(play, Play)
    later = st.pills(
        t("edit.later_tiles"),
        list(play.tiles),
        selection_mode="multi",
        format_func=lambda square: f"**{markdown_safe(str(play.tiles[square]))}** {page.label(square)}",
        key=key,
        wrap=True,
    )
    player = controls.player(page, t("edit.later_player"), turn.standing.on_turn, key=f"player-{key}")
    components.board(page, turn.board, key="split-board", marked=later or list(play.tiles))
    if not later:
        return None
    edited = _fitting(_fitting(edits.split(game, index, later, player=player), index), index + 1)
    for at in (index, index + 1):
        components.note(game_words.line(edited, at, t))
    return edited


def _remove(page: Page, index: int, key: str) -> Game:
    if any(turn.concerns == index for turn in page.game.turns):
        components.note(page.t("edit.remove_with_challenge"))
    return edits.remove(page.game, index)


def _move(page: Page, index: int, start: Move, key: str) -> Move | None:
    """Inputs for a play, pass or exchange in the position before the turn ``index``."""
    t, before = page.t, page.game.until(index)
    kinds = {Play: t("edit.kind_play"), Pass: t("sheet.pass"), Exchange: t("sheet.exchange")}
    kind = controls.chips(t("edit.kind"), list(kinds), type(start), kinds.__getitem__, key=f"kind-{key}")
    if kind is not Play:
        if kind is type(start):
            return start
        return Pass(start.player) if kind is Pass else Exchange(start.player)
    play = start if isinstance(start, Play) else Play(start.player, {})

    def describe(tiles: Board) -> str:
        turn = before.after(replace(play, tiles=tiles), strict=False).turns[-1]
        return f"{turn.words[0]} {turn.score:+}" if turn.breakdown else ""

    components.note(t("edit.tap_squares"))
    laid = Board(play.tiles).without(before.board)
    tiles = tile_editor.tile_editor(
        page, before.board, laid, key=f"{key}-{len(before.board)}", describe=describe
    )
    return replace(play, tiles=tiles) if tiles else None


def _position(page: Page, join: Join, key: str) -> Join:
    game = page.game
    components.note(page.t("edit.tap_squares"))
    board = tile_editor.tile_editor(page, Board(), join.board, key=key)
    totals = tuple(
        st.number_input(markdown_safe(page.t("edit.total_of", name=name)), value=total, key=f"{key}-{seat}")
        for seat, (name, total) in enumerate(zip(game.players, game.turns[0].totals, strict=True))
    )
    return replace(join, board=board, totals=totals if any(totals) else ())


def _fitting(edited: Game, index: int) -> Game:
    """The edited turn itself must be legal. Its place in the order is asked about afterwards."""
    misfit = edited.turns[index].misfit if index < len(edited.turns) else None
    if misfit and misfit.code != "out_of_turn":
        raise misfit
    return edited
