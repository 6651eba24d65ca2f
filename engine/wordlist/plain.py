"""Reads the entries of a text file, however people or their programs have laid it out."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from engine.errors import WordListError
from engine.steps import Steps
from engine.text import code_page, decode, doubtful, encoding_of, is_unicode
from engine.wordlist.intake import Intake, Reason, capitals
from engine.wordlist.verdict import check_size

_OF_LOANWORDS = "ÀÃÅÆÈÊÌÏÑÒÕØÙÛŸŒĂŞŢ·´–"
_ODD_SHARE = 0.02  # of the words beyond ASCII
_WORD = re.compile(r"[^\W\d_]+(?:[^\s\x00-\x7f][^\W\d_]+)*")  # with the signs inside it
_SAMPLE_BYTES = 200_000
_PIECE_BYTES = 50_000  # read in one step
_SAMPLE_LINES = 2000
_HEADINGS = frozenset(("word", "words", "wort", "wörter", "slovo", "slova"))
_HEADING_ROWS, _HEADING_CHARACTERS = 8, 2000  # a title may stand above the heading
_NUMBERING = re.compile(r"\A(?:\d+[.):,;|\s]|[-*•]\s|\w:\s)\s*")
_ASIDE = re.compile(r"[(\[{][^(\[{]*?[)\]}]|(?:\A|\s)(?:#|//).*|(?<=\S)(?: ?[:=]| [-–—]) .*")
_BRACKET_SIGNS = r"[][(){}/]"
_JSON_LIST = re.compile(rb'(?:\xef\xbb\xbf)?\s*\[\s*"')
_CELLS = re.compile(r"[^\t,;|]+")
_QUOTES = "\"“”„'‘’«» "
# Lists mark words as new, rare or theirs alone.
_MARKS = "#+*$!?°†‡^~&%@§:=¢•¹²³"


def read_text(data: bytes, intake: Intake, language: str) -> Steps[None]:
    """Give every entry of the file to ``intake``, as a word or as skipped."""
    encoding = encoding_of(data, code_page(language))
    if is_unicode(encoding) and encoding != "utf_8":  # so that it can be cut at any line
        data, encoding = decode(data, encoding).encode(errors="replace"), "utf_8"
    if b"\0" in data or data.startswith((b"%PDF", b"{\\rtf", b"PK\x03")):
        raise WordListError("list_not_text")
    check_size(0, entries=max(data.count(b"\n"), data.count(b"\r")) - _HEADING_ROWS)
    if _JSON_LIST.match(data):
        data = data.translate(bytes.maketrans(b"[],", b"\n\n\n"))
    if not is_unicode(encoding):
        _check_spelling(data, encoding, intake.speller.letters)
    start = decode(next(_pieces(data, _SAMPLE_BYTES), b""), encoding)
    reader = _Columns.find(start, intake) or _Lines(start, intake)
    done = count = 0
    for piece in _pieces(data, _PIECE_BYTES):
        entries = reader.entries(decode(piece, encoding))
        check_size(0, entries=(count := count + len(entries)))
        intake.add(entries)
        yield (done := done + len(piece)) / len(data)


def _pieces(data: bytes, size: int) -> Iterator[bytes]:
    """Parts that end with a line, or in a file of one endless line, with a word."""
    start = 0
    while start < len(data):
        end = start + size
        for separator in (b"\n", b"\r", b",", b";", b"\t", b" ") if end < len(data) else ():
            if (found := data.rfind(separator, start, end)) >= 0:
                end = found + 1
                break
        yield data[start:end]
        start = end


def _bare(word: str) -> str:
    return word.strip(_QUOTES).strip(_MARKS + _QUOTES)


class _Columns:
    """A table whose heading names the column of the words."""

    def __init__(self, intake: Intake, delimiter: str, column: int, headings: int) -> None:
        self._intake, self._delimiter, self._column, self._headings = intake, delimiter, column, headings

    @staticmethod
    def find(start: str, intake: Intake) -> "_Columns | None":
        for delimiter in ",;\t|":
            rows = csv.reader(io.StringIO(start[:_HEADING_CHARACTERS]), delimiter=delimiter)
            for number, row in enumerate(islice(rows, _HEADING_ROWS), start=1):
                names = [cell.strip().lower() for cell in row]
                found = [at for at, name in enumerate(names) if name in _HEADINGS]
                if (
                    len(row) > 1
                    and found
                    and not any(map(str.isdigit, names))
                    and "beside" not in intake.also
                ):
                    return _Columns(intake, delimiter, found[0], number)
        return None

    def entries(self, text: str) -> list[str]:
        # Line by line, so that a stray quotation mark cannot swallow the rows behind it.
        lines, entries = text.split("\n"), []
        self._intake.skip("phrase", [line for line in lines[: self._headings] if line.strip(" ,;\t|")])
        for line in lines[self._headings :]:
            row = next(csv.reader([line], delimiter=self._delimiter, skipinitialspace=True), [])
            words = _bare(row.pop(self._column)).split() if self._column < len(row) else []
            if len(words) > 1 and "phrase" not in self._intake.also:
                self._intake.skip("phrase", [" ".join(words)])
            else:
                entries += words
            if any(map(str.isalpha, "".join(row))):
                self._intake.skip("beside", [line])
        self._headings = 0
        return entries


class _Lines:
    """Lines of one word, of several, or of a word and its explanation."""

    def __init__(self, start: str, intake: Intake) -> None:
        self._intake = intake
        sample = start.split("\n")[:_SAMPLE_LINES]
        lines = [cells for line in sample if (cells := _cells(_parts(line)[0]))]
        longer = [cells for cells in lines if len(_words(cells)) > 1]
        self._mostly_longer = len(longer) > len(lines) / 2
        self._rows = len(lines) == 1 or (self._mostly_longer and self._are_rows(longer))

    def _alike(self, words: list[str]) -> bool:
        kinds = set(map(capitals, words)) - ({"first"} if self._intake.nouns else set())
        return len(kinds) <= 1 and all(len(word) > 1 for word in words)

    def _are_rows(self, lines: list[list[str]]) -> bool:
        """Explanations change capitals or separators, and repeat their small words. Rows do neither."""
        rows = [
            words for cells in lines if self._alike(words := _words(cells)) and len(cells) in (1, len(words))
        ]
        if len(rows) < len(lines) * 0.7:
            return False
        if sum(words == sorted(words) for words in rows) > len(rows) * 0.9:
            return True
        behind = [word for words in rows for word in words[1:]]
        # Pairs in small letters are mostly a word and its meaning.
        pairs = len(behind) == len(rows) and capitals(behind[0]) != "all"
        return not pairs and len(set(behind)) > len(behind) * 0.9

    def entries(self, text: str) -> list[str]:
        if text.replace("\n", "").isalpha():
            return text.split()
        entries = []
        for line in text.split("\n"):
            entries += [line] if line.isalpha() else self._of_line(line)
        return entries

    def _of_line(self, line: str) -> list[str]:
        intake = self._intake
        main, aside = _parts(line)
        words, reason = self._of_cells(_cells(main), all_capitals=capitals(line) == "all")
        if not reason and _has_letter(aside):
            reason = "beside" if words else "phrase"
        if reason in intake.also:
            return _words(_cells(f"{main} {re.sub(_BRACKET_SIGNS, ' ', aside)}"))
        if reason:
            intake.skip(reason, [line.strip()])
        return words

    def _of_cells(self, cells: list[str], *, all_capitals: bool) -> tuple[list[str], Reason | None]:
        """A line's words, and the reason if others are left out."""
        words = _words(cells)
        if len(words) < 2:
            return words, None
        if self._rows:
            kept = [cell for cell in cells if not self._is_phrase(cell.split(), alone=len(cells) == 1)]
            return _words(kept), "phrase" if len(kept) < len(cells) else None
        # In a list of one word a line, a few may have been added as a row.
        if not self._mostly_longer and (len(cells) == len(words) or all_capitals) and self._alike(words):
            return words, None
        phrase = " " in cells[0] and (len(cells) > 1 or not self._mostly_longer)
        defined = capitals(words[0]) == "all" and len(words[0]) > 1 and capitals(words[1]) != "all"
        return ([], "phrase") if phrase and not defined else (words[:1], "beside")

    def _is_phrase(self, words: list[str], *, alone: bool) -> bool:
        """Among rows: a cell of unlike words, or a line that begins like a heading."""
        return len(words) > 1 and not self._alike(words) and (not alone or capitals(words[0]) == "first")


def _parts(line: str) -> tuple[str, str]:
    """A line without its numbering: the main part, and what stands in brackets, comments and explanations."""
    line = _NUMBERING.sub("", line.strip().lstrip(_QUOTES))
    return _ASIDE.sub(" ", line), " ".join(_ASIDE.findall(line))


def _cells(text: str) -> list[str]:
    """The parts of a text between its separators, without counts and marks."""
    cells = (" ".join(filter(_has_letter, map(_bare, cell.split()))) for cell in _CELLS.findall(text))
    return [cell for cell in cells if cell]


def _has_letter(text: str) -> bool:
    return text.isalpha() or any(map(str.isalpha, text))


def _words(cells: list[str]) -> list[str]:
    return " ".join(cells).split()


def _check_spelling(data: bytes, encoding: str, letters: frozenset[str]) -> None:
    """In another code page than was assumed, many words have signs that the language lacks."""
    middle = data[len(data) // 2 : len(data) // 2 + _SAMPLE_BYTES] if len(data) > 2 * _SAMPLE_BYTES else b""
    sample = decode(data[:_SAMPLE_BYTES] + middle, encoding)
    words = [word for word in _WORD.findall(sample) if not word.isascii()]
    if len(odd := doubtful(words, encoding, (*letters, _OF_LOANWORDS))) > len(words) * _ODD_SHARE:
        raise WordListError("list_encoding", encoding=encoding, text=odd[0][:40])
