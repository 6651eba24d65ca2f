"""The lines of a GCG file, before any rule is applied.

What GCG has no line for travels in remarks that other programs show as text: a ``#description``
for the game and a ``#note`` for an event, each ``[Tilesight] words for people {JSON}``.
"""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.errors import RecordError
from engine.text import decode

MAX_BYTES = 1_000_000
MAX_LINES = 10_000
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
}

_MARK = "[Tilesight]"
_RACK = r"(?:(?P<rack>[^\s()\d+-][^\s()]*) )?"
_POINTS = r" (?P<points>[+-]?[0-9]{1,9}) [+-]?[0-9]{1,9}(?: .*)?"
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
    notes: list[str] = field(default_factory=list)
    extras: dict[str, Any] = field(default_factory=dict)


@dataclass
class Document:
    """A parsed file. ``players`` maps nicknames to names; ``extras`` is from our description."""

    players: dict[str, str] = field(default_factory=dict)
    pragmas: dict[str, str] = field(default_factory=dict)
    extras: dict[str, Any] | None = None
    lines: list[Line] = field(default_factory=list)


def parse(data: bytes) -> Document:
    """Split a file into its header and its event lines."""
    rows = decode(data, fallback="cp1252").split("\n") if len(data) <= MAX_BYTES else None
    if rows is None or len(rows) > MAX_LINES:
        raise RecordError("record_too_large", megabytes=MAX_BYTES // 1_000_000, lines=MAX_LINES)
    document = Document()
    seats: dict[int, tuple[str, str]] = {}
    in_note = False
    for number, row in enumerate(map(str.strip, rows), start=1):
        if row.startswith(">"):
            document.lines.append(parse_event(row, number))
            in_note = False
        elif row.startswith("#"):
            pragma, text = [*row[1:].split(maxsplit=1), "", ""][:2]
            pragma = pragma.lower()
            in_note = pragma == "note"
            if re.fullmatch(r"player[0-9]", pragma) and text:
                nick, name = [*text.split(maxsplit=1), text][:2]
                if int(pragma[-1]) in seats or any(nick == seat[0] for seat in seats.values()):
                    raise RecordError("record_same_nick", line=number)
                seats[int(pragma[-1])] = nick, " ".join(name.split())
            else:
                _take_pragma(document, pragma, text, number)
        elif row and in_note and document.lines:
            document.lines[-1].notes.append(row)
        elif row and (document.lines or _SCORE.search(row)):
            # Only a title above the events is passed over: this may be a move that lost its sign.
            raise _bad_line(number, row)
    document.players = dict(seats[seat] for seat in sorted(seats))
    if not seats:
        document.players = {line.nick: line.nick for line in document.lines if line.nick}
    if len(document.players) < 2:
        raise RecordError("not_a_record")
    return document


def parse_event(row: str, number: int) -> Line:
    """One line that begins with ``>``."""
    if start := re.fullmatch(r">\s*(\S{1,200}) ?:(.{1,500})", row):
        text = " ".join(start[2].translate(_DASHES).split())
        for kind, pattern in _EVENTS.items():
            if match := pattern.fullmatch(text):
                found = match.groupdict("")
                place, what = found.get("place", ""), found.get("what", "")
                return Line(number, kind, start[1], found["rack"], place, what, int(found["points"]))
    raise _bad_line(number, row)


def _take_pragma(document: Document, pragma: str, text: str, number: int) -> None:
    if pragma in ("note", "description") and text.startswith(_MARK) and "{" in text:
        try:
            extras = json.loads(text[text.index("{") :])
        except (ValueError, RecursionError):
            raise _bad_line(number, text) from None
        if pragma == "description":
            document.extras = extras
        elif "event" in extras:
            document.lines.append(Line(number, "hidden", extras=extras))
        elif document.lines:
            document.lines[-1].extras |= extras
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
