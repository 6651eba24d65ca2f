"""The buttons, small inputs and tables that the screens share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from typing import Literal, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.elements.lib.mutable_expander_container import ExpanderContainer

from engine import BLANK, Event, Tile, TileSet
from engine.tiles import BLANK_SIGN
from tilesight.page.context import Offer, Page, markdown_safe
from tilesight.page.kit import components
from tilesight.page.kit.players import SIGN_HTML, seat_class

Option = TypeVar("Option")
Look = Literal["main", "plain", "quiet", "danger", "tool", "tile", "line", "cover", "person"]


def select(
    label: str, options: Sequence[Option], chosen: Option, name: Callable[[Option], str], *, key: str
) -> Option:
    """A drop-down list that does not call up a phone's keyboard."""
    index = options.index(chosen) if chosen in options else 0
    return st.selectbox(label, options, index, name, key=key, filter_mode=None, placeholder="")


def chips(
    label: str, options: Sequence[Option], chosen: Option, name: Callable[[Option], str], *, key: str
) -> Option:
    """A few options side by side, of which one is always chosen. ``name`` gives plain text."""
    default = chosen if chosen in options else options[0]
    labels: dict[Option, str] = {}
    for option in options:
        label_of_option = markdown_safe(name(option))
        # Streamlit tells options apart by their labels, and two players may share a name.
        while label_of_option in labels.values():
            label_of_option += "\N{WORD JOINER}"
        labels[option] = label_of_option
    picked = st.pills(
        label,
        options,
        default=default,
        required=True,
        format_func=labels.__getitem__,
        key=key,
        wrap=True,
    )
    return default if picked is None else picked


def player(page: Page, label: str, chosen: int, *, key: str, among: Sequence[int] | None = None) -> int:
    """Choose one of the open game's players."""
    names = page.game.players
    return chips(label, among or range(len(names)), chosen, lambda seat: names[seat], key=key)


def button(
    page: Page,
    name: str,
    label: str,
    act: Callable[[], object],
    *,
    look: Look = "plain",
    icon: str = "",
    about: str = "",
    disabled: bool = False,
    narrow: bool = False,
) -> None:
    """A button whose tap calls `act`, unless the game, or what the button is `about`, has changed since.

    `label` is plain text. `act` may raise a `TilesightError`, and may end with `page.go`.
    """
    _draw(page, name, about, _labelled(label, icon), look, None if disabled else Offer(act), narrow=narrow)


def link(
    page: Page,
    name: str,
    label: str,
    view: str = "",
    *,
    look: Look = "plain",
    icon: str = "",
    disabled: bool = False,
    narrow: bool = False,
    **address: str | None,
) -> None:
    """A button that only leads to another screen, whatever has happened to the game. See `Page.go`."""
    offer = None if disabled else Offer(lambda: page.go(view, **address), only_navigates=True)
    _draw(page, name, "", _labelled(label, icon), look, offer, narrow=narrow)


def link_html(
    page: Page, name: str, content: str, view: str, *, look: Look = "quiet", **address: str | None
) -> str:
    """A `link` around a piece of HTML, for a long list that is drawn as one element."""
    return _offered(
        page, name, "", content, look, Offer(lambda: page.go(view, **address), only_navigates=True)
    )


def line_button(
    page: Page, name: str, label: str, act: Callable[[], object], *, player: int | None, icon: str = ""
) -> None:
    """One line of a list, with its player's sign."""
    sign = f'<span class="{seat_class(player)}">{SIGN_HTML}</span>' * (player is not None)
    _draw(page, name, "", sign + _labelled(label, icon), "line", Offer(act))


def person_button(
    page: Page, name: str, label: str, act: Callable[[], object], *, colour: int, chosen: bool
) -> None:
    """A name in its colour, to take in or leave out."""
    content = f'<span class="ts-colour-{colour}" translate="no">{SIGN_HTML}{escape(label)}</span>'
    _draw(
        page,
        name,
        "",
        content,
        "person",
        Offer(act),
        narrow=True,
        state=f' aria-pressed="{str(chosen).lower()}"',
    )


def tile_button(
    page: Page, name: str, face: str, act: Callable[[], object], *, count: int | None = None
) -> None:
    """With a `count` it is a supply of such tiles, and each of two quick taps takes one."""
    content = f'<span translate="no">{escape(face)}</span>' + f"<small> ×{count}</small>" * ((count or 0) > 1)
    state = ' data-repeats="true"' * (count is not None)
    _draw(page, name, "", content, "tile", None if count == 0 else Offer(act), narrow=True, state=state)


def _labelled(label: str, icon: str) -> str:
    return components.icon_html(icon) * bool(icon) + f"<span>{escape(label)}</span>"


def _draw(
    page: Page,
    name: str,
    about: str,
    content: str,
    look: Look,
    offer: Offer | None,
    *,
    narrow: bool = False,
    state: str = "",
) -> None:
    st.html(
        _offered(page, name, about, content, look, offer, state), width="content" if narrow else "stretch"
    )


def _offered(
    page: Page,
    name: str,
    about: str,
    content: str,
    look: Look,
    offer: Offer | None,
    state: str = "",
) -> str:
    if offer:
        page.offers[name, about] = offer
    # A link stays the same element when the game moves on, so that it keeps the focus and the finger.
    guarded = page.has_game and not (offer and offer.only_navigates)
    game_id, revision = (page.table.id, page.revision) if guarded else ("", 0)
    return (
        f'<button type="button" class="ts-button ts-look-{look}" data-tap="{escape(name)}"'
        f' data-about="{escape(about)}" data-game="{game_id}" data-revision="{revision}"{state}'
        f"{' disabled' * (offer is None)}>{content}</button>"
    )


def tool_row(name: str) -> DeltaGenerator:
    """A container for buttons with the look of a tool, which share its width."""
    return st.container(horizontal=True, key=f"tools-{name}")


def advanced(page: Page) -> DeltaGenerator:
    """The fold for what a family never needs."""
    return st.expander(page.t("nav.advanced"), icon=":material/build:")


def fold(label: str, name: str, *, opened: bool = False, icon: str | None = None) -> ExpanderContainer:
    """A fold on a turn's screen. Fill it only while it is `open`, or every turn pays for what is in it."""
    return st.expander(label, opened, key=f"fold-{name}", icon=icon, on_change="rerun")


def card(name: str) -> DeltaGenerator:
    return st.container(key=f"card-{name}")


def tile_row(name: str) -> DeltaGenerator:
    """A container whose buttons look like tiles."""
    return st.container(horizontal=True, gap="xsmall", key=f"faces-{name}")


def photo(page: Page, event: Event) -> None:
    """The straightened photo of an event, if it has one."""
    if event.photo and page.site.store.has_photo(page.table.id, event.photo):
        address = escape(components.photo_url(page, event.photo, straight=True))
        st.html(f'<div class="ts-photo"><img src="{address}" alt="{escape(page.t("review.photo"))}"></div>')


def text(words: str) -> None:
    st.html(f'<p class="ts-text">{escape(words)}</p>')


def subheading(words: str) -> None:
    st.html(f'<div class="ts-subheading" role="heading" aria-level="3">{escape(words)}</div>')


def rack_html(faces: Iterable[str], tile_set: TileSet) -> str:
    return components.tiles_html((BLANK if face == BLANK_SIGN else Tile(face) for face in faces), tile_set)


def confirm(page: Page, asking: str, act: Callable[[], object], *, keep: str, go_ahead: str) -> None:
    """The two answers to "Really?", which is asked while the session has something under `asking`."""

    def agree() -> None:
        del st.session_state[asking]
        act()

    with st.container(horizontal=True, key=f"row-{asking}"):
        button(page, f"keep-{asking}", keep, lambda: st.session_state.pop(asking))
        button(page, f"confirm-{asking}", go_ahead, agree, look="danger", about=str(st.session_state[asking]))


def remember(slot: str, value: object) -> Callable[[], None]:
    """The act of a button that only notes something in the session."""
    return lambda: st.session_state.update({slot: value})


def table(head: Sequence[str], rows: Mapping[str, Sequence[object]], *, name: str) -> None:
    """A table of figures. Each row is named by a piece of HTML; all else is plain text."""
    top = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in head)
    # In large type each row becomes a list, and each figure needs its name.
    cell = '<td data-label="{}">{}</td>'.format
    body = "".join(
        f'<tr><th scope="row">{title}</th>'
        + "".join(cell(escape(label), escape(str(figure))) for label, figure in zip(head, row, strict=True))
        + "</tr>"
        for title, row in rows.items()
    )
    st.html(
        f'<table class="ts-figures ts-{name}">'
        f"<thead><tr><td></td>{top}</tr></thead><tbody>{body}</tbody></table>"
    )
