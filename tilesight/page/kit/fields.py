"""The fields that are typed into. A tap carries their text, which Streamlit loses with the connection."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, overload

import streamlit as st

from tilesight.page.context import Page, markdown_safe

_DRAWN, _HEARD = "fields-drawn", "fields-heard"
_MOST_POINTS = 9999


@dataclass(frozen=True)
class _Field:
    key: str
    read: Callable[[str], object]
    on_change: Callable[[], object] | None
    objection: str = ""


@overload
def number(
    page: Page,
    label: str,
    value: int,
    *,
    key: str,
    least: int = ...,
    most: int = ...,
    on_change: Callable[[], object] | None = ...,
) -> int: ...
@overload
def number(
    page: Page,
    label: str,
    value: int | None,
    *,
    key: str,
    least: int = ...,
    most: int = ...,
    on_change: Callable[[], object] | None = ...,
) -> int | None: ...
def number(
    page: Page,
    label: str,
    value: int | None,
    *,
    key: str,
    least: int = -_MOST_POINTS,
    most: int = _MOST_POINTS,
    on_change: Callable[[], object] | None = None,
) -> int | None:
    """A whole number, at first `value`. While it holds anything else it says so, and no button acts.

    `label` is plain text. `on_change` hears only of whole numbers, and finds them by `entered(key)`.
    """

    def fits(typed: float | None) -> bool:
        return value is None if typed is None else least <= typed <= most and typed == int(typed)

    def changed() -> None:
        if on_change and fits(st.session_state[key]):
            on_change()

    shown = markdown_safe(label)
    heard = _hearing(shown, key, changed)
    # A fraction and no limits, or Streamlit would cut 350.5 short and keep 333 for 5333, without a word.
    start = None if value is None else float(value)
    typed = st.number_input(shown, value=start, step=1.0, format="%g", key=key, on_change=heard)
    objection = "" if fits(typed) else page.t("field.whole_number", label=label, least=least, most=most)
    _note(shown, _Field(key, _as_number, heard, objection))
    if objection:
        st.html(f'<p class="ts-note ts-objection" role="alert">{escape(objection)}</p>')
    return value if objection else entered(key)


def entered(key: str) -> int | None:
    typed = st.session_state[key]
    return None if typed is None else int(typed)


def text(
    label: str, value: str = "", *, key: str, on_change: Callable[[], object] | None = None, **look: Any
) -> str:
    """A line of text. `label` is plain text, and `look` goes to `st.text_input`."""
    shown = markdown_safe(label)
    heard = on_change and _hearing(shown, key, on_change)
    _note(shown, _Field(key, str, heard))
    return str(st.text_input(shown, value, key=key, on_change=heard, autocomplete="off", **look))


def begin(typed: Mapping[str, Sequence[str]]) -> None:
    """Before a screen is drawn: give the last one's fields, by their labels, the text that a tap carries."""
    state = st.session_state
    for label, alike in state.pop(_DRAWN, {}).items():
        for field, written in zip(alike, typed.get(label, ()), strict=False):
            value, held = field.read(written), state.get(field.key)
            # A field may have emptied itself on hearing this very text.
            if value not in (held, state.get(_HEARD, {}).pop(label, held)):
                state[field.key] = value
                if field.on_change:
                    field.on_change()


def objection() -> str:
    """Why the screen's fields cannot be taken as they stand, if so."""
    drawn = (field for alike in st.session_state.get(_DRAWN, {}).values() for field in alike)
    return next((field.objection for field in drawn if field.objection), "")


def _note(label: str, field: _Field) -> None:
    st.session_state.setdefault(_DRAWN, {}).setdefault(label, []).append(field)


def _hearing(label: str, key: str, on_change: Callable[[], object]) -> Callable[[], None]:
    def heard() -> None:
        st.session_state.setdefault(_HEARD, {})[label] = st.session_state[key]
        on_change()

    return heard


def _as_number(written: str) -> float | None:
    return float(written) if written else None
