"""Rebuild a word list that ships with Tilesight, from Debian's ``scowl`` or ``tanglet-data``.

npm install --no-save word-list@4.1.0 && python -m training.word_lists en
python -m training.word_lists de
"""

import argparse
import gzip
import re
from pathlib import Path

from engine import TileSet
from engine.steps import finish
from engine.wordlist.free import DATA, SHIPPED
from engine.wordlist.intake import Intake, capitals

LEVEL = 80  # SCOWL's own advice for word games; 95 adds mostly words that no dictionary has.

# Both model-made. SCOWL files many playable two-letter words as abbreviations, and has plurals of
# letters as words; the German list is for a game whose words have three letters or more, so it has
# Ais but not Ai.
TWO_LETTERS = {
    "en": """
    aa ab ad ae ag ah ai al am an ar as at aw ax ay ba be bi bo by da de do ed ef eh el em en er es et ew
    ex fa fe gi go ha he hi hm ho id if in is it jo ka ki la li lo ma me mi mm mo mu my na ne no nu od oe
    of oh oi ok om on op or os ow ox oy pa pe pi po qi re sh si so ta te ti to uh um un up us ut we wo xi
    xu ya ye yo za
    """,
    "de": """
    Aa ab ad ah äh Ai am an Ar As äs au bi da de do du eh Ei er es et ex ey fa Go ha hä he hi hm ho hu hü
    Id im in ix ja je la mi My na ne nö nu Ny ob Od öd oh Öl Om On Os Pi Po Qi Re sä si so st Ta ti Tö tu üb
    Ud uh ui Ul um Ur Uz wo Xi yo zu
    """,
}

SHORT_FORMS = Path(__file__).with_name("english-short-forms.txt")

ENGLISH_NOTICES = """\
The English word list joins two others, and adds a model-made choice of short words.

1. The list of the game Letterpress, https://github.com/lorenbrichter/Words, is dedicated to the public
domain under CC0 1.0: https://creativecommons.org/publicdomain/zero/1.0/
It was taken from the npm package word-list, which has this notice:

{package}
2. SCOWL, up to size 80, has these notices:

{scowl}"""

GERMAN_NOTICES = """\
The German word list is https://github.com/enz/german-wordlist, as Debian's tanglet-data carries it.
It is dedicated to the public domain under CC0 1.0: https://creativecommons.org/publicdomain/zero/1.0/

Tilesight leaves out abbreviations and words of more than 15 letters, and adds a model-made choice of
two-letter words.
"""


def english(root: Path, package: Path) -> tuple[list[str], str]:
    # Names, capitalised words and abbreviations are in files of other names.
    files = [path for path in (root / "dict/scowl").glob("*-words.*") if int(path.suffix[1:]) <= LEVEL]
    words = [word for path in files for word in path.read_text(encoding="utf-8").split()]
    words = [word for word in words if word.islower() and len(word) > 2]
    words += re.sub("#.*", "", SHORT_FORMS.read_text(encoding="utf-8")).split()
    words += (package / "words.txt").read_text(encoding="utf-8").split()
    return words, ENGLISH_NOTICES.format(
        package=(package / "license").read_text("utf-8"),
        scowl=(root / "doc/scowl/copyright").read_text("utf-8"),
    )


def german(root: Path) -> tuple[list[str], str]:
    # A line has the crossword spelling (OEL), then the true ones where they differ (öl Öl).
    lines = gzip.decompress((root / "tanglet/gamedata/de/words").read_bytes()).decode().splitlines()
    words = [word for line in map(str.split, lines) for word in line[1:] or [line[0].lower()]]
    # It has a few abbreviations after all: BLZ, CDs, GmbH.
    return [word for word in words if capitals(word) in ("small", "first")], GERMAN_NOTICES


def main() -> None:
    """Write the compiled list and its notices into the engine's data folder."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=list(SHIPPED))
    parser.add_argument("--share", type=Path, default=Path("/usr/share"), help="where Debian's package is")
    parser.add_argument("--npm", type=Path, default=Path("node_modules/word-list"), help="where npm's is")
    args = parser.parse_args()

    words, notices = english(args.share, args.npm) if args.language == "en" else german(args.share)
    # No source has names, so a capital marks nothing.
    intake = Intake(TileSet.for_language(args.language), also=["capitals"], spellings=True)
    intake.add(words + TWO_LETTERS[args.language].split())
    imported = finish(intake.compile())
    stem = SHIPPED[args.language][1]
    (DATA / f"{stem}.graph").write_bytes(imported.data)
    (DATA / f"{stem}-notices.txt").write_text(notices, encoding="utf-8")
    print(imported.words, "words")


if __name__ == "__main__":
    main()
