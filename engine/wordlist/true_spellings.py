"""How a word is written in a dictionary, where its tiles do not tell: Straße, été.

A compiled list may hold such spellings behind ``SPELLING_MARK``, which no tile bears.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from engine.tiles import TileSet
from engine.wordlist.graph import SPELLING_MARK, Graph
from engine.wordlist.spelling import Q_SPELLS_QU, alphabet, in_tiles


class TrueSpellings:
    """Collects the entries that are not just their tiles in small letters."""

    def __init__(self) -> None:
        self._by_word: defaultdict[str, list[str]] = defaultdict(list)

    def note(self, entries: list[str], words: list[str]) -> None:
        """``words`` are the ``entries`` as tiles spell them."""
        if "\n".join(words).lower() != "\n".join(entries):
            for entry, word in zip(entries, words, strict=True):
                if entry != word.lower():
                    self._by_word[word].append(entry)

    def marked(self, batches: Iterable[str]) -> Iterator[str]:
        """What to compile beside ``batches``, which hold a word once for each entry that gave it."""
        known = self._by_word
        counts = Counter(word for text in batches for word in text.split() if word in known) if known else {}
        for word, count in counts.items():
            # The plain spelling is kept too, or "essen" would be lost behind "Essen".
            plain = [word.lower()] * (count > len(known[word]))
            yield from (SPELLING_MARK + spelling for spelling in {*known[word], *plain})


def true_spellings(word: str, tiles: TileSet, graph: Graph) -> list[str]:
    """Each way to write a word of tiles, the plainest first. Small letters, where the list knows no other."""
    letters, found = alphabet(tiles), []
    waiting = [(graph.follow(SPELLING_MARK, graph.root), "", word)]
    while waiting:
        node, written, rest = waiting.pop()
        if not rest and node & 1:
            found.append(written)
        for character, child in graph[node].items():
            if (laid := in_tiles(character, letters)) and rest.startswith(laid):
                waiting.append((child, written + character, rest[len(laid) :]))
            elif laid == "U" and written.endswith("q") and tiles.language in Q_SPELLS_QU:
                waiting.append((child, written + character, rest))
    return sorted(found, key=lambda s: (s != word.lower(), s.lower() != word.lower(), s)) or [word.lower()]
