"""Giving a blank on the board its letter."""

from collections.abc import Iterable
from functools import partial

from engine import BLANK, Tile, Word, edits
from tilesight.page.context import Page
from tilesight.page.kit import controls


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
