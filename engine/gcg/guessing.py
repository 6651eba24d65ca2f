"""Which tiles a record was played with, where it does not say, and so which language its text is in."""

import codecs
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from engine.errors import RecordError, RecordWarning
from engine.gcg.replay import own_tiles, start, steps
from engine.gcg.syntax import DISTRIBUTIONS, Document, from_catalan, parse
from engine.text import code_page, decode, doubtful, encoding_of, is_unicode
from engine.tiles import BLANK_SIGN, TileSet, tile_set_keys

_LEXICONS = {
    ("NWL", "TWL", "CSW", "OTCWL", "OWL", "SOWPODS", "NSWL", "ECWL"): "en",
    ("RD", "DEUTSCH"): "de",
    ("OSPS",): "pl",
    ("FRA", "ODS"): "fr",
    ("FISE", "FILE"): "es",
    ("DSW",): "nl",
    ("DISC",): "ca",
    ("NSF",): "no",
}
_DECLARATION = re.compile(rb"#character-encoding[ \t]+([\w-]{1,20})", re.IGNORECASE)
# Not ISO-8859-1, which some programs declare whatever the system wrote.
_DECLARABLE = re.compile(r"iso8859-(?!1$)\d+|cp(125\d|437|85\d)|mac-\w+")
_LINES_COMPARED = 80  # more plays than a game has
_BEYOND_LATIN = "\u0250"


@dataclass(frozen=True)
class Guess:
    """A file as it reads with these tiles."""

    document: Document
    tiles: TileSet
    encoding: str
    declared: bool

    @property
    def foreign_letters(self) -> list[str]:
        """Some letters exist only as a blank, which a later word may spell in capitals."""
        signs = self.document.signs
        blanks = {letter for letter in self.tiles.blank_letters if letter.lower() in signs}
        return sorted({sign.upper() for sign in signs} - {*self.tiles.letters, *blanks, BLANK_SIGN})

    @property
    def warnings(self) -> tuple[RecordWarning, ...]:
        names = (
            [] if self.declared else doubtful(self.document.names, self.encoding, self.tiles.blank_letters)
        )
        return tuple(RecordWarning("gcg_encoding", encoding=self.encoding, text=name) for name in names[:1])


def guess(data: bytes, tiles: TileSet | None) -> Guess:
    """``tiles`` overrides the set that a file names, but not the one that a file of ours brings."""
    declared = _declared(data)
    encoding_for = cache(lambda page: encoding_of(data, declared or page))
    parsed = cache(lambda encoding: parse(decode(data, encoding)))

    def read_with(tiles: TileSet) -> Guess:
        document = parsed(encoding := encoding_for(code_page(tiles.language)))
        if (document.extras or {}).get("tiles", tiles.key) == "ca":
            document = replace(document, lines=list(map(from_catalan, document.lines)))
        return Guess(document, tiles, encoding, declared is not None)

    header = parsed(encoding_for(code_page(tiles.language if tiles else "")))
    guesses = list(map(read_with, _offered(header, tiles)))
    if possible := [each for each in guesses if not each.foreign_letters]:
        return _likeliest(possible)
    # Two letters of a code page, such as ÓŁ, can pass for one of another script in UTF-8.
    nearest = min(guesses, key=lambda each: len(each.foreign_letters))
    if (letter := nearest.foreign_letters[-1]) >= (_BEYOND_LATIN if is_unicode(nearest.encoding) else "\x80"):
        raise RecordError("record_encoding", encoding=nearest.encoding, text=letter[:40])
    return nearest


def _declared(data: bytes) -> str | None:
    match = _DECLARATION.search(data)
    try:
        name = codecs.lookup(match[1].decode()).name if match else ""
    except LookupError:
        return None
    return name if _DECLARABLE.fullmatch(name) else None


def _offered(document: Document, tiles: TileSet | None) -> list[TileSet]:
    """The one set that is named, or all built-in ones with English first."""
    if "super" in (layout := document.pragmas.get("board-layout", "")).lower():
        raise RecordError("record_other_game", name=layout[:40])
    if document.extras is not None:
        return [own_tiles(document.extras)]
    return [tiles] if tiles else list(map(TileSet.for_language, _named(document) or tile_set_keys()))


def _named(document: Document) -> list[str]:
    if name := document.pragmas.get("tile-distribution", "").lower():
        if keys := [key for key, known in DISTRIBUTIONS.items() if name in (key, known)]:
            return keys
        raise RecordError("record_other_game", name=name[:40])
    lexicon = document.pragmas.get("lexicon", "").upper()
    return [key for starts, key in _LEXICONS.items() if lexicon.startswith(starts)]


def _likeliest(guesses: Sequence[Guess]) -> Guess:
    """The one that explains the recorded scores best."""
    misses = []
    for each in guesses if len(guesses) > 1 else ():
        misses.append(_misses(each))
        if not misses[-1]:
            break
    # A few scores agree by chance, so English gives way only to a far better fit.
    if not misses or (guesses[0].tiles.key == "en" and min(misses) >= misses[0] / 2):
        return guesses[0]
    return guesses[misses.index(min(misses))]


def _misses(each: Guess) -> int:
    """How many of the first plays these tiles do not explain, up to the first that cannot be played."""
    plays = [line for line in each.document.lines if line.kind in ("play", "withdraw")]
    document, count = replace(each.document, lines=plays[:_LINES_COMPARED]), 0
    try:
        for _, disagreement in steps(document, start(document, each.tiles)):
            count += disagreement is not None
    except RecordError:
        count += 1
    return count
