"""The compiled form of a word list: a graph of letters, in which words share beginnings and endings.

A file is ``MAGIC``, a line of JSON, and then the edges, as little-endian numbers of 4 or 8 bytes.
The edges that leave one node lie side by side. From its highest bits down, an edge holds: the
index of the next node's first edge (0 for none), whether a word ends here, the index of its
letter, and whether it is its node's last edge.
"""

import json
import os
import struct
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from engine.errors import WordListError
from engine.wordlist.verdict import Verdict

MAGIC = b"Tilesight words 1\n"
NOUN_MARK = "^"
"""Stands, like a letter, behind a word that the list has only with a capital."""
SPELLING_MARK = "="
"""Stands before an entry that is no word of tiles, but a word's true spelling."""

_LONGEST_HEADER = 20_000


def letter_bits(letters: str) -> int:
    """How many bits of an edge name its letter."""
    return len(letters).bit_length()


class Graph(dict[int, dict[str, int]]):
    """For each node, the node that each letter leads to. Nodes are read from the file as needed.

    A node is a number, which is odd where a word ends. Tiles of several letters, if given as
    ``long_tiles``, get edges of their own.
    """

    def __init__(self, file: BinaryIO, name: str, long_tiles: Iterable[str] = ()) -> None:
        self._file, self._long_tiles = file, tuple(long_tiles)
        self._damaged = WordListError("list_damaged", name=name)
        try:
            magic, header = file.read(len(MAGIC)), json.loads(file.readline(_LONGEST_HEADER))
            self.root, self.count = int(header["root"]), int(header["words"])
            self._letters, self._edge = str(header["letters"]), struct.Struct(f"<{header['edge']}")
            self._start = file.tell()
            size = self._start + int(header["edges"]) * self._edge.size
        except (ValueError, KeyError, TypeError, struct.error):
            raise self._damaged from None
        if magic != MAGIC or header["edge"] not in ("I", "Q") or file.seek(0, os.SEEK_END) != size:
            raise self._damaged

    def __missing__(self, node: int) -> dict[str, int]:
        edges = self[node] = self._read(node >> 1) if node > 1 else {}
        for tile in self._long_tiles:
            if tile[0] in edges and (end := self.follow(tile[1:], edges[tile[0]])):
                edges[tile] = end
        return edges

    def _read(self, first: int) -> dict[str, int]:
        letters, size, bits = self._letters, self._edge.size, letter_bits(self._letters)
        edges, mask = {}, (1 << bits) - 1
        try:
            self._file.seek(self._start + first * size)
            for (edge,) in self._edge.iter_unpack(self._file.read(len(letters) * size)):
                edges[letters[edge >> 1 & mask]] = node = edge >> bits + 1
                if node >> 1 >= first:  # a sound graph only points backwards, so it has no loop
                    break
                if edge & 1:
                    return edges
        except (OSError, IndexError, OverflowError, struct.error):
            pass
        raise self._damaged

    def follow(self, text: str, node: int) -> int:
        """Where the letters lead from ``node``; 0 for nowhere."""
        for letter in text:
            node = self[node].get(letter, 0)
        return node

    def ends_word(self, node: int) -> bool:
        """Whether the letters that led here may be played."""
        return bool(node & 1) or NOUN_MARK in self[node]

    def verdict(self, word: str) -> Verdict:
        """The verdict on a word as tiles spell it, in capitals."""
        node = 0 if NOUN_MARK in word or SPELLING_MARK in word else self.follow(word, self.root)
        if node & 1:
            return Verdict.LISTED
        return Verdict.NOUN_OR_NAME if self.ends_word(node) else Verdict.NOT_LISTED

    def entries(self) -> Iterator[str]:
        """Every word, with ``NOUN_MARK`` where it has one."""
        waiting = [(self.root, "")]
        while waiting:
            node, text = waiting.pop()
            if node & 1:
                yield text
            if node > 1 and text != SPELLING_MARK:
                waiting += [(child, text + letter) for letter, child in self._read(node >> 1).items()]
