"""Joining a game that is under way: one photo of the position, and the totals so far."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

import vision
from engine import Board, TileSet, tile_set_keys
from tilesight.page.camera import camera
from tilesight.page.context import Page, markdown_safe
from tilesight.page.kit import components, controls, fields, taps
from tilesight.page.turn import photo_trouble, tile_editor, undo
from tilesight.store.choices import Choices
from tilesight.table.joining import JoinForm, with_language


def show(page: Page) -> None:
    t, desk = page.t, page.table.desk
    photo, trouble = desk.join.photo or desk.open_photo, None
    if photo:
        try:
            _verify(page, desk.join, photo, page.table.reading(photo))
            return
        except vision.VisionError as error:
            trouble = error
    with st.container(key="narrow"):
        components.heading(t("join.title"))
        components.note(t("join.help"))
        if photo and trouble:
            photo_trouble.show(page, photo, trouble)
        camera.button(page, t("turn.take_photo"))
        _tiles_choice(page)


def _verify(page: Page, form: JoinForm, photo: str, reading: vision.Reading) -> None:
    t = page.t
    board = reading.board if form.board is None else form.board
    unsure = [square for square in reading.unsure if board.get(square) == reading.board.get(square)]

    def correct(tiles: Board) -> None:
        _filling(page, lambda form: replace(form, photo=photo, board=tiles))()

    with st.container(key="stage"):
        with st.container(key="move"):
            undo.redo_row(page)
            components.heading(t("join.found", count=len(board)))
            components.note(t("join.check"))
            components.advice(*([page.advise(reading.advice)] if reading.advice else []))
            _tiles_choice(page)
        with st.container(key="picture"):
            hints = tile_editor.Hints(
                photo=components.photo_url(page, photo, straight=True),
                proposed=True,
                unsure=unsure,
                likeliest={square: reading.likeliest(square) for square in components.SQUARES},
            )
            tile_editor.edit_tiles(
                page, {}, board, subject=f"position-{photo}", on_change=correct, hints=hints, whole_board=True
            )
        with st.container(key="more"):
            form = _entries(page, form)

            def join() -> None:
                totals = form.checked_totals(page.game)
                page.seat.to_change().join(
                    board, totals, first=form.first, photo=photo, revision=page.revision
                )

            controls.button(page, "join", t("join.commit"), join, look="main", icon="check", about=photo)
            camera.button(page, t("verify.retake"), prominent=False)


def _entries(page: Page, form: JoinForm) -> JoinForm:
    """The totals and who is next, as this device shows them. Each change is stored."""
    t, game, state = page.t, page.game, st.session_state
    names = [markdown_safe(name) for name in game.players]
    *total_keys, first_key = (f"join-{page.table.id}-{field}" for field in (*range(len(names)), "first"))
    keep = _filling(
        page,
        lambda form: replace(form, totals=tuple(map(fields.entered, total_keys)), first=state[first_key]),
    )
    with st.container(horizontal=True, key="pairs-totals"):
        totals = tuple(
            fields.number(page, _total_label(page, seat, name), form.total(seat), key=key, on_change=keep)
            for seat, (name, key) in enumerate(zip(game.players, total_keys, strict=True))
        )
    chosen = game.first if form.first is None else form.first
    first = st.radio(
        t("join.next"),
        range(len(names)),
        chosen,
        names.__getitem__,
        first_key,
        on_change=keep,
        horizontal=True,
    )
    return replace(form, totals=totals, first=first)


def _total_label(page: Page, seat: int, name: str) -> str:
    if start := page.game.until(0).totals[seat]:
        return page.t("people.total_with_head_start", name=name, points=start)
    return page.t("join.total", name=name)


def _tiles_choice(page: Page) -> None:
    t, rules = page.t, page.game.rules
    keys = tile_set_keys()
    current = rules.tiles.key if rules.tiles.key in keys else rules.tiles.language
    options = keys if current in keys else [current, *keys]

    def name(key: str) -> str:
        return t(f"tile_set.{key}") if key in keys else key

    chosen = controls.select(t("start.tiles"), options, current, name, key=f"join-tiles-{current}")
    if chosen != current:
        tiles = Choices(page.site.store, page.place).tiles(chosen) or TileSet.for_language(chosen)

        def choose() -> None:
            page.change(lambda game: with_language(game, tiles))
            _filling(page, lambda form: replace(form, board=None))()

        taps.perform(page, choose)


def _filling(page: Page, change: Callable[[JoinForm], JoinForm]) -> Callable[[], None]:
    return page.on_input(lambda: page.table.rearrange(lambda desk: replace(desk, join=change(desk.join))))
