"""The slurs and obscenities that a list may hold, but that nobody should be told to play."""

import re
import tomllib
from collections.abc import Callable
from functools import cache

from engine.wordlist.free import DATA


@cache
def offends(language: str) -> Callable[[str], bool]:
    """The test of a word, as tiles spell it, for this language."""
    entry = tomllib.loads((DATA / "unsuggested-words.toml").read_text(encoding="utf-8")).get(language, {})
    endings = "|".join(entry.get("endings", "").split())
    words = "|".join(entry.get("words", "").split()).replace("~", ".*").replace("%", f"(?:{endings})?")
    pattern = re.compile(words, re.IGNORECASE)
    return lambda word: pattern.fullmatch(word) is not None
