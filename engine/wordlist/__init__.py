"""Word lists that settle challenges. No free list is official, so a miss does not mean wrong."""

from engine.errors import WordListError
from engine.wordlist.compiled import CompiledList
from engine.wordlist.free import free_list
from engine.wordlist.importing import import_list
from engine.wordlist.verdict import MAX_BYTES, Verdict, WordList, judge

__all__ = [
    "MAX_BYTES",
    "CompiledList",
    "Verdict",
    "WordList",
    "WordListError",
    "free_list",
    "import_list",
    "judge",
]
