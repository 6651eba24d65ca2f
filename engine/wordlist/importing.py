"""From the files that a user brings to a compiled list."""

from collections.abc import Collection, Mapping
from pathlib import PurePath

from engine.errors import WordListError
from engine.steps import Steps, stage
from engine.tiles import TileSet
from engine.wordlist.archives import gunzipped, unpack_oxt
from engine.wordlist.hunspell import read_hunspell
from engine.wordlist.intake import Imported, Intake, Reason
from engine.wordlist.plain import read_text
from engine.wordlist.verdict import check_size

_LONGEST_NAME = 80


def list_name(file_name: str) -> str:
    """What to call the list that came in this file."""
    return PurePath(file_name.removesuffix(".gz")).stem[:_LONGEST_NAME]


def import_list(
    files: Mapping[str, bytes], tiles: TileSet, *, also: Collection[Reason] = ()
) -> Steps[Imported]:
    """Compile a list from its files, by name: a text, an ``.oxt``, or a ``.dic`` and its ``.aff``.

    Each may be gzipped. Entries that would be skipped for a reason in ``also`` are taken.
    """
    check_size(sum(map(len, files.values())))
    if len(files) not in (1, 2):
        raise WordListError("list_files")
    name, intake = list_name(next(iter(files))), Intake(tiles, also)
    by_suffix = {
        PurePath(file_name.lower().removesuffix(".gz")).suffix: gunzipped(name, data)
        for file_name, data in files.items()
    }
    check_size(sum(map(len, by_suffix.values())))
    if by_suffix.keys() == {".aff", ".dic"}:
        reading = read_hunspell(by_suffix[".aff"], by_suffix[".dic"], intake, name)
    elif len(files) != 1 or by_suffix.keys() & {".aff", ".dic"}:
        raise WordListError("list_files")
    elif by_suffix.keys() & {".oxt", ".xpi", ".zip"}:
        reading = read_hunspell(*unpack_oxt(by_suffix.popitem()[1], tiles.language), intake, name)
    else:
        reading = read_text(by_suffix.popitem()[1], intake, tiles.language)
    yield from stage(reading, 0, 0.5)
    return (yield from stage(intake.compile(), 0.5, 1))
