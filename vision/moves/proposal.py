"""From a reading and the committed position to a proposal."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal

from engine import Game, Play, Square, SwapBlank, Tile, TileSet, TilesightError, Withdraw, edits
from vision.errors import Advice, VisionError
from vision.moves.correction import Correction
from vision.moves.doubt import Doubts, doubts
from vision.moves.explanation import Finding, find, find_unhealed
from vision.moves.healing import Healing
from vision.moves.memory import Memory
from vision.moves.repair import Repair, repaired
from vision.moves.tile_set import other_tiles
from vision.reading import Reading, align
from vision.tiles.advice import ABOUT_OBSTACLES, about_obstacle

Events = tuple[Play | Withdraw, ...]
# A poor photo can make a legal play look illegal, or this game like another. It cannot make up the rest.
_BLAMING = ("no_legal_play", "too_many_plays", "other_game", "old_photo")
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
    """As `ways`, but for the game with the repairs."""

    def repaired(self, game: Game) -> Game:
        """The game with all the repairs. `then[0]` makes the change whole."""
        return repaired(game, self.repairs)


def infer_move(game: Game, reading: Reading, *, memory: Memory | None = None) -> Proposal:
    """The likeliest legal change: none, a play, a withdrawal, or up to three plays after missed photos.

    Raises `VisionError` if the photo fits no such change, and the engine's `IllegalMoveError` if an
    option of the game forbids the play.
    """
    reading = align(reading, game.board)
    memory = (memory or Memory()).for_faces(reading.faces)
    try:
        found, healing = find(game, reading, memory)
        proposal = _proposal(found, healing)
        repairs = _repairs(game, healing.corrections + proposal.corrections, proposal.swaps)
        proposal = replace(proposal, repairs=repairs, then=proposal.ways)
        if not healing.corrections or all(_is_legal(game, events) for events in proposal.ways):
            return replace(proposal, corrections=healing.corrections + proposal.corrections)
        unhealed = _proposal(find_unhealed(game, reading, memory), healing)
        proposal = replace(unhealed, repairs=repairs, then=proposal.then)
        healed = {correction.square for correction in healing.corrections}
        others = tuple(correction for correction in proposal.corrections if correction.square not in healed)
        return replace(proposal, corrections=others, missed=healing.corrections)
    except VisionError as error:
        raise _true_cause(error, reading) from None


def _repairs(
    game: Game, corrections: tuple[Correction, ...], swaps: tuple[SwapBlank, ...]
) -> tuple[Repair, ...]:
    repairs = [
        Repair("hidden" if any(tiles.values()) else "surplus", turn, tiles)
        for turn in dict.fromkeys(c.turn for c in corrections if c.turn is not None)
        for tiles in [{c.square: c.tile for c in corrections if c.turn == turn}]
    ]
    repairs += [
        Repair("misread" if c.tile else "surplus", edits.turn_of(game, c.square) or 0, {c.square: c.tile})
        for c in corrections
        if c.turn is None and c.square in game.board
    ]
    repairs += [
        Repair("swapped", edits.turn_of(game, s.square) or 0, {s.square: Tile(s.letter)})
        for s in swaps
        if game.rules.swap_blanks and game.board[s.square].letter in ("", s.letter)
    ]
    return tuple(repairs)


def _is_legal(game: Game, events: Events) -> bool:
    try:
        game.after(*events)
    except TilesightError:
        return False
    return True


def _true_cause(error: VisionError, reading: Reading) -> VisionError:
    """What a poor photo seems to show is no reason to blame the players, and what it shows clearly is."""
    if error.code not in _BLAMING or reading.advice is None:
        return error
    if reading.advice.code not in ABOUT_OBSTACLES:
        clear = len(reading.board.keys() - reading.unsure) >= _MOSTLY_CLEAR * len(reading.board)
        return error if clear and error.code in ("other_game", "old_photo") else VisionError("unclear_photo")
    if error.code in ("other_game", "old_photo"):
        return error
    return VisionError("board_glaring" if reading.obstacle == "glare" else "board_covered")


def _proposal(found: Finding, healing: Healing) -> Proposal:
    other = other_tiles(found.reading, found.game.rules.tiles, found.memory, found.scored)
    reasons = doubts(found, healing, other_values=other is not None)
    ways = tuple(_new_events(found.game, after) for after in found.ways)
    player = found.change.base.on_turn
    return Proposal(
        ways[0],
        "check" if reasons else "sure",
        frozenset(square for squares in reasons.values() for square in squares),
        found.reading,
        tuple(filter(None, [*_remarks(found, reasons), other.advice if other else None])),
        tuple(found.corrections),
        reasons=tuple(reasons),
        ways=ways,
        swaps=tuple(SwapBlank(player, square, tile.letter) for square, tile in found.review.swapped.items()),
        tiles=other.fitting if other else None,
    )


def _new_events(before: Game, after: Game) -> Events:
    return tuple(event for event in after.events[len(before.events) :] if isinstance(event, Play | Withdraw))


def _remarks(found: Finding, reasons: Doubts) -> list[Advice | None]:
    reading, remarks = found.reading, list[Advice | None]()
    if reasons.keys() & {"unseen_square", "open_question"}:
        remarks.append(about_obstacle(reading))
    elif reasons.keys() & {"close_letter", "faint_tile", "other_change", "earlier_tile"}:
        remarks.append(reading.advice)
    remarks += [Advice("open_question", {"square": s.name}) for s in sorted(reasons.get("open_question", ()))]
    remarks += [
        Advice("swapped_blank", {"square": square.name, "letter": found.review.swapped[square].letter})
        for square in sorted(reasons.get("swapped_blank", ()))
    ]
    remarks += [Advice("stray_tile", {"square": square.name}) for square in found.strays]
    if (plays := len(found.ways[0].events) - len(found.change.base.events)) > 1:
        remarks.append(Advice("several_plays", {"count": plays}))
    return remarks
