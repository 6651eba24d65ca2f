"""Plain word lists. They are sorted into an index once, and then searched on disk."""

import csv
import io
import os
import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from engine.errors import WordListError
from engine.text import decode
from engine.tiles import TileSet
from engine.wordlist.spelling import alphabet, in_tiles
from engine.wordlist.verdict import CAPITALISES_NOUNS, Verdict, check_size

_ONLY_CAPITALISED = b"\t^"
_OLD_ENCODINGS = ("cp1252", "cp1250", "iso8859-2", "mac-roman", "cp850", "cp852", "cp1251")
_SAMPLE_BYTES = 1_000_000
_SAMPLE_LINES = 2000
_HEADINGS = frozenset(("word", "words", "wort", "wörter", "slovo", "slova"))
_HEADING_ROWS, _HEADING_CHARACTERS = 5, 2000  # a title may stand above the heading
_LONGEST_WORD = 30  # characters: 15 squares, each of which may hold a two-letter tile
# A line's first column, after any numbering or bullet.
_FIRST_COLUMN = re.compile(
    r"""^[^\S\n]*(?:(?:\d+[.):,;\t ]|[-*•] )[^\S\n]*)?["“„']?([^\n\t,;|"“”#]+)""", re.M
)


@dataclass(frozen=True)
class PlainList:
    """A list whose index, made by ``build_index``, lies at ``path``. Holds nothing in memory."""

    name: str
    path: Path

    def look_up(self, word: str) -> Verdict:
        """The verdict on a word as tiles spell it, in capitals."""
        key = word.encode()
        try:
            with self.path.open("rb") as file:
                offsets = range(file.seek(0, os.SEEK_END))
                line = _line_from(file, bisect_left(offsets, key, key=lambda at: _line_from(file, at)))
        except OSError:
            raise WordListError("list_damaged", name=self.name) from None
        if line == key:
            return Verdict.LISTED
        return Verdict.NOUN_OR_NAME if line == key + _ONLY_CAPITALISED else Verdict.NOT_LISTED


def _line_from(file: BinaryIO, offset: int) -> bytes:
    """The first line that begins after ``offset``; past the last, a value above every word."""
    file.seek(offset)
    file.readline()
    return file.readline().rstrip(b"\n") or b"\xff"


def build_index(data: bytes, tiles: TileSet) -> bytes:
    """The index of a text file with one word a line: a line break, then its sorted lines.

    Where the list's capitals and stops betray names, abbreviations and hyphenated words, those
    are left out.
    """
    check_size(len(data))
    letters = alphabet(tiles)
    text = decode(data, fallback=_likeliest_encoding(data, letters))
    if "\0" in text[:_SAMPLE_BYTES] or text.startswith(("%PDF", "{\\rtf", "PK\x03")):
        raise WordListError("list_not_text")
    entries = _entries(text)
    del text

    sample = entries[:: len(entries) // _SAMPLE_LINES + 1]
    nouns = tiles.language in CAPITALISES_NOUNS
    # Where nearly every entry has the same capitals, as in official lists, they mean nothing.
    all_capitals = sum(map(_upper, sample)) > len(sample) / 2
    all_titles = not nouns and sum(map(str.istitle, sample)) > len(sample) * 0.9
    words = _spelled(
        [e for e in entries if e.islower() or (all_capitals and _upper(e)) or (all_titles and e.istitle())],
        letters,
    )
    if nouns and not all_capitals:
        words |= {word + _ONLY_CAPITALISED for word in _spelled([e for e in entries if e.istitle()], letters)}
    if not words:
        raise WordListError("list_empty")
    return b"\n" + b"\n".join(sorted(words)) + b"\n"


def _upper(entry: str) -> bool:
    return entry.replace("ß", "").isupper()


def _entries(text: str) -> list[str]:
    one_line = "\n" not in text.strip()
    check_size(0, entries=max(map(text.count, " \t,;" if one_line else "\n")))
    if (column := _word_column(text)) is not None:
        return column
    if one_line:
        return re.findall(r'[^\s,;"]+', text)
    entries = [entry for entry in map(str.strip, _FIRST_COLUMN.findall(text)) if entry]
    # Text behind the word is a definition if most lines have some, and else part of a phrase.
    sample = entries[:: len(entries) // _SAMPLE_LINES + 1]
    if sum(" " in entry for entry in sample) > len(sample) / 2:
        return [entry.split(maxsplit=1)[0] for entry in entries]
    return entries


def _word_column(text: str) -> list[str] | None:
    """The words of a table whose heading names their column."""
    for delimiter in ",;\t|":
        rows = csv.reader(io.StringIO(text[:_HEADING_CHARACTERS]), delimiter=delimiter)
        for skipped, row in enumerate(islice(rows, _HEADING_ROWS), start=1):
            names = [cell.strip().lower() for cell in row]
            if len(row) < 2 or any(map(str.isdigit, names)) or _HEADINGS.isdisjoint(names):
                continue
            at = next(at for at, name in enumerate(names) if name in _HEADINGS)
            try:
                rows = csv.reader(io.StringIO(text), delimiter=delimiter)
                return [row[at].strip() for row in islice(rows, skipped, None) if len(row) > at]
            except csv.Error:
                raise WordListError("list_not_text") from None
    return None


def _spelled(entries: list[str], letters: frozenset[str]) -> set[bytes]:
    """The entries that tiles can spell. One pass over one string is much quicker than a loop."""
    text = "\n".join(entries).upper()
    for character in set(text) - letters:
        if (plain := in_tiles(character, letters)) != character:
            text = text.replace(character, plain)
    pattern = f"^[{re.escape(''.join(letters))}]{{2,{_LONGEST_WORD}}}$"
    return {match[0].encode() for match in re.finditer(pattern, text, re.M)}


def _likeliest_encoding(data: bytes, letters: frozenset[str]) -> str:
    """The 8-bit encoding that makes most letters of the tile set out of the bytes beyond ASCII."""
    counts = Counter(data[:: len(data) // _SAMPLE_BYTES + 1].translate(None, bytes(range(128))))

    def fit(encoding: str) -> tuple[int, int]:
        found = [(bytes([byte]).decode(encoding, "replace"), count) for byte, count in counts.items()]
        spelled = sum(count for c, count in found if set(in_tiles(c, letters) or c) <= letters)
        return spelled, sum(count for c, count in found if c.upper() in letters)

    return max(_OLD_ENCODINGS, key=lambda encoding: sum(fit(encoding)))
