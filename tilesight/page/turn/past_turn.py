"""One past turn, and the ways to correct it. Each way shows its inputs and returns their edit."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NoReturn

import streamlit as st

from engine import (
    Board,
    End,
    Event,
    Exchange,
    FailedChallenge,
    Join,
    Pass,
    Play,
    Points,
    Scored,
    SwapBlank,
    Turn,
    edits,
)
from engine.events import Move
from tilesight.i18n import game_words
from tilesight.page.context import Page, markdown_safe
from tilesight.page.kit import components, controls, fields
from tilesight.page.turn import edit_forms, tile_editor
from tilesight.table.change import Edit
from tilesight.table.saved_desk import board_from, plain_board

_FORM, _VISITS = "past-turn", "past-turn-visits"
_KINDS: dict[str, type[Move]] = {"play": Play, "points": Scored, "pass": Pass, "exchange": Exchange}


@dataclass(frozen=True)
class _Form:
    """The inputs of one way, each kept at the table under its name, so that it outlives a reload."""

    page: Page
    visit: str
    first: dict[str, Any]
    """What they held when they were first drawn. A new default would reset a field."""
    now: dict[str, object]
    way: str = ""

    def key(self, name: str) -> str:
        return f"{self.way}-{name}-{self.visit}"

    def start(self, name: str, default: object) -> Any:
        return self.first.get(f"{self.way}-{name}", default)

    def put(self, name: str, value: object) -> None:
        self.now[f"{self.way}-{name}"] = value

    def chips(
        self, name: str, label: str, options: Sequence[str], chosen: str, say: Callable[[str], str]
    ) -> str:
        chosen = controls.chips(label, options, str(self.start(name, chosen)), say, key=self.key(name))
        self.put(name, chosen)
        return chosen

    def player(self, label: str, chosen: int) -> int:
        names = self.page.game.players
        seats = list(map(str, range(len(names))))
        return int(self.chips("player", label, seats, str(chosen), lambda seat: names[int(seat)]))

    def tiles(self, fixed: Board, laid: Board, describe: Callable[[Board], str] = lambda _: "") -> Board:
        laid = board_from(self.start("tiles", plain_board(laid))).without(fixed)
        key = f"{self.key('tiles')}-{len(fixed)}"
        tiles: Board = st.session_state.setdefault(key, laid)
        keep = partial(st.session_state.__setitem__, key)
        tile_editor.edit_tiles(self.page, fixed, tiles, subject=key, on_change=keep, summary=describe(tiles))
        self.put("tiles", plain_board(tiles))
        return tiles


Way = Callable[[_Form, int], Edit | None]


def begin(page: Page, index: int) -> NoReturn:
    """Go to a turn, with none of the inputs left from an earlier visit."""
    _forget(page)
    page.go("edit", turn=str(index + 1))


def _forget(page: Page) -> None:
    st.session_state[_VISITS] = st.session_state.get(_VISITS, 0) + 1
    page.seat.keep_form(f"{_FORM}-{page.device}", None)


def show(page: Page, index: int) -> None:
    t, game = page.t, page.game
    turn = game.turns[index]
    components.heading(game_words.line(game, index, t))
    if turn.misfit:
        components.advice(page.explain(turn.misfit))
    # Inputs belong to this very event, so they outlast other devices' later commits.
    name, about = f"{_FORM}-{page.device}", f"{index}-{zlib.crc32(repr(turn.event).encode())}"
    visit, saved = f"{page.table.id}-{about}-{st.session_state.get(_VISITS, 0)}", page.table.desk.form(name)
    kept = saved["entries"] if saved and saved["about"] == about else {}
    form, ways = _Form(page, visit, st.session_state.setdefault(visit, kept), {}), _ways(turn)
    way = form.chips("way", t("edit.what"), list(ways), "", lambda way: t(f"way.{way}"))
    edit = None
    with page.explaining():
        edit = ways[way](replace(form, way=way), index)
    page.seat.keep_form(name, {"about": about, "entries": form.now})
    if edit and edit(game) == game:
        edit = None
    if edit:
        edit_forms.preview(page, edit)

    def save() -> None:
        if edit:
            _forget(page)
            edit_forms.apply(page, edit)
        page.refuse(t("edit.nothing"))

    controls.button(page, "save-edit", t("edit.save"), save, look="main")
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
        ways["after"] = lambda form, index: _insert(form, index + 1)
    return ways | {"remove": _remove}


def _change(form: _Form, index: int) -> Edit | None:
    page = form.page
    event = page.game.events[index]
    changed: Event | None = None
    if isinstance(event, End):
        controls.link(page, "to-racks", page.t("end.correct"), "end")
    elif isinstance(event, Points):
        changed = _points(form, event)
    elif isinstance(event, Join):
        changed = _position(form, event)
    elif isinstance(event, Move):
        changed = _move(form, index, event)
    return _fitting(page, partial(edits.change, index=index, event=changed), index) if changed else None


def _insert(form: _Form, index: int) -> Edit | None:
    page = form.page
    player = form.player(page.t("edit.whose_turn"), page.game.until(index).on_turn)
    event = _swap(form, index, player) or _move(form, index, Pass(player))
    return _fitting(page, lambda game: edits.insert(game, index, event), index) if event else None


def _swap(form: _Form, index: int, player: int) -> SwapBlank | None:
    """Where the rules allow it and the board has a blank, the choice to swap that."""
    t, before = form.page.t, form.page.game.until(index)
    blanks = {form.page.label(square): square for square, tile in before.board.items() if tile.blank}
    if not (before.rules.swap_blanks and blanks):
        return None
    form.put("swap", swaps := st.toggle(t("edit.kind_swap"), form.start("swap", False), key=form.key("swap")))
    if not swaps:
        return None
    square = blanks[form.chips("blank", t("edit.which_blank"), list(blanks), "", str)]
    if not (letter := before.board[square].letter):
        letters, chosen = before.rules.tiles.letters, form.start("letter", "")
        letter = controls.select(t("edit.swapped_for"), letters, chosen, str, key=form.key("letter"))
        form.put("letter", letter)
    return SwapBlank(player, square, letter)


def _give(form: _Form, index: int) -> Edit | None:
    page = form.page
    player = page.game.turns[index].player or 0
    chosen = form.player(page.t("edit.whose_turn"), player)
    return (
        None if chosen == player else _fitting(page, partial(edits.give, index=index, player=chosen), index)
    )


def _split(form: _Form, index: int) -> Edit | None:
    page = form.page
    t, turn = page.t, page.game.turns[index]
    play = turn.event
    assert isinstance(play, Play)
    later = st.pills(
        t("edit.later_tiles"),
        list(play.tiles),
        selection_mode="multi",
        default=[square for square in play.tiles if square.name in form.start("later", ())],
        format_func=lambda square: f"**{markdown_safe(str(play.tiles[square]))}** {page.label(square)}",
        key=form.key("later"),
        wrap=True,
    )
    form.put("later", [square.name for square in later])
    player = form.player(t("edit.later_player"), turn.standing.on_turn)
    components.board(page, turn.board, key="split-board", marked=later or list(play.tiles))
    if not later:
        return None
    edit = _fitting(page, partial(edits.split, index=index, later=later, player=player), index, index + 1)
    for at in (index, index + 1):
        components.note(game_words.line(edit(page.game), at, t))
    return edit


def _remove(form: _Form, index: int) -> Edit:
    if any(turn.concerns == index for turn in form.page.game.turns):
        components.note(form.page.t("edit.remove_with_challenge"))
    return partial(edits.remove, index=index)


def _move(form: _Form, index: int, start: Move) -> Move | None:
    """Inputs for a play, pass or exchange in the position before the turn ``index``."""
    t, before = form.page.t, form.page.game.until(index)
    names = {"play": t("edit.kind_play"), "points": t("points.line")}
    names |= {kind: t(f"sheet.{kind}") for kind in ("pass", "exchange")}
    was = next(name for name, kind in _KINDS.items() if isinstance(start, kind))
    if (kind := form.chips("kind", t("edit.kind"), list(names), was, names.__getitem__)) == "points":
        scored = start if isinstance(start, Scored) else Scored(start.player, 0)
        typed = form.start("scored", scored.points)
        points = fields.number(form.page, t("edit.how_many"), typed, least=0, key=form.key("scored"))
        form.put("scored", points)
        return replace(scored, points=points) if points else None
    if kind != "play":
        return start if kind == was else Pass(start.player) if kind == "pass" else Exchange(start.player)
    play = start if isinstance(start, Play) else Play(start.player, {})

    def describe(tiles: Board) -> str:
        turn = before.after(replace(play, tiles=tiles), strict=False).turns[-1]
        return f"{turn.words[0]} {turn.score:+}" if turn.breakdown else ""

    components.note(t("edit.tap_squares"))
    tiles = form.tiles(before.board, Board(play.tiles), describe)
    return replace(play, tiles=tiles) if tiles else None


def _points(form: _Form, start: Points) -> Points | None:
    player, points, reason = form.start("points", (start.player, start.points, start.reason))
    start = replace(start, player=player, points=points, reason=reason)
    entered = edit_forms.points_form(form.page, start, key=form.key("points"))
    form.put("points", (entered.player, entered.points, entered.reason))
    return entered if entered.points else None


def _position(form: _Form, join: Join) -> Join:
    t, game = form.page.t, form.page.game
    components.note(t("edit.tap_squares"))
    board, starts = form.tiles(Board(), join.board), form.start("totals", game.turns[0].totals)
    totals = tuple(
        fields.number(form.page, t("edit.total_of", name=name), int(total), key=form.key(str(seat)))
        for seat, (name, total) in enumerate(zip(game.players, starts, strict=True))
    )
    form.put("totals", totals)
    return replace(join, board=board, totals=totals if any(totals) else ())


def _fitting(page: Page, edit: Edit, *indexes: int) -> Edit:
    """The edited turns themselves must be legal. Their place in the order is asked about afterwards."""
    for index, turn in enumerate(edit(page.game).turns):
        if index in indexes and turn.misfit and turn.misfit.code != "out_of_turn":
            raise turn.misfit
    return edit
