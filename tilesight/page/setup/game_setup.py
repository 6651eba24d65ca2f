"""The start screen's choices beyond names and language: the rules, the tiles and who begins."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from engine import Rules, TileSet, draw_winners
from engine.tiles import BLANK_SIGN
from tilesight.i18n import game_words
from tilesight.page.context import Page
from tilesight.page.kit import components, controls
from tilesight.page.people import person_fields
from tilesight.page.setup import rules_form
from tilesight.people import Person
from tilesight.store.choices import Choices, changed_options, presets_for

_FAMILY_PRESETS = ("box", "learners", "strict", "classic")
_DRAW = -1
_DRAWN = "drawn-tiles"


@dataclass(frozen=True)
class Setup:
    """How a new game begins."""

    rules: Rules
    first: int | None
    """`None` while the draw for it is unfinished."""
    tile_key: str
    preset: str


def choose(page: Page, tile_key: str, players: Sequence[Person]) -> Setup:
    """Show the choices, folded away, and return them."""
    t, usual = page.t, TileSet.for_language(tile_key)
    with st.expander(t("option.title"), icon=":material/tune:"):
        preset, rules = _rules(page, tile_key)
    first: int | None = 0
    if contest := len(players) > 1:
        with st.expander(f"{t('draw.title')} {t('start.head_starts')}", icon=":material/casino:"):
            first = _who_begins(page, [person.name for person in players], rules)
            _head_starts(page, [person for person in players if person.id])

    summary = [t(f"preset.{preset}")]
    if changed_options(rules, preset):
        summary = [t("option.changed", name=summary[0])]
    if rules.tiles != Rules.for_tiles(usual, preset=preset).tiles:
        summary.append(game_words.tile_set_name(rules.tiles, t))
    if contest and first is not None:
        order = (*players[first:], *players[:first])
        begins, *others = (
            person.name + f" (+{person.head_start})" * bool(person.head_start) for person in order
        )
        summary.append(f"{t('draw.begins', name=begins)}, {t('start.then', names=', '.join(others))}")
    components.note(" · ".join(summary))
    return Setup(rules, first, tile_key, preset)


def remember(page: Page, setup: Setup) -> None:
    """Make this the table's choice for its next game."""
    Choices(page.site.store, page.place).remember(setup.tile_key, setup.preset, setup.rules)
    st.session_state.pop(_DRAWN, None)


def _rules(page: Page, tile_key: str) -> tuple[str, Rules]:
    """The preset and the options. The inputs are read in another order than they stand in."""
    choices, usual = Choices(page.site.store, page.place), TileSet.for_language(tile_key)
    family, tiles_area, advanced = st.container(), st.container(), controls.advanced(page)
    slot = f"preset-{page.place}-{tile_key}"
    preset = st.session_state.get(slot) or choices.preset(usual.language)
    suitable = presets_for(usual.language)
    with family:
        _presets(page, page.t("option.preset"), [p for p in _FAMILY_PRESETS if p in suitable], preset, slot)
    with advanced:
        rare = [p for p in suitable if p not in _FAMILY_PRESETS]
        _presets(page, page.t("option.rare_presets"), rare, preset, slot)
        club, file_area = st.container(), st.container()

    own_tiles = choices.tiles(tile_key) or usual
    offered = [choices.rules(own_tiles, preset).tiles, Rules.for_tiles(usual, preset=preset).tiles]
    key = f"new-{tile_key}-{offered[0].key}"
    with tiles_area:
        tiles = rules_form.tile_set(page, offered, key=key)
        with file_area:
            tiles = rules_form.tile_file(page, tiles, key=key)
        tiles = rules_form.tile_values(page, tiles, key=key)

    rules, key = replace(choices.rules(tiles, preset), tiles=tiles), f"new-{tiles.key}-{tiles.rack}-{preset}"
    with family:
        rules = rules_form.family_options(page, rules, key=key)
    with club:
        return preset, rules_form.club_options(page, rules, key=key)


def _presets(page: Page, label: str, offered: list[str], chosen: str, slot: str) -> None:
    """One of the two groups of presets. Choosing in one clears the other."""
    key = f"{slot}-{offered[0]}-{chosen}"

    def keep() -> None:
        st.session_state[slot] = st.session_state[key]

    st.pills(
        label,
        offered,
        default=chosen if chosen in offered else None,
        required=True,
        format_func=lambda preset: page.t(f"preset.{preset}"),
        key=key,
        on_change=keep,
        wrap=True,
    )
    if chosen in offered:
        components.note(page.t(f"preset_help.{chosen}"))


def _head_starts(page: Page, people: Sequence[Person]) -> None:
    if people and person_fields.may_manage(page):
        components.note(page.t("people.head_start_help"))
        with st.container(horizontal=True, key="pairs-head-starts"):
            for person in people:
                person_fields.head_start(page, person, page.t("start.head_start", name=person.name))


def _who_begins(page: Page, players: Sequence[str], rules: Rules) -> int | None:
    t = page.t
    names = {**dict(enumerate(players)), _DRAW: t("draw.by_tiles")}
    first = controls.chips(
        t("draw.first"), list(names), 0, names.__getitem__, key=f"first-{hash(tuple(players))}"
    )
    return _draw(page, players, rules) if first == _DRAW else first


def _draw(page: Page, players: Sequence[str], rules: Rules) -> int | None:
    """Ask for one drawn tile after the other, and again among those who tie."""
    t, faces = page.t, (*rules.tiles.letters, *BLANK_SIGN * (not rules.redraw_blank))
    tapped: list[str] = st.session_state.setdefault(_DRAWN, {}).setdefault((*players, faces), [])
    components.note(t("draw.help_without_blank") if rules.redraw_blank else t("draw.help"))
    drawing, left = list(range(len(players))), list(tapped)
    while len(drawing) > 1:
        drawn, left = left[: len(drawing)], left[len(drawing) :]
        if drawn:
            controls.text(
                " · ".join(f"{players[p]}: {face}" for p, face in zip(drawing, drawn, strict=False))
            )
        if len(drawn) < len(drawing):
            controls.subheading(t("draw.tile_of", name=players[drawing[len(drawn)]]))
            with controls.tile_row("draw"):
                for face in faces:
                    controls.tile_button(page, f"draw-{face}", face, partial(tapped.append, face))
            break
        drawing = [drawing[index] for index in draw_winners(drawn)]
        if len(drawing) > 1:
            components.advice(t("draw.again", names=", ".join(players[seat] for seat in drawing)))
    if tapped:
        controls.button(page, "draw-restart", t("draw.restart"), tapped.clear)
    return drawing[0] if len(drawing) == 1 else None
