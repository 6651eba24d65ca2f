"""From a reading and the committed position to a proposal."""

from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from engine import Game, Play, Square, SwapBlank, TileSet, TilesightError, Withdraw
from vision.errors import Advice, VisionError
from vision.moves.clues import Clues
from vision.moves.correction import Correction
from vision.moves.doubt import doubts
from vision.moves.explanation import Finding, find, ways_without_repairs
from vision.moves.loose_tiles import settled
from vision.moves.memory import Memory
from vision.moves.remarks import remarks
from vision.moves.repair import Repair, repaired
from vision.moves.tile_set import other_tiles
from vision.reading import Reading, align
from vision.tiles.advice import ABOUT_OBSTACLES

Events = tuple[Play | Withdraw, ...]
# A poor photo can make a legal play look illegal, or this game like another. It cannot make up the rest.
_BLAMING = ("no_legal_play", "too_many_plays", "other_game", "old_photo")
_OF_SQUARES = ("hidden", "surplus", "moved", "dropped")  # the repairs that a new play can rest on
_MOSTLY_CLEAR = 0.85  # of a photo's tiles


@dataclass(frozen=True, eq=False)
class Proposal:
    """What was most likely played. No `events` mean that the board is unchanged."""

    events: Events
    status: Literal["sure", "check"]
    unsure: frozenset[Square]
    reading: Reading
    """Turned to lie as the game does."""
    advice: tuple[Advice, ...] = ()
    corrections: tuple[Correction, ...] = ()
    """Earlier turns that the photos contradict. The events are legal with or without them."""
    _: KW_ONLY
    reasons: tuple[str, ...] = ()
    """Why it is `check`, by the names of docs/developers/vision.md."""
    ways: tuple[Events, ...] = ()
    """The legal splits and orders of the new tiles, six at most. The first is `events`."""
    missed: tuple[Correction, ...] = ()
    """Corrections that move tiles between an earlier turn and `events`. Apply all, and infer again."""
    swaps: tuple[SwapBlank, ...] = ()
    """Blanks that have given way to a letter, which `events` leave as blanks."""
    tiles: TileSet | None = None
    """The tile set that fits the photo, if the game's does not."""
    repairs: tuple[Repair, ...] = ()
    """All that must change in earlier turns for the game to agree with the board."""
    then: tuple[Events, ...] = ((),)
    """The new turns, after the repairs: their legal splits and orders, the likeliest first."""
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
                return tuple(_new_events(game, after) for after in ways_without_repairs(game, self.clues))
        return tuple(events for events in self.then if _is_legal(game, events)) or ((),)


def infer_move(game: Game, reading: Reading, *, memory: Memory | None = None) -> Proposal:
    """The likeliest legal change: none, a play, a withdrawal, or up to three plays after missed photos.

    Raises `VisionError` if the photo fits no such change, and the engine's `IllegalMoveError` if an
    option of the game forbids the play.
    """
    reading = align(reading, game.board)
    clues = Clues.of(game, reading, (memory or Memory()).for_faces(reading.faces))
    try:
        found = find(game, clues)
    except VisionError as error:
        raise _true_cause(error, reading) from None
    other = other_tiles(clues.reading, game.rules.tiles, clues.memory, found.scored)
    reasons = doubts(found, other_values=other is not None)
    then = tuple(_new_events(found.game, after) for after in found.ways)
    unrepaired = _without_repairs(game, found, then)
    ways = unrepaired or then
    player, swapped = found.change.base.on_turn, found.review.swapped
    return Proposal(
        ways[0],
        "check" if reasons else "sure",
        frozenset(square for squares in reasons.values() for square in squares),
        settled(clues.reading, found.ways[0].board),
        (*remarks(found, reasons), *([other.advice] if other else [])),
        _corrections(found.repairs, ("misread",) if unrepaired else ("misread", *_OF_SQUARES)),
        reasons=tuple(reasons),
        ways=ways,
        missed=_corrections(found.repairs, _OF_SQUARES) if unrepaired else (),
        swaps=tuple(SwapBlank(player, square, tile.letter) for square, tile in swapped.items()),
        tiles=other.fitting if other else None,
        repairs=found.repairs,
        then=then,
        clues=clues,
    )


def _corrections(repairs: tuple[Repair, ...], kinds: tuple[str, ...]) -> tuple[Correction, ...]:
    return tuple(each for repair in repairs if repair.kind in kinds for each in repair.corrections)


def _without_repairs(game: Game, found: Finding, then: tuple[Events, ...]) -> tuple[Events, ...] | None:
    """What the photo shows if the repairs are declined, unless that is `then` too."""
    legal = not found.repairs or all(_is_legal(game, events) for events in then)
    if legal and not any(repair.kind in ("moved", "dropped") for repair in found.repairs):
        return None
    try:
        return tuple(_new_events(game, after) for after in ways_without_repairs(game, found.clues))
    except TilesightError:
        return None if legal else ((),)


def _is_legal(game: Game, events: Events) -> bool:
    try:
        game.after(*events)
    except TilesightError:
        return False
    return True


def _true_cause(error: VisionError, reading: Reading) -> VisionError:
    """What a poor photo seems to show is no reason to blame the players, and what it shows clearly is."""
    if error.code not in _BLAMING or reading.advice is None or reading.advice.code == "straighten":
        return error
    if reading.advice.code not in ABOUT_OBSTACLES:
        clear = len(reading.board.keys() - reading.unsure) >= _MOSTLY_CLEAR * len(reading.board)
        return error if clear and error.code in ("other_game", "old_photo") else VisionError("unclear_photo")
    if error.code in ("other_game", "old_photo"):
        return error
    if reading.advice.code == "step_back":
        return VisionError("board_cut_off")
    return VisionError("board_glaring" if reading.obstacle == "glare" else "board_covered")


def _new_events(before: Game, after: Game) -> Events:
    return tuple(event for event in after.events[len(before.events) :] if isinstance(event, Play | Withdraw))
