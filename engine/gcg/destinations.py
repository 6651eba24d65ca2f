"""A game's record for each program, and what that program will make of it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.errors import RecordWarning
from engine.events import Join, Leave, Points, SwapBlank
from engine.game import Game
from engine.gcg.woogles import WooglesWriter
from engine.gcg.writer import RACK_ELSEWHERE, SCORELESS_ELSEWHERE, QuackleWriter, Writer, commonest
from engine.tiles import BLANK, TileSet

_IN_QUACKLE = ("en", "de", "fr", "pl", "es", "nl")
_IN_WOOGLES = ("en", "de", "fr", "pl", "es", "ca", "no")


@dataclass(frozen=True)
class Export:
    """The file's bytes, and what other programs will miss in it."""

    data: bytes
    warnings: tuple[RecordWarning, ...]


def dumps(game: Game, *, for_quackle: bool = False, for_woogles: bool = False) -> Export:
    """Write any game as GCG in UTF-8. Each of the three records reads back whole.

    The plain one suits Macondo, and Quackle unless points are taken away. ``for_quackle`` has those in
    a line that Macondo refuses. ``for_woogles`` is written so that Woogles ends with the game's totals.
    """
    if for_woogles:
        data = (woogles := WooglesWriter(game)).write()
        return Export(data, tuple(_in_woogles(woogles)))
    data = (writer := QuackleWriter(game) if for_quackle else Writer(game)).write()
    warnings = _in_quackle(writer) if for_quackle else (*_in_quackle(writer), *_in_macondo(writer))
    return Export(data, tuple({warning.code: warning for warning in warnings}.values()))


def _in_quackle(writer: Writer) -> Iterator[RecordWarning]:
    game, two = writer.game, len(writer.names) == 2
    passed_out = any(turn.board and turn.standing.scoreless >= SCORELESS_ELSEWHERE for turn in game.turns)
    yield from _anywhere(writer, _IN_QUACKLE)
    yield from _found(gcg_penalties=two and bool(writer.penalties), gcg_scoreless=two and passed_out)


def _in_macondo(writer: Writer, tile_sets: Iterable[str] = (*_IN_WOOGLES, "nl")) -> Iterator[RecordWarning]:
    game = writer.game
    boards = {id(turn.board): turn.board for turn in game.turns}.values()
    seen = [Counter(tile.face for tile in board.values()) for board in boards]
    if game.settlement:
        held = Counter(face for rack in game.settlement.racks for face in rack)
        seen.append(Counter(tile.face for tile in game.board.values()) + held)
    count = game.rules.tiles.count
    yield from _anywhere(writer, tile_sets)
    yield from _found(gcg_surplus=any(times > count(face) for each in seen for face, times in each.items()))


def _in_woogles(writer: WooglesWriter) -> Iterator[RecordWarning]:
    """It reads with Macondo's parser."""
    yield from _in_macondo(writer, _IN_WOOGLES)
    yield from _found(gcg_left_out=writer.left_out, gcg_unfinished=not writer.game.finished)


def _anywhere(writer: Writer, tile_sets: Iterable[str]) -> Iterator[RecordWarning]:
    game, tiles = writer.game, writer.game.rules.tiles
    known = tiles.key in tile_sets and tiles == TileSet.for_language(tiles.key)
    yield from _found(
        gcg_players=len(game.players) != 2,
        gcg_tiles=not known or game.rules.rack != RACK_ELSEWHERE,
        gcg_points=any(isinstance(event, Points) and event.cause == "hand" for event in game.events),
        gcg_wordless=bool(game.wordless),
        gcg_unwritten=any(writer.unwritten),
        gcg_joined=any(isinstance(event, Join) for event in game.events),
        gcg_head_start=bool(game.head_starts),
        gcg_left=any(isinstance(event, Leave) for event in game.events),
        gcg_swaps=any(isinstance(event, SwapBlank) for event in game.events),
        gcg_misfits=bool(game.misfits),
    )
    if any(BLANK in board.values() for board in {id(t.board): t.board for t in game.turns}.values()):
        yield RecordWarning("gcg_unnamed_blank", letter=commonest(tiles))


def _found(**troubles: bool) -> Iterator[RecordWarning]:
    return (RecordWarning(code) for code, found in troubles.items() if found)
