"""Committing the best reading of a photo when nobody is there to verify it."""

from dataclasses import dataclass
from typing import Literal

import vision
from engine import Game, Pass, Square, SwapBlank, TilesightError, Turn
from tilesight.table import Table
from vision.moves.correction import corrected


@dataclass(frozen=True)
class Outcome:
    """What one photo did to the game. `turns` are the new lines of the score sheet."""

    status: Literal["sure", "check", "refused"]
    game: Game
    turns: tuple[Turn, ...] = ()
    unsure: frozenset[Square] = frozenset()
    advice: tuple[vision.Advice, ...] = ()
    corrections: tuple[vision.Correction, ...] = ()
    error: TilesightError | None = None


def _allowed(game: Game, swaps: tuple[SwapBlank, ...]) -> tuple[SwapBlank, ...]:
    """Those that the game's options permit, of a blank for its own letter."""
    return tuple(s for s in swaps if game.rules.swap_blanks and game.board[s.square].letter in ("", s.letter))


def commit_open_photo(table: Table, *, revision: int | None = None) -> Outcome:
    """Earlier turns that the photo contradicts are put right first, so that the new score rests on them."""
    proposal = table.propose()
    corrections = proposal.missed + proposal.corrections
    swaps = _allowed(table.game, proposal.swaps)
    if corrections or swaps:
        table.edit(lambda game: corrected(game, corrections).after(*swaps), revision=revision)
        try:
            proposal, revision = table.propose(), table.revision
        except TilesightError:
            table.undo()
            raise
    before = table.game
    passed = not proposal.events and not corrections and not swaps and (before.board or before.withdrawn)
    events = (Pass(before.on_turn),) if passed else proposal.events
    if events:
        table.commit(*events, photo=table.open_photo, revision=revision, confirmed=False)
    else:
        table.discard()
    status = "check" if corrections or swaps or passed else proposal.status
    turns = table.game.turns[len(before.turns) :]
    return Outcome(status, table.game, turns, proposal.unsure, proposal.advice, corrections)


def join_open_photo(table: Table) -> Outcome:
    """Begin the game from the position in the photo."""
    reading = table.reading()
    game = table.join(reading.board, photo=table.open_photo, confirmed=False)
    advice = (reading.advice,) if reading.advice else ()
    return Outcome("check" if reading.unsure else "sure", game, (), reading.unsure, advice)
