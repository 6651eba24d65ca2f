"""From a GCG file to a game."""

from dataclasses import dataclass

from engine.errors import RecordWarning
from engine.game import Game
from engine.gcg.guessing import guess
from engine.gcg.replay import Disagreement, replay
from engine.gcg.syntax import MAX_BYTES, too_large
from engine.racks import impossible_racks
from engine.tiles import TileSet


@dataclass(frozen=True)
class Record:
    """A game read from a file, the lines where the file scores otherwise, and what was uncertain."""

    game: Game
    disagreements: tuple[Disagreement, ...]
    warnings: tuple[RecordWarning, ...] = ()


def loads(data: bytes, *, tiles: TileSet | None = None) -> Record:
    """Read a GCG file, or raise ``RecordError``.

    A file from Tilesight brings its own rules. For others, ``tiles`` overrides the set that the
    file names; if neither names one, it is the built-in set that explains the recorded scores.
    """
    if len(data) > MAX_BYTES:
        raise too_large()
    found = guess(data, tiles)
    game, disagreements = replay(found.document, found.tiles)
    warnings = found.warnings
    if turns := ", ".join(str(index + 1) for index in impossible_racks(game)):
        warnings += (RecordWarning("record_impossible_rack", turns=turns),)
    return Record(game, disagreements, warnings)
