"""Rebuild the English word list from Debian's ``scowl`` package.

python -m training.english_words
"""

import argparse
import gzip
import shutil
from pathlib import Path

from engine import TileSet
from engine.wordlist import build_index
from engine.wordlist.free import ENGLISH_WORDS

LEVEL = 80  # SCOWL's own advice for word games; 95 adds mostly words that no dictionary has.

# SCOWL files many playable two-letter words as abbreviations, and has plurals of letters as words.
TWO_LETTERS = """
aa ab ad ae ag ah ai al am an ar as at aw ax ay ba be bi bo by da de do ed ef eh el em en er es et ew ex
fa fe gi go ha he hi hm ho id if in is it jo ka ki la li lo ma me mi mm mo mu my na ne no nu od oe of oh
oi ok om on op or os ow ox oy pa pe pi po qi re sh si so ta te ti to uh um un up us ut we wo xi xu ya ye
yo za
"""


def main() -> None:
    """Write the list and its notices into the engine's data folder."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--notices", type=Path, default=Path("/usr/share/doc/scowl/copyright"))
    args = parser.parse_args()

    # Names, capitalised words and abbreviations are in files of other names.
    files = [path for path in args.scowl.glob("*-words.*") if int(path.suffix[1:]) <= LEVEL]
    words = [word for path in files for word in path.read_text(encoding="utf-8").split()]
    words = [word for word in words if 2 < len(word) <= 15] + TWO_LETTERS.split()
    index = build_index("\n".join(words).encode(), TileSet.for_language("en"))
    ENGLISH_WORDS.write_bytes(gzip.compress(index, mtime=0))
    shutil.copyfile(args.notices, ENGLISH_WORDS.with_name("english-words-notices.txt"))
    print(len(index.split()), "words")


if __name__ == "__main__":
    main()
