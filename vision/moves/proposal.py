"""From a reading and the committed position to a proposal."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from engine import Game, Play, Square, TileSet, TilesightError, Withdraw
from vision.errors import Advice
from vision.moves.clues import Clues
from vision.moves.doubt import doubts
from vision.moves.explanation import Finding
from vision.moves.healing import heal
from vision.moves.loose_tiles import settled
from vision.moves.memory import Memory
from vision.moves.refusal import check_same_game, check_usable
from vision.moves.remarks import remarks
from vision.moves.repair import Repair, repaired
from vision.moves.tile_set import other_tiles
from vision.reading import Reading, align

Events = tuple[Play | Withdraw, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Proposal:
    """What a photo most likely shows, as one change: repairs to earlier turns, then the new ones."""

    status: Literal["sure", "check"]
    reading: Reading
    """Turned to lie as the game does."""
    repairs: tuple[Repair, ...] = ()
    """All that must change in earlier turns for the game to agree with the board."""
    then: tuple[Events, ...] = ((),)
    """The new turns, after the repairs: their legal splits and orders, the likeliest first."""
    reasons: tuple[str, ...] = ()
    """Why it is `check`, by the names of docs/developers/vision.md."""
    unsure: frozenset[Square] = frozenset()
    blanks: frozenset[Square] = frozenset()
    """The new blanks. They are among the `unsure`, and no other photo of this turn can settle them."""
    advice: tuple[Advice, ...] = ()
    tiles: TileSet | None = None
    """The tile set that fits the photo, if the game's does not."""
    clues: Clues | None = None

    def applied(self, game: Game) -> Game:
        """The game with the whole change: the repairs, then the likeliest new turns."""
        return self.repaired(game).after(*self.then[0])

    def repaired(self, game: Game) -> Game:
        """The game with the repairs alone."""
        return repaired(game, self.repairs)

    def laid_on(self, game: Game) -> tuple[Events, ...]:
        """As `then`, for a game that has taken only some of the repairs."""
        if self.clues:
            with suppress(TilesightError):
                check_usable(found := Finding(game, self.clues))
                return _new_turns(found)
        with suppress(TilesightError):
            game.after(*self.then[0])
            return self.then[:1]
        return ((),)


def infer_move(game: Game, reading: Reading, *, memory: Memory | None = None) -> Proposal:
    """The likeliest legal change: none, a play, a withdrawal, or several plays after missed photos.

    Raises `VisionError` if the photo fits no such change, and the engine's `IllegalMoveError` if an
    option of the game forbids the play.
    """
    reading = align(reading, game.board)
    clues = Clues.of(game, reading, (memory or Memory()).for_faces(reading.faces))
    check_same_game(found := Finding(game, clues))
    check_usable(found := heal(found))
    other = other_tiles(clues.reading, game.rules.tiles, clues.memory, found.scored)
    reasons = doubts(found, other_values=other is not None)
    return Proposal(
        status="check" if reasons else "sure",
        reading=settled(clues.reading, found.ways[0].board),
        repairs=found.repairs,
        then=_new_turns(found),
        reasons=tuple(reasons),
        unsure=frozenset[Square]().union(*reasons.values()),
        blanks=reasons.get("new_blank", frozenset()),
        advice=(*remarks(found, reasons), *([other.advice] if other else [])),
        tiles=other.fitting if other else None,
        clues=clues,
    )


def _new_turns(found: Finding) -> tuple[Events, ...]:
    new = (after.events[len(found.game.events) :] for after in found.ways)
    return tuple(tuple(event for event in events if isinstance(event, Play | Withdraw)) for events in new)
