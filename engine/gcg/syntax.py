"""The lines of a GCG file, before any rule is applied.

What GCG has no line for travels in remarks that other programs show as text: a ``#description``
for the game and a ``#note`` for an event, each ``[Tilesight] words for people {JSON}``.
"""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from engine.errors import RecordError

MAX_BYTES = 1_000_000
MAX_LINES = 10_000
LONGEST_NAME = 100
DISTRIBUTIONS = {
    "en": "english",
    "de": "german",
    "fr": "french",
    "pl": "polish",
    "es": "spanish",
    "nl": "dutch",
    "cs": "czech",
    "sk": "slovak",
    "it": "italian",
    "pt": "portuguese",
    "ro": "romanian",
    "sv": "swedish",
    "ca": "catalan",
    "no": "norwegian",
    "sl": "slovene",
}

_MARK = "[Tilesight]"
_RACK = r"(?:(?P<rack>[^\s()\d+-][^\s()]*) )?"
_POINTS = r" \+?(?P<points>-?[0-9]{1,15}) (?P<total>[+-]?[0-9]{1,15})(?: .*)?"
_SCORE = re.compile(r"\s[+-][0-9]+\s+-?[0-9]")
_EVENTS = {
    kind: re.compile(_RACK + middle + _POINTS, re.IGNORECASE)
    for kind, middle in {
        "play": r"(?P<place>[0-9]{1,2}[A-Z]|[A-Z][0-9]{1,2}) (?P<what>[^\s\d+-]+)",
        "withdraw": r"--",
        "pass": r"-",
        "exchange": r"-(?P<what>[0-9]{1,2}|[^\s\d+-]+)",
        "challenge": r"\(challenge\)",
        "time": r"\(time\)",
        "rack": r"\((?P<what>[^\s\d()]+)\)",
    }.items()
}
_CATALAN = re.compile(r"\[?(L·L|NY|QU)\]?", re.IGNORECASE)
# Word processors make dashes of hyphens.
_DASHES = str.maketrans({"−": "-", "–": "-", "‑": "-", "—": "--"})


@dataclass
class Line:
    """An event line, or with the kind ``hidden`` an event that only a remark holds."""

    number: int
    kind: str
    nick: str = ""
    rack: str = ""
    place: str = ""
    what: str = ""
    points: int = 0
    total: int = 0
    seat: int = 0
    notes: list[str] = field(default_factory=list)
    extras: dict[str, Any] = field(default_factory=dict)

    @property
    def is_move(self) -> bool:
        """Whether it uses up a turn."""
        return self.kind in ("play", "pass", "exchange")


@dataclass
class Document:
    """A parsed file. ``names`` are by seat; ``extras`` is from our description."""

    names: list[str] = field(default_factory=list)
    pragmas: dict[str, str] = field(default_factory=dict)
    extras: dict[str, Any] | None = None
    lines: list[Line] = field(default_factory=list)
    unwritten: list[int] = field(default_factory=list)
    """Each player's points for which a file of ours has no line."""

    @cached_property
    def signs(self) -> frozenset[str]:
        """The tiles that are laid, blanks as small letters."""
        words = {line.what for line in self.lines if line.kind == "play"}
        return frozenset(sign for word in words for sign in split_letters(word)) - {"."}


def parse(text: str) -> Document:
    """Split a file into its header and its event lines."""
    rows = text.replace("\0", "").removesuffix("\n").split("\n")
    if len(rows) > MAX_LINES:
        raise too_large()
    document = Document()
    seats: dict[int, tuple[str, str]] = {}
    in_note = False
    for number, row in enumerate(map(str.strip, rows), start=1):
        if row.startswith(">"):
            document.lines.append(parse_event(row, number))
            in_note = False
        elif row.startswith("#"):
            pragma, said = [*row[1:].split(maxsplit=1), "", ""][:2]
            pragma = pragma.lower()
            in_note = pragma == "note"
            if re.fullmatch(r"player[0-9]", pragma) and said:
                nick, name = [*said.split(maxsplit=1), said][:2]
                if int(pragma[-1]) in seats:
                    raise RecordError("record_same_nick", line=number)
                seats[int(pragma[-1])] = nick, " ".join(name.split())[:LONGEST_NAME].strip()
            else:
                _take_pragma(document, pragma, said, number)
        elif row and in_note and document.lines:
            document.lines[-1].notes.append(row)
        elif row and (document.lines or _SCORE.search(row)):
            # Only a title above the events is passed over: this may be a move that lost its sign.
            raise _bad_line(number, row)
    by_lines = {line.nick: line.nick[:LONGEST_NAME] for line in document.lines if line.nick}
    _seat(document, [seats[seat] for seat in sorted(seats)] or list(by_lines.items()))
    return document


def too_large() -> RecordError:
    """The refusal of a file past the limits."""
    return RecordError("record_too_large", megabytes=MAX_BYTES // 1_000_000, lines=MAX_LINES)


def parse_event(row: str, number: int) -> Line:
    """One line that begins with ``>``."""
    if start := re.fullmatch(r">\s*(\S{1,200}) ?:(.{1,500})", row):
        text = " ".join(start[2].translate(_DASHES).split())
        for kind, pattern in _EVENTS.items():
            if match := pattern.fullmatch(text):
                found = match.groupdict("")
                place, what = found.get("place", ""), found.get("what", "")
                return Line(
                    number,
                    kind,
                    start[1],
                    found["rack"],
                    place,
                    what,
                    int(found["points"]),
                    int(found["total"]),
                )
    raise _bad_line(number, row)


def _seat(document: Document, players: list[tuple[str, str]]) -> None:
    """Give the names and the lines their seats. ``players`` are as the file lists them."""
    extras = document.extras or {}
    # Our files list the player who begins first, and say from which seat on.
    turned, unwritten = extras.get("listed_from", 0), extras.get("unwritten", [0] * len(players))
    numbers = [turned, *unwritten] if isinstance(unwritten, list) and len(unwritten) == len(players) else [""]
    fewest = 1 if extras else 2
    if not fewest <= len(players) <= 9 or not all(isinstance(number, int) for number in numbers):
        raise RecordError("not_a_record")
    players = [players[(seat - turned) % len(players)] for seat in range(len(players))]
    document.names, document.unwritten = [name for _, name in players], unwritten

    mover, totals = -1, [0] * len(players)
    for line in document.lines:
        if line.kind != "hidden":
            seats = [seat for seat, (nick, _) in enumerate(players) if nick == line.nick]
            line.seat = _whose(line, seats, mover, totals)
            mover, totals[line.seat] = line.seat if line.is_move else mover, line.total


def _whose(line: Line, seats: list[int], mover: int, totals: list[int]) -> int:
    """Quackle lets players share a nickname. Then the running total tells, or else the order of play."""
    if not seats:
        raise RecordError("record_unknown_nick", line=line.number, nick=line.nick[:40])
    seats = [seat for seat in seats if totals[seat] + line.points == line.total] or seats
    if len(seats) == 1:
        return seats[0]
    by_order = (mover + 1) % len(totals) if line.is_move else mover
    if by_order not in seats or (line.kind in ("time", "rack") and line.points < 0):
        raise RecordError("record_whose_line", line=line.number, nick=line.nick[:40])
    return by_order


def _take_pragma(document: Document, pragma: str, text: str, number: int) -> None:
    if pragma in ("note", "description") and text.startswith(_MARK) and "{" in text:
        try:
            extras, end = json.JSONDecoder().raw_decode(text, text.index("{"))
            json.dumps(extras, ensure_ascii=False).encode()  # JSON can escape half a character
        except (ValueError, RecursionError):
            raise _bad_line(number, text) from None
        if pragma == "description":
            document.extras = extras
        elif "event" in extras:
            document.lines.append(Line(number, "hidden", extras=extras))
        elif document.lines:
            document.lines[-1].extras |= extras
            # Other programs let their users write on behind our remark.
            document.lines[-1].notes += filter(None, [text[end:].strip()])
    elif pragma == "note":
        if document.lines and text:
            document.lines[-1].notes.append(text)
    else:
        document.pragmas[pragma] = text


def _bad_line(number: int, row: str) -> RecordError:
    return RecordError("record_bad_line", line=number, text="".join(filter(str.isprintable, row[:60])))


def remark(words: str, extras: Mapping[str, Any]) -> str:
    """One line of text that carries ``extras``; no parser can take users' text in it for GCG."""
    data = json.dumps(extras, separators=(",", ":")).replace(">", r"\u003e").replace("#", r"\u0023")
    return " ".join(filter(None, (_MARK, words, data)))


def split_letters(text: str) -> list[str]:
    """The tiles of a word or rack. Two-letter tiles are in brackets, or in Quackle's bars."""
    return [sign.strip("[]|") or sign for sign in re.findall(r"\[[^\]]+\]|\|[^|]+\||[^()]", text)]


def join_letters(letters: Iterable[str]) -> str:
    """The reverse of ``split_letters``."""
    return "".join(f"[{letter}]" if len(letter) > 1 else letter for letter in letters)


def to_catalan(letters: Iterable[str]) -> str:
    """As Macondo spells those tiles: without brackets, and the Q as QU."""
    return "".join({"Q": "QU", "q": "qu"}.get(letter, letter) for letter in letters)


def from_catalan(line: Line) -> Line:
    """The reverse of ``to_catalan``. Brackets may stand all the same."""

    def tile(match: re.Match[str]) -> str:
        return match[1][0] if match[1].upper() == "QU" else f"[{match[1]}]"

    return replace(line, rack=_CATALAN.sub(tile, line.rack), what=_CATALAN.sub(tile, line.what))
