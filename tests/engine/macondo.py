"""The demands that Macondo makes of a GCG file, checked without the engine's parser.

This follows a description of its parser; the program is not run.
"""

import re
from collections import Counter

PRAGMA = re.compile(r"#(description .*|tile-distribution \w+|tile \S+ \S+|player[12] (\S+) \S.*)")
EVENTS = {
    "play": r"(?P<rack>\S+) (?P<place>\d+[A-O]|[A-O]\d+) (?P<word>\S+) (?P<points>\+\d+) (?P<total>\d+)",
    "withdraw": r"(?P<rack>\S+) -- (?P<points>-\d+) (?P<total>\d+)",
    "pass": r"(?P<rack>\S+) - (?P<points>\+0) (?P<total>\d+)",
    "exchange": r"(?P<rack>\S+) -(?P<word>[^\s\d]+) (?P<points>\+0) (?P<total>\d+)",
    "challenge": r"(?P<rack>\S+) \(challenge\) (?P<points>\+\d+) (?P<total>\d+)",
    "time": r"(?P<rack>\S+) \(time\) (?P<points>-\d+) (?P<total>-?\d+)",
    "out": r" ?\((?P<rack>\S+)\) (?P<points>\+\d+) (?P<total>-?\d+)",
    "penalty": r"(?P<rack>\S+) \((?P=rack)\) (?P<points>-\d+) (?P<total>-?\d+)",
}


def signs(text, tile_set):
    if tile_set.language == "ca":
        return [sign[0] if sign.upper() == "QU" else sign for sign in re.findall("(?i)L·L|NY|QU|.", text)]
    return [sign.strip("[]") for sign in re.findall(r"\[.*?\]|.", text)]


def faces(text, tile_set):
    return Counter("?" if sign.islower() else sign for sign in signs(text, tile_set) if sign != ".")


def check(data, tile_set):
    """Assert every demand, and return the last totals by nickname."""
    first, *lines = data.decode("utf-8").removesuffix("\n").split("\n")
    assert first == "#character-encoding UTF-8"
    unplayed = Counter({face: tile_set.count(face) for face in (*tile_set.letters, "?")})
    totals, board, kinds = {}, set(), []
    last_squares, last_faces = set(), Counter()
    for line in lines:
        if line.startswith("#note "):
            assert kinds, "a note needs an event before it"
            continue
        if line.startswith("#"):
            pragma = PRAGMA.fullmatch(line)
            assert pragma, line
            assert not kinds, "header lines come before the events"
            if pragma[2]:
                assert pragma[2] not in totals
                totals[pragma[2]] = 0
            continue
        nick, text = re.fullmatch(r">(\S+): (.*)", line).groups()
        found = [(kind, match) for kind, pattern in EVENTS.items() if (match := re.fullmatch(pattern, text))]
        assert len(found) == 1, line
        ((kind, event),) = found
        assert kinds or kind in ("play", "pass", "exchange"), "points before the first move are a crash"
        totals[nick] += int(event["points"])
        assert totals[nick] == int(event["total"]), line
        if kind == "withdraw":
            assert kinds[-1:] == ["play"], line
            board -= last_squares
            unplayed += last_faces
        rack = faces(event["rack"], tile_set)
        assert rack.total() <= 7, line
        assert rack <= unplayed, line
        if kind in ("play", "exchange"):
            assert faces(event["word"], tile_set) <= rack, line
        if kind == "play":
            assert not {"time", "out", "penalty"} & set(kinds), line
            last_squares = _lay(event["place"], signs(event["word"], tile_set), board)
            last_faces = faces(event["word"], tile_set)
            board |= last_squares
            unplayed -= last_faces
        kinds.append(kind)
    assert len(totals) == 2
    return totals


def _lay(place, word, board):
    row, col = int(re.search(r"\d+", place)[0]) - 1, ord(re.search("[A-O]", place)[0]) - ord("A")
    down, right = (0, 1) if place[0].isdigit() else (1, 0)
    before, *squares, behind = ((row + n * down, col + n * right) for n in range(-1, len(word) + 1))
    assert len(word) >= 2
    assert all(0 <= r < 15 and 0 <= c < 15 for r, c in squares)
    assert not {before, behind} & board, "the whole word must be given"
    assert [sign == "." for sign in word] == [square in board for square in squares]
    new = set(squares) - board
    beside = {(r + dr, c + dc) for r, c in new for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))}
    assert beside & board if board else (7, 7) in new
    return new
