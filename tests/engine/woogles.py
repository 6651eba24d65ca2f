"""What Woogles makes of an uploaded record, by the rules of its import code. The program is not run."""

import re
from collections import Counter
from typing import NamedTuple

from tests.engine import macondo

TILES = ("english", "german", "french", "polish", "spanish", "catalan", "norwegian")


class Shown(NamedTuple):
    totals: dict[str, int]
    finished: bool


def upload(data, tile_set):
    """Asserts where Woogles would refuse."""
    totals = dict.fromkeys(macondo.check(data, tile_set), 0)
    assert re.search(r"#tile-distribution (\w+)", data.decode())[1] in TILES, "unknown tiles"
    events = list(_events(data))
    kinds = [kind for _, kind, _ in events]
    # The last rack is counted at a pass, which the import adds. The record's own line is dropped.
    if "out" in kinds and kinds[(at := kinds.index("out")) - 1] != "challenge":
        events[at] = (None, "pass", None)
    unseen = Counter({face: tile_set.count(face) for face in (*tile_set.letters, "?")})
    out, finished, scoreless = None, False, 0
    for (nick, kind, event), following in zip(events, [*kinds[1:], None], strict=True):
        if kind in ("withdraw", "challenge", "time", "penalty"):
            totals[nick] = int(event["total"])
        elif kind != "out" and following != "withdraw":
            assert not finished, "the game is not active"
            assert kind == "pass" or not out, "can only pass or challenge"
            if kind == "play":
                laid, scoreless = macondo.faces(event["word"], tile_set), 0
                unseen -= laid
                totals[nick] += int(event["points"])
                out = nick if laid == macondo.faces(event["rack"], tile_set) and unseen.total() <= 7 else None
            elif out:
                totals[out] += 2 * sum(map(tile_set.value, unseen.elements()))
                finished = True
            elif (scoreless := scoreless + 1) == 6:
                # Each loses a rack that Woogles has drawn for them.
                totals, finished = dict.fromkeys(totals), True
    return Shown(totals, finished)


def _events(data):
    for nick, text in re.findall(r"(?m)^>(\S+): (.*)", data.decode()):
        for kind, pattern in macondo.EVENTS.items():
            if event := re.fullmatch(pattern, text):
                yield nick, kind, event
