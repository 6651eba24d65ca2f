"""Which word list settles challenges in each language, and the lists that users brought."""

import json
import re
import secrets
import shutil
from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar

from engine import TileSet
from engine.steps import Steps, finish
from engine.wordlist import CompiledList, WordListError, free_list, import_list
from engine.wordlist.importing import list_name
from engine.wordlist.intake import DOUBTFUL, REASONS, Reason, Skipped
from engine.wordlist.sources import HunspellList, PlainList
from tilesight.store.files import write_private

_CHOICE, _COMPILED = "list.json", "words.graph"
_OWN_FILE = re.compile(r"for-[a-z0-9_]{0,40}/(list\.json|[0-9a-f]{1,32}/(words\.[a-z]{1,9}|source-\d{1,3}))")


class OutOfMemoryError(WordListError):
    """A phone can run out of memory on a list that is within the limits."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "list_no_memory": "This device has too little memory for so large a word list. Choose a smaller one."
    }


@dataclass(frozen=True)
class Receipt:
    """What became of an imported list's entries."""

    words: int
    skipped: Mapping[Reason, Skipped]
    also: tuple[Reason, ...]
    """The doubtful kinds of entries that the user had taken after all."""


class WordLists:
    """The lists in a data folder: one of the user's own for each language, or none."""

    def __init__(self, data: Path) -> None:
        self._root = data / "word-lists"

    def in_use(self, tiles: TileSet) -> CompiledList | None:
        """The user's list, else the free one; ``None`` if the players decide alone."""
        if self.switched_off(tiles):
            return None
        return self.own(tiles) or free_list(tiles)

    def own(self, tiles: TileSet) -> CompiledList | None:
        """The list that the user brought for this language."""
        choice = self._choice(tiles)
        if "folder" not in choice:
            return None
        return _open(str(choice.get("name")), self._folder(tiles) / str(choice["folder"]), tiles)

    def receipt(self, tiles: TileSet) -> Receipt | None:
        """Of the user's list, unless it is from a release that kept none."""
        choice = self._choice(tiles)
        try:
            skipped = {why: Skipped(**choice["skipped"][why]) for why in REASONS if why in choice["skipped"]}
            return Receipt(int(choice["words"]), skipped, tuple(w for w in DOUBTFUL if w in choice["also"]))
        except (KeyError, TypeError, ValueError):
            return None

    def switched_off(self, tiles: TileSet) -> bool:
        """Whether the players want no list for this language."""
        return bool(self._choice(tiles).get("off"))

    def switch(self, tiles: TileSet, *, off: bool) -> None:
        """Do without a list, or use one again. The user's own is kept."""
        self._choose(tiles, self._choice(tiles) | {"off": off})

    def install(self, tiles: TileSet, files: Mapping[str, bytes]) -> int:
        """Take a list from its files, by name, and tell how many words it has."""
        return finish(self.installing(tiles, files))

    def installing(
        self, tiles: TileSet, files: Mapping[str, bytes], also: Collection[Reason] = ()
    ) -> Steps[int]:
        """``install`` in steps. The list in use stays until the new one is complete."""
        try:
            imported = yield from import_list(files, tiles, also=also)
        except MemoryError:
            raise OutOfMemoryError("list_no_memory") from None
        folder = self._folder(tiles) / secrets.token_hex(8)
        # Where the import had to guess, the files stay, so that the user can overrule it.
        sources = files if also or imported.skipped.keys() & DOUBTFUL else {}
        choice = {"name": list_name(next(iter(files))), "folder": folder.name, "sources": list(sources)}
        skipped = {reason: asdict(entries) for reason, entries in imported.skipped.items()}
        try:
            write_private(folder / _COMPILED, imported.data)
            for number, data in enumerate(sources.values()):
                write_private(folder / f"source-{number}", data)
            self._choose(tiles, {**choice, "words": imported.words, "skipped": skipped, "also": list(also)})
        except OSError as error:
            raise WordListError("list_not_saved", detail=error.strerror) from None
        finally:
            self._tidy(tiles)
        return imported.words

    def reinstalling(self, tiles: TileSet, also: Collection[Reason]) -> Steps[int]:
        """Import the user's list again, and take the doubtful entries of the kinds in ``also``."""
        choice = self._choice(tiles)
        try:
            folder = self._folder(tiles) / choice["folder"]
            files = {name: (folder / f"source-{n}").read_bytes() for n, name in enumerate(choice["sources"])}
        except (OSError, KeyError, TypeError):
            raise WordListError("list_damaged", name=choice.get("name", "")) from None
        return (yield from self.installing(tiles, files, also))

    def remove(self, tiles: TileSet) -> None:
        """Delete the user's list, and go back to the free one."""
        self._choose(tiles, {})
        self._tidy(tiles)

    def files(self) -> Iterator[tuple[str, bytes]]:
        """All that a backup needs of the lists, by path."""
        for path in sorted(self._root.rglob("*")):
            if _OWN_FILE.fullmatch(name := path.relative_to(self._root).as_posix()):
                yield name, path.read_bytes()

    def add_files(self, files: Mapping[str, bytes]) -> tuple[list[str], list[str]]:
        """From a backup. A language keeps its own list. Returns the names of those taken and not."""
        taken, left_out = [], []
        own = {path: data for path, data in files.items() if _OWN_FILE.fullmatch(path)}
        for path in (path for path in own if path.endswith(_CHOICE)):
            folder = path.removesuffix(_CHOICE)
            ours, theirs = self._choice_in(self._root / folder), _parsed(own[path])
            parts = {
                name: data
                for name, data in own.items()
                if name.startswith(f"{folder}{theirs.get('folder')}/")
            }
            if parts and "folder" in ours:
                left_out += [str(theirs.get("name"))] * (ours["folder"] != theirs["folder"])
            elif parts or (theirs.get("off") and "folder" not in theirs and not ours):
                for name, data in (
                    parts | {path: own[path]}
                ).items():  # the choice last, as it makes them count
                    write_private(self._root / name, data)
                taken += [str(theirs.get("name"))] * bool(parts)
        return taken, left_out

    def _folder(self, tiles: TileSet) -> Path:
        # The language of a user's tile set is their text; the prefix avoids names that Windows reserves.
        return self._root / f"for-{re.sub(r'[^a-z0-9]', '_', tiles.language.lower()[:40])}"

    def _choice(self, tiles: TileSet) -> dict[str, Any]:
        return self._choice_in(self._folder(tiles))

    def _choice_in(self, folder: Path) -> dict[str, Any]:
        try:
            return _parsed((folder / _CHOICE).read_bytes())
        except OSError:
            return {}

    def _choose(self, tiles: TileSet, choice: Mapping[str, Any]) -> None:
        try:
            write_private(self._folder(tiles) / _CHOICE, json.dumps(choice).encode())
        except OSError as error:
            raise WordListError("list_not_saved", detail=error.strerror) from None

    def _tidy(self, tiles: TileSet) -> None:
        kept = self._choice(tiles).get("folder")
        for path in self._folder(tiles).glob("*"):
            if path.is_dir() and path.name != kept:
                shutil.rmtree(path, ignore_errors=True)


def _parsed(choice: bytes) -> dict[str, Any]:
    try:
        return dict(json.loads(choice))
    except (ValueError, TypeError):
        return {}


@lru_cache(maxsize=16)  # one object for each list, so that it is compiled once even if it cannot be kept
def _open(name: str, folder: Path, tiles: TileSet) -> CompiledList:
    """Format 1 kept lists uncompiled. Their files stay as they are, and the compiled one joins them."""
    if (folder / "words.dic").is_file():
        return HunspellList(name, folder / "words", tiles, compiled=folder / _COMPILED)
    if (folder / "words.index").is_file():
        return PlainList(name, folder / "words.index", compiled=folder / _COMPILED)
    return CompiledList(name, folder / _COMPILED)
