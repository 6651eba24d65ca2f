"""What Macondo and Quackle will miss in a game's record."""

from collections import Counter
from collections.abc import Iterator

from engine.errors import RecordWarning
from engine.events import Join, Leave, Points, SwapBlank
from engine.game import Game
from engine.tiles import BLANK, TileSet

_KNOWN_ELSEWHERE = ("en", "de", "fr", "pl", "es", "nl")
_RACK_ELSEWHERE = 7
_SCORELESS_IN_QUACKLE = 6


def caveats(game: Game, *, penalties: bool, unwritten: bool) -> Iterator[RecordWarning]:
    """``penalties``: the record has lines that take points away. ``unwritten``: some points have no line."""
    tiles, two = game.rules.tiles, len(game.players) == 2
    known = tiles.key in _KNOWN_ELSEWHERE and tiles == TileSet.for_language(tiles.key)
    boards = {id(turn.board): turn.board for turn in game.turns}.values()
    seen = [Counter(tile.face for tile in board.values()) for board in boards]
    if game.settlement:
        held = Counter(face for rack in game.settlement.racks for face in rack)
        seen.append(Counter(tile.face for tile in game.board.values()) + held)
    passed_out = any(t.board and t.standing.scoreless >= _SCORELESS_IN_QUACKLE for t in game.turns)
    troubles = {
        "gcg_players": not two,
        "gcg_tiles": not known or game.rules.rack != _RACK_ELSEWHERE,
        "gcg_points": any(isinstance(event, Points) and event.cause == "hand" for event in game.events),
        "gcg_unwritten": unwritten,
        "gcg_penalties": two and penalties,
        "gcg_scoreless": two and passed_out,
        "gcg_joined": any(isinstance(event, Join) for event in game.events),
        "gcg_head_start": bool(game.head_starts),
        "gcg_left": any(isinstance(event, Leave) for event in game.events),
        "gcg_swaps": any(isinstance(event, SwapBlank) for event in game.events),
        "gcg_misfits": bool(game.misfits),
        "gcg_surplus": any(count > tiles.count(face) for faces in seen for face, count in faces.items()),
    }
    yield from (RecordWarning(code) for code, found in troubles.items() if found)
    if any(BLANK in board.values() for board in boards):
        yield RecordWarning("gcg_unnamed_blank", letter=commonest(tiles))


def commonest(tiles: TileSet) -> str:
    """The letter that a record gives a blank without one."""
    return max(tiles.letters, key=tiles.count)
