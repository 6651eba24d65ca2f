"""Takes in a list's entries, and keeps account of each one that does not become a word."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from engine.steps import Steps
from engine.tiles import TileSet
from engine.wordlist.compiler import batch, compile_words
from engine.wordlist.graph import NOUN_MARK
from engine.wordlist.spelling import Q_SPELLS_QU, Speller
from engine.wordlist.true_spellings import TrueSpellings
from engine.wordlist.verdict import CAPITALISES_NOUNS

Reason = Literal[
    "capitals", "beside", "phrase", "abbreviation", "joined", "letters", "short", "long", "compounds"
]
REASONS: Mapping[Reason, str] = {
    "capitals": "names or abbreviations, by their capitals",
    "beside": "text beside a word, such as a definition",
    "phrase": "phrases, headings and comments",
    "abbreviation": "abbreviations, by their full stop",
    "joined": "words with a hyphen or an apostrophe",
    "letters": "entries with signs that the tiles lack",
    "short": "single letters",
    "long": "words too long for the board",
    "compounds": "parts from which a spelling checker makes up compounds",
}
DOUBTFUL: tuple[Reason, ...] = ("capitals", "beside", "phrase")
"""The reasons that are a guess at what the list means. An import can be told to take such entries."""

Capitals = Literal["small", "first", "all", "mixed"]
_EXAMPLES, _LONGEST_EXAMPLE = 50, 60
_AT_ONCE = 5000  # spellings in one batch


@dataclass
class Skipped:
    """How many entries were left out for one reason, and the first of them."""

    count: int = 0
    examples: list[str] = field(default_factory=list)

    def add(self, examples: Sequence[str], count: int) -> None:
        self.count += count
        self.examples += [e[:_LONGEST_EXAMPLE] for e in examples[: _EXAMPLES - len(self.examples)]]


@dataclass(frozen=True)
class Imported:
    """A compiled list, with the count of its different words and what was left out."""

    data: bytes
    words: int
    skipped: Mapping[Reason, Skipped]


class Intake:
    """Spells entries and sets them aside by their capitals, whose meaning only the whole list tells."""

    def __init__(self, tiles: TileSet, also: Collection[Reason] = (), *, spellings: bool = False) -> None:
        """With ``spellings``, the list also keeps how its words are truly written."""
        self.also = also
        self._spellings = TrueSpellings() if spellings else None
        self.speller = Speller(tiles)
        self.nouns = tiles.language in CAPITALISES_NOUNS
        self._q_spells_qu = tiles.language in Q_SPELLS_QU
        self._skipped: defaultdict[Reason, Skipped] = defaultdict(Skipped)
        self._batches: defaultdict[Capitals, list[str]] = defaultdict(list)
        self._taken: defaultdict[Capitals, Skipped] = defaultdict(Skipped)

    def skip(self, reason: Reason, entries: Sequence[str]) -> None:
        if entries:
            self._skipped[reason].add(entries, len(entries))

    def add(self, entries: list[str]) -> None:
        """Take entries of any capitals. None may be empty or hold a line break."""
        lines = "\n".join(entries)
        if (kind := capitals(lines)) in ("small", "all"):
            self.add_alike(lines, kind)
            return
        kinds = defaultdict(list)
        for entry in entries:
            kinds[capitals(entry)].append(entry)
        for kind, alike in kinds.items():
            self.add_alike("\n".join(alike), kind)

    def add_alike(self, lines: str, kind: Capitals) -> None:
        """Take a text of one entry a line, all with that kind of capitals."""
        spelled = self.speller.spell(lines)
        words = self.speller.playable(spelled)
        entries = lines.split("\n")
        if len(words) < len(entries):
            good = set(words)
            pairs = list(zip(entries, spelled.split("\n"), strict=True))
            entries = [entry for entry, word in pairs if word in good]
            for entry, word in pairs:
                if entry and word not in good:
                    self.skip(self._fault(entry, word), [entry])
        self._taken[kind].add(entries, len(words))
        if self._q_spells_qu and "QU" in spelled:
            short = [(e, w.replace("QU", "Q")) for e, w in zip(entries, words, strict=True) if "QU" in w]
            entries, words = entries + [e for e, _ in short], words + [w for _, w in short]
        self._batches[kind].append(batch(words))
        if self._spellings:
            self._spellings.note(entries, words)

    def drop(self, pattern: str) -> Steps[None]:
        """Forget the words taken in so far that match the pattern, in capitals."""
        unwanted = re.compile(f"\n(?:{pattern})$", re.M)
        for batches in self._batches.values():
            for number, text in enumerate(batches):
                batches[number] = unwanted.sub("", text)
                yield number / len(batches)

    def _fault(self, entry: str, spelled: str) -> Reason:
        if self.speller.letters.issuperset(spelled):
            return "short" if len(spelled) < 2 else "long"
        if "." in entry:
            return "abbreviation"
        return "joined" if any(sign in entry for sign in "-‐‑–'’") else "letters"

    def compile(self) -> Steps[Imported]:
        """Compile what was taken in, or raise ``WordListError`` if that is nothing."""
        batches, plain = [], self._plain_kinds()
        while self._batches:
            kind, alike = self._batches.popitem()
            if kind in plain:
                batches += alike
            elif kind == "first" and self.nouns:
                marked = f"{NOUN_MARK}\n"
                batches += [batch((text[1:] + "\n").replace("\n", marked).split()) for text in alike if text]
            elif (taken := self._taken[kind]).count:
                self._skipped["capitals"].add(taken.examples, taken.count)
            del alike
        spellings = list(self._spellings.marked(batches)) if self._spellings else []
        letters = self.speller.letters.union("".join(spellings))
        batches += [batch(spellings[at : at + _AT_ONCE]) for at in range(0, len(spellings), _AT_ONCE)]
        data, count = yield from compile_words(batches, letters)
        skipped = {key: self._skipped[key] for key in REASONS if key in self._skipped}
        return Imported(data, count - len(spellings), skipped)

    def _plain_kinds(self) -> set[Capitals]:
        """The kinds of capitals that mark nothing in this list."""
        counts = Counter({kind: taken.count for kind, taken in self._taken.items()})
        # Where nearly every entry has the same capitals, as in official lists, they mean nothing.
        all_titles = not self.nouns and counts["first"] > counts.total() * 0.9
        if counts["all"] > counts.total() / 2 or all_titles or "capitals" in self.also:
            return {"small", "first", "all", "mixed"}
        # A list without London, GmbH or etc. is no spelling dictionary: its QI was added by hand.
        spelling = counts["mixed"] or (counts["first"] and not self.nouns) or "abbreviation" in self._skipped
        return {"small"} if spelling else {"small", "all"}


def capitals(entry: str) -> Capitals:
    """How an entry is written. Scripts without capitals count as small."""
    if entry == entry.lower():
        return "small"
    if entry.replace("ß", "").isupper():
        return "all"
    return "first" if entry[1:] == entry[1:].lower() else "mixed"
