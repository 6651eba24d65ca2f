"""Asking the list for a word, and its two-letter words. The rule sheet forbids both during a game."""

import unicodedata
from dataclasses import replace
from html import escape
from itertools import groupby

import streamlit as st

from engine import Game, TileSet, edits
from engine.wordlist import CompiledList, free
from engine.wordlist.spelling import Speller
from tilesight.page.context import Page
from tilesight.page.kit import components, controls, fields
from tilesight.page.words import meanings, word_help
from tilesight.store.word_lists import WordLists

_LONGEST_QUESTION = 60


def show(page: Page) -> None:
    t = page.t
    components.heading(t("nav.lookup"))
    if table := word_help.forbidding_game(page):
        controls.text(t("lookup.forbidden", players=", ".join(table.game.players)))
        if page.has_game and table is page.table:
            controls.button(page, "allow", t("lookup.allow"), lambda: page.change(_allowing), look="main")
        else:
            controls.link(page, "to-game", t("lookup.to_game"), "lookup", look="main", game=table.id)
        return
    tiles = word_help.choose_tiles(page)
    if not (word_list := word_help.usable_list(page, tiles)):
        return
    with st.container(horizontal=True, vertical_alignment="bottom", key="row-lookup"):
        question = fields.text(t("lookup.word"), key="lookup", max_chars=_LONGEST_QUESTION)
        # The tap carries the word, which is all that it takes.
        controls.button(page, "ask", t("lookup.ask"), lambda: None, look="main", narrow=True)
    if words := unicodedata.normalize("NFC", question).replace(",", " ").split():
        _answer(page, [Speller(tiles).spell(word) for word in words], word_list, tiles)
    components.note(word_help.source(page, tiles))
    controls.subheading(t("lookup.two_letters"))
    _two_letters(page, tiles, word_list)


def _allowing(game: Game) -> Game:
    return edits.change_rules(game, replace(game.rules, check_words=True))


def _answer(page: Page, words: list[str], word_list: CompiledList, tiles: TileSet) -> None:
    shown = [
        (
            word_list.look_up(word),
            f'<b translate="no">{escape(word)}</b>{meanings.links_html(page, word, tiles)}',
        )
        for word in dict.fromkeys(words)
    ]
    word_help.show_verdicts(page, shown, look="answers")


def _two_letters(page: Page, tiles: TileSet, word_list: CompiledList) -> None:
    if not (pairs := word_list.two_tile_words(tiles)):
        components.note(page.t("lookup.no_two_letters"))
        return
    rows = (
        f"<p>{' '.join(f'<span>{escape(first + second)}</span>' for _, second in alike)}</p>"
        for first, alike in groupby(pairs, key=lambda pair: pair[0])
    )
    st.html(f'<div class="ts-card ts-two-letters" translate="no">{"".join(rows)}</div>')
    if tiles.language in free.AMENDED and not WordLists(page.site.data).own(tiles):
        components.note(page.t("words.model_made"))
