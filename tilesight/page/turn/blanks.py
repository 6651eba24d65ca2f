"""Asking what a new blank is, and giving one on the board its letter."""

from collections.abc import Iterable
from functools import partial

import streamlit as st

from engine import BLANK, Tile, Word, edits
from tilesight.page.context import Page
from tilesight.page.kit import controls
from tilesight.table import Shown
from tilesight.table.splits import corrected

_IS_LETTER = "blank-is-letter"


def ask_new(page: Page, shown: Shown) -> None:
    """Ask about the first of the new blanks."""
    t, draft, tile_set = page.t, shown.draft, page.game.rules.tiles
    label = page.label(square := shown.new_blanks[0])
    blank = st.session_state.get(_IS_LETTER) != (draft.id, square)

    def answer(tile: Tile | None) -> None:
        tiles = draft.tiles.with_tiles({square: tile}) if tile else draft.tiles.without([square])
        page.seat.revise(corrected(shown.base, draft, tiles))

    controls.subheading(t("blank.which", square=label) if blank else t("blank.which_letter", square=label))
    with controls.tile_row("blank"):
        for letter in tile_set.blank_letters if blank else tile_set.letters:
            name = f"{'blank' if blank else 'letter'}-{square.name}-{letter}"
            controls.tile_button(page, name, letter, partial(answer, Tile(letter, blank=blank)))
    with st.container(horizontal=True, key="row-blank"):
        other = controls.remember(_IS_LETTER, (draft.id, square) if blank else None)
        controls.button(page, "blank-or-letter", t("blank.is_letter" if blank else "blank.is_blank"), other)
        controls.button(page, f"no-tile-{square.name}", t("blank.no_tile"), partial(answer, None))


def ask_letter(page: Page, words: Iterable[Word]) -> None:
    """Ask for the letter of the first blank in these words that has none."""
    board = page.game.board
    blanks = [(word, square) for word in words for square in word.squares if board.get(square) == BLANK]
    if not blanks:
        return
    word, square = blanks[0]
    controls.subheading(page.t("challenge.name_blank", word=str(word), square=page.label(square)))
    with controls.tile_row("blank"):
        for letter in page.game.rules.tiles.blank_letters:
            named = partial(edits.replace_tile, square=square, tile=Tile(letter, blank=True))
            controls.tile_button(page, f"blank-{square.name}-{letter}", letter, partial(page.change, named))
