"""Laying, changing and removing tiles by tapping their squares."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import streamlit as st

from engine import Board, Square, Tile, words_of
from tilesight.page.context import Page
from tilesight.page.kit import components
from tilesight.page.words import word_help

LIKELIEST_SHOWN = 4  # more would only disturb the alphabet behind them


@dataclass(frozen=True, kw_only=True)
class Hints:
    """What a photo adds to the editor."""

    photo: str | None = None
    """The address of the straightened photo."""
    proposed: bool = False
    """Whether the tiles were read from it. If not, each letter picked moves on to the next square."""
    unsure: Collection[Square] = ()
    gone: Collection[Square] = ()
    """Tiles that are being taken back."""
    likeliest: Mapping[Square, list[str]] = field(default_factory=dict)
    seats: Mapping[Square, int] = field(default_factory=dict)
    """Who laid each new tile."""
    letters: Sequence[str] = ()
    """The keys on offer, if not the whole alphabet."""


def edit_tiles(
    page: Page,
    fixed: Mapping[Square, Tile],
    laid: Mapping[Square, Tile],
    *,
    subject: str,
    on_change: Callable[[Board], None],
    summary: str = "",
    hints: Hints | None = None,
    whole_board: bool = False,
) -> None:
    """A board with tiles `laid` beside the `fixed` ones. With `whole_board` they are no single play."""
    tile_set, hints = page.game.rules.tiles, hints or Hints()
    key, counter = f"editor-{subject}".replace("__", "_"), f"received-{subject}"

    def receive(message: Any) -> None:
        st.session_state[counter] = int(message["number"])
        tiles = (
            (int(index), Tile(str(t["letter"]), bool(t["blank"]))) for index, t in message["laid"].items()
        )
        on_change(Board((components.SQUARES[index], tile) for index, tile in tiles if tile_set.has(tile)))

    words = () if whole_board else words_of(Board(fixed).without(hints.gone), laid)
    # The main word, then those that other plays of the same photo lie along.
    along = (word for word in words if word is words[0] or sum(square in laid for square in word.squares) > 1)
    known = set(tile_set.letters)
    components.part(
        "turn/editor",
        key=key,
        on_message=receive,
        **components.board_data(page, fixed),
        received=st.session_state.get(counter, 0),
        laid=components.tiles_data(laid, tile_set),
        typing=not hints.proposed,
        markLaid=not whole_board,
        line=[components.index(square) for word in along for square in word.squares],
        letters=list(hints.letters or tile_set.letters),
        blankLetters=tile_set.blank_letters,
        values={letter: tile_set.value(letter) for letter in tile_set.letters},
        summary=summary,
        photo=hints.photo,
        unsure=components.indexes(hints.unsure),
        gone=components.indexes(hints.gone),
        seats={str(components.index(square)): seat for square, seat in hints.seats.items()},
        fitting=word_help.blank_letters(page, fixed, laid),
        likeliest={
            str(components.index(square)): list(islice((a for a in letters if a in known), LIKELIEST_SHOWN))
            for square, letters in hints.likeliest.items()
        },
    )
