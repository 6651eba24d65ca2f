"""Small inputs and tables that the screens about rules and records share."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import TypeVar

import streamlit as st

from engine import BLANK, Tile, TileSet
from engine.tiles import BLANK_SIGN
from tilesight.page import components
from tilesight.page.context import Page, markdown_safe

Option = TypeVar("Option")


def select(
    label: str, options: Sequence[Option], chosen: Option, name: Callable[[Option], str], *, key: str
) -> Option:
    """A drop-down list that does not call up a phone's keyboard."""
    index = options.index(chosen) if chosen in options else 0
    return st.selectbox(label, options, index, name, key=key, filter_mode=None)


def chips(
    label: str, options: Sequence[Option], chosen: Option, name: Callable[[Option], str], *, key: str
) -> Option:
    """A few options side by side, of which one is always chosen. ``name`` gives plain text."""
    default = chosen if chosen in options else options[0]
    picked = st.pills(
        label,
        options,
        default=default,
        required=True,
        format_func=lambda option: markdown_safe(name(option)),
        key=key,
        wrap=True,
    )
    return default if picked is None else picked


def player(page: Page, label: str, chosen: int, *, key: str, among: Sequence[int] | None = None) -> int:
    """Choose one of the open game's players."""
    names = page.game.players
    return chips(label, among or range(len(names)), chosen, lambda seat: names[seat], key=key)


def action(page: Page, label: str, name: str, *, primary: bool = False, disabled: bool = False) -> bool:
    """A full-width button that changes the game; a second tap finds it gone."""
    return st.button(
        markdown_safe(label),
        key=f"{name}-{page.revision}",
        type="primary" if primary else "secondary",
        disabled=disabled,
        width="stretch",
    )


def text(words: str) -> None:
    st.html(f'<p class="ts-text">{escape(words)}</p>')


def subheading(words: str) -> None:
    st.html(f'<div class="ts-subheading" role="heading" aria-level="3">{escape(words)}</div>')


def rack_html(faces: Iterable[str], tile_set: TileSet) -> str:
    return components.tiles_html((BLANK if face == BLANK_SIGN else Tile(face) for face in faces), tile_set)


def table(head: Sequence[str], rows: Iterable[Sequence[object]], *, name: str) -> None:
    """A table of plain texts: names in the first column, figures in the others."""
    top = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in head)
    body = "".join(
        "<tr>" + "".join(f"<td>{escape(str(cell))}</td>" for cell in row) + "</tr>" for row in rows
    )
    st.html(f'<table class="ts-figures ts-{name}"><thead><tr>{top}</tr></thead><tbody>{body}</tbody></table>')
