"""Links to Wiktionary. They are plain links, so nothing is sent until one is tapped."""

import re
from contextlib import suppress
from html import escape
from unicodedata import normalize
from urllib.parse import quote

from engine import TileSet
from engine.wordlist import Verdict, WordListError, free_list
from engine.wordlist.true_spellings import true_spellings
from tilesight.page.context import Page
from tilesight.page.kit import components


def links_html(page: Page, word: str, tiles: TileSet) -> str:
    """“What does it mean?” for a word as tiles spell it; empty where there is nothing to ask."""
    if not _has_wiktionary(tiles) or not word.isprintable() or "?" in word:
        return ""
    question, addresses = escape(page.t("meaning.ask")), _addresses(word, tiles)
    if len(addresses) == 1:
        links = [_link(address, question) for address in addresses.values()]
    else:
        named = (
            (address, f'<span translate="no">{escape(text)}</span>') for text, address in addresses.items()
        )
        links = [question, *(_link(*link) for link in named)]
    return f'<p class="ts-meaning">{" ".join(links)}</p>'


def _link(address: str, content: str) -> str:
    icon = components.icon_html("open_in_new")
    return f'<a href="{escape(address)}" target="_blank" rel="noopener noreferrer">{content}{icon}</a>'


def _has_wiktionary(tiles: TileSet) -> bool:
    return re.fullmatch("[a-z]{2}", tiles.language) is not None


def _addresses(word: str, tiles: TileSet) -> dict[str, str]:
    """By spelling. The search opens the page of that name, or else offers those that have the word."""
    search = f"https://{tiles.language}.wiktionary.org/w/index.php?search="
    return {text: search + quote(text, safe="") for text in _spellings(word, tiles)}


def _spellings(word: str, tiles: TileSet) -> list[str]:
    """The free list knows how words are written, whichever list the players use."""
    with suppress(WordListError):
        if (known := free_list(tiles)) and known.ready and known.look_up(word) is not Verdict.NOT_LISTED:
            with known.graph() as graph:
                # The Dutch list has the ligature ĳ, which Wiktionary spells out.
                return [normalize("NFKC", text) for text in true_spellings(word, tiles, graph)]
    return [word.lower()]
