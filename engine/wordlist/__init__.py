"""Word lists that settle challenges. No free list is official, so a miss does not mean wrong."""

from engine.errors import WordListError
from engine.wordlist.free import free_list
from engine.wordlist.hunspell import HunspellList, unpack_oxt
from engine.wordlist.plain import PlainList, build_index
from engine.wordlist.verdict import MAX_BYTES, Verdict, WordList, judge

__all__ = [
    "MAX_BYTES",
    "HunspellList",
    "PlainList",
    "Verdict",
    "WordList",
    "WordListError",
    "build_index",
    "free_list",
    "judge",
    "unpack_oxt",
]
