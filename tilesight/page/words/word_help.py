"""The word list as the screens meet it: when it may be searched, and what to show until it is compiled."""

import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from html import escape

import streamlit as st

from engine import Board, Square, Tile, TileSet, tile_set_keys
from engine.wordlist import CompiledList, Verdict, WordListError
from engine.wordlist.blanks import fitting_letters
from tilesight.i18n import game_words
from tilesight.page.context import Page
from tilesight.page.kit import components, controls, jobs
from tilesight.store.word_lists import WordLists
from tilesight.table import Table
from tilesight.table.under_way import is_being_played

SIGNS = {Verdict.LISTED: "✓", Verdict.NOT_LISTED: "✗", Verdict.NOUN_OR_NAME: "?", Verdict.UNNAMED_BLANK: "?"}


def forbidding_game(page: Page) -> Table | None:
    """A game that is being played here by rules that forbid searching. Opening an old one does not end it."""
    for table in filter(None, (page.in_play, page.table if page.has_game else None)):
        started = page.site.store.saved_game(table.id).started
        played = is_being_played(table.game, table.kind, started=started, now=time.time())
        if played and not table.game.rules.check_words:
            return table
    return None


def prepare(page: Page) -> None:
    """Have the open game's list fetched or compiled in the background, long before the first challenge."""
    if not page.has_game or st.session_state.get("list-prepared") == page.table.id:
        return
    st.session_state["list-prepared"] = page.table.id
    tiles = page.game.rules.tiles

    def steps() -> Iterator[None]:
        yield  # the page goes first
        if (word_list := WordLists(page.site.data).in_use(tiles)) and not word_list.ready:
            _compiling(page, word_list)

    page.site.in_background(steps())


def ready(page: Page, word_list: CompiledList) -> bool:
    """Whether the list answers at once. If not, this shows how far it is compiled, or why it cannot be."""
    if word_list.ready:
        return True
    job = _compiling(page, word_list)
    if not jobs.waiting_for(job, page.t("words.compiling")):
        job.forget()
        with page.explaining():
            job.result()
    return word_list.ready


def _compiling(page: Page, word_list: CompiledList) -> jobs.Job[None]:
    return jobs.start(page, ("compile", word_list.identity), word_list.prepare)


def blank_letters(
    page: Page, fixed: Mapping[Square, Tile], laid: Mapping[Square, Tile]
) -> dict[str, list[str]]:
    """Under the learners' rules: by a laid tile's index, the letters that a blank would fit as there."""
    rules = page.game.rules
    word_list = WordLists(page.site.data).in_use(rules.tiles) if rules.check_words and laid else None
    if word_list and word_list.ready:
        board = Board(fixed).with_tiles(laid)
        # A damaged list is reported where the words are checked.
        with suppress(WordListError), word_list.graph() as graph:
            return {str(components.index(s)): fitting_letters(board, s, rules.tiles, graph) for s in laid}
    return {}


def choose_tiles(page: Page) -> TileSet:
    """A choice of the languages that have lists of their own."""
    t = page.t
    sets = {tiles.key: tiles for tiles in map(TileSet.for_language, tile_set_keys())}
    sets = {key: tiles for key, tiles in sets.items() if key == tiles.language}
    language = page.game.rules.tiles.language if page.has_game else t.language
    if page.has_game:
        sets.setdefault(language, page.game.rules.tiles)
    names = {key: game_words.tile_set_name(tiles, t) for key, tiles in sets.items()}
    chosen = controls.select(
        t("words.language"), list(sets), language, names.__getitem__, key="list-language"
    )
    return sets[chosen]


def usable_list(page: Page, tiles: TileSet) -> CompiledList | None:
    """The list in use once it is ready. Until then, and without one, this says why."""
    word_list = WordLists(page.site.data).in_use(tiles)
    if word_list is None:
        components.advice(page.t("words.needed"))
        controls.link(page, "to-lists", page.t("words.title"), "words", icon="spellcheck")
    return word_list if word_list and ready(page, word_list) else None


def source(page: Page, tiles: TileSet) -> str:
    own = WordLists(page.site.data).own(tiles)
    return page.t("verdict.by_own", name=own.name) if own else page.t("verdict.by_free")


def show_verdicts(page: Page, shown: Iterable[tuple[Verdict, str]], *, look: str) -> None:
    """A row for each verdict, with the HTML of the words that got it."""
    rows = "".join(
        f'<div class="ts-verdict ts-{verdict.value}">{words}'
        f"<span>{SIGNS[verdict]} {escape(page.t(f'verdict.{verdict.value}'))}</span></div>"
        for verdict, words in shown
    )
    st.html(f'<div class="ts-verdicts ts-{look}" role="status">{rows}</div>')
