"""Hunspell dictionaries, read through spylls, which know every inflected form of their stems."""

import io
import threading
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path, PurePosixPath

from engine.errors import WordListError
from engine.tiles import TileSet
from engine.wordlist.spelling import alphabet, in_tiles
from engine.wordlist.verdict import CAPITALISES_NOUNS, Verdict, check_size

# A word in tiles has many accented spellings. They are tried plainest first, up to these limits.
_MOST_ACCENTS = 5
_MOST_SPELLINGS = 3000
# A character in fewer stems than this share comes from foreign names, and is not tried.
_RAREST_ACCENT = 1 / 5000

_loading = threading.Lock()


@dataclass(frozen=True)
class _Loaded:
    knows: Callable[[str], bool]
    accents: Mapping[str, list[str]]
    """For a spelling in tiles, such as E or SS, the characters that it may stand for."""


@dataclass(frozen=True)
class HunspellList:
    """The ``.aff`` and ``.dic`` files at ``stem``. They take seconds to load, so that waits for need."""

    name: str
    stem: Path
    tiles: TileSet

    def load(self) -> None:
        """Read the files now, or raise ``WordListError``."""
        self._loaded()

    def look_up(self, word: str) -> Verdict:
        """The verdict on a word as tiles spell it, in capitals."""
        loaded = self._loaded()
        spellings = list(islice(_spellings(word, loaded.accents), _MOST_SPELLINGS))
        # Asked in small letters, a dictionary refuses its names and most abbreviations.
        if any(map(loaded.knows, spellings)):
            return Verdict.LISTED
        if self.tiles.language in CAPITALISES_NOUNS and any(loaded.knows(s.capitalize()) for s in spellings):
            return Verdict.NOUN_OR_NAME
        return Verdict.NOT_LISTED

    def _loaded(self) -> _Loaded:
        with _loading:
            try:
                return _load(self.stem, alphabet(self.tiles))
            except Exception as error:  # spylls has no error type; a bad file can raise any
                raise WordListError("list_damaged", name=self.name) from error


@lru_cache(maxsize=2)
def _load(stem: Path, letters: frozenset[str]) -> _Loaded:
    from spylls.hunspell import Dictionary

    dictionary = Dictionary.from_files(str(stem))
    stems = [word.stem for word in dictionary.dic.words]
    if not any(map(str.isalpha, stems)):
        raise ValueError("no stems")
    endings = [affix.add for group in dictionary.aff.SFX.values() for affix in group]
    accents = defaultdict(list)
    for character, count in Counter("".join(stems + endings).lower()).most_common():
        plain = in_tiles(character, letters)
        if plain and plain.lower() != character and count >= len(stems) * _RAREST_ACCENT:
            accents[plain].append(character)
    return _Loaded(dictionary.lookup, dict(accents))


def _spellings(word: str, accents: Mapping[str, list[str]]) -> Iterator[str]:
    def with_accents(rest: str, count: int) -> Iterator[str]:
        if not count:
            yield rest.lower()
            return
        for at in range(len(rest)):
            for plain, characters in accents.items():
                if rest.startswith(plain, at):
                    for tail in with_accents(rest[at + len(plain) :], count - 1):
                        yield from (rest[:at].lower() + character + tail for character in characters)

    for count in range(_MOST_ACCENTS + 1):
        yield from with_accents(word, count)


def unpack_oxt(data: bytes, language: str) -> tuple[bytes, bytes]:
    """The ``.aff`` and ``.dic`` of an office extension; of several, the main one for the language."""
    check_size(len(data))
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = {member.filename.lower(): member for member in archive.infolist()}
            stems = [name[:-4] for name in members if name.endswith(".aff") and name[:-4] + ".dic" in members]
            stems = [stem for stem in stems if not PurePosixPath(stem).name.startswith(".")]
            if not stems:
                raise WordListError("list_files")

            def rank(stem: str) -> tuple[bool, bool, int]:
                name = PurePosixPath(stem).name.replace("-", "_")
                main = name.startswith(f"{language}_{language}")
                return name.startswith(language), main, members[stem + ".dic"].file_size

            aff, dic = (members[max(stems, key=rank) + suffix] for suffix in (".aff", ".dic"))
            check_size(aff.file_size + dic.file_size)
            return archive.read(aff), archive.read(dic)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError):
        raise WordListError("list_damaged", name=".oxt") from None
