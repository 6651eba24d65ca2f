"""Lists that lie on disk uncompiled: a sorted index, and a Hunspell dictionary."""

from collections.abc import Callable
from pathlib import Path

from engine.errors import WordListError
from engine.steps import Steps, stage
from engine.tiles import TileSet
from engine.wordlist.compiled import CompiledList
from engine.wordlist.compiler import batch, compile_words
from engine.wordlist.graph import NOUN_MARK
from engine.wordlist.hunspell import read_hunspell
from engine.wordlist.intake import Intake

_INDEX_MARK = "\t^"
_LINES_BYTES = 100_000  # read in one step


class PlainList(CompiledList):
    """An earlier release's index at ``path``. It is compiled on first need, and kept at ``compiled``."""

    def __init__(self, name: str, path: Path, *, compiled: Path | None = None) -> None:
        super().__init__(name, compiled, build=self._compile)
        self.path = path

    def _compile(self) -> Steps[bytes]:
        batches, letters = [], set[str]()
        try:
            with self.path.open(encoding="utf-8") as file:
                while lines := "".join(file.readlines(_LINES_BYTES)).replace(_INDEX_MARK, NOUN_MARK):
                    batches.append(batch(lines.split()))
                    letters.update(lines)
                    yield 0
        except (OSError, ValueError):
            raise WordListError("list_damaged", name=self.name) from None
        data, _ = yield from compile_words(batches, letters - {"\n"})
        return data


class HunspellList(CompiledList):
    """The ``.aff`` and ``.dic`` files at ``stem``, compiled on first need and kept at ``compiled``.

    ``amend`` may change the dictionary's words before they are compiled.
    """

    def __init__(
        self,
        name: str,
        stem: Path,
        tiles: TileSet,
        *,
        compiled: Path | None = None,
        amend: Callable[[Intake], Steps[None]] | None = None,
    ) -> None:
        super().__init__(name, compiled, build=self._compile)
        self.stem, self.tiles, self._amend = stem, tiles, amend

    def _compile(self) -> Steps[bytes]:
        try:
            aff, dic = (Path(f"{self.stem}{suffix}").read_bytes() for suffix in (".aff", ".dic"))
        except OSError:
            raise WordListError("list_damaged", name=self.name) from None
        intake = Intake(self.tiles, spellings=True)
        yield from stage(read_hunspell(aff, dic, intake, self.name), 0, 0.5)
        if self._amend:
            yield from stage(self._amend(intake), 0.5, 0.5)
        return (yield from stage(intake.compile(), 0.5, 1)).data
