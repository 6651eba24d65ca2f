"""What a list can say of a word."""

from collections.abc import Iterable
from enum import Enum
from typing import Protocol

from engine.errors import WordListError
from engine.play import Word

MAX_BYTES = 100_000_000
MAX_ENTRIES = 6_000_000
CAPITALISES_NOUNS = ("de",)


class Verdict(Enum):
    """A list's answer. The decision stays with the players."""

    LISTED = "listed"
    NOT_LISTED = "not_listed"
    NOUN_OR_NAME = "noun_or_name"
    """Known only with a capital, in a language that writes nouns like names."""
    UNNAMED_BLANK = "unnamed_blank"
    """Not looked up, because a blank in the word has no letter yet."""


class WordList(Protocol):
    """Anything that can look words up."""

    @property
    def name(self) -> str:
        """What to call the list beside its verdicts."""

    def look_up(self, word: str) -> Verdict:
        """The verdict on a word as tiles spell it, in capitals."""


def judge(words: Iterable[Word], word_list: WordList) -> dict[str, Verdict]:
    """The verdict on each of these words, and on no other, by its text."""
    return {
        word.text: word_list.look_up(word.text)
        if all(tile.letter for tile in word.tiles)
        else Verdict.UNNAMED_BLANK
        for word in words
    }


def check_size(size: int, *, entries: int = 0) -> None:
    """Refuse a list of too many bytes or entries."""
    if size > MAX_BYTES or entries > MAX_ENTRIES:
        raise WordListError("list_too_large", megabytes=MAX_BYTES // 10**6, millions=MAX_ENTRIES // 10**6)
