"""The JSON objects that the command line prints. docs/developers/command-line.md describes them."""

from collections.abc import Iterable

import vision
from engine import Game, Play, Square, Turn, Withdraw
from tilesight.cli.printing import Answer
from tilesight.table.unattended import Outcome


def _names(squares: Iterable[Square]) -> list[str]:
    return [square.name for square in sorted(squares)]


def of_reading(reading: vision.Reading) -> Answer:
    advice = [str(reading.advice)] if reading.advice else []
    return {"rows": reading.rows, "unsure": _names(reading.unsure), "advice": advice}


def _move(game: Game, turn: Turn) -> Answer:
    play = turn.event if turn.concerns is None else game.events[turn.concerns]
    assert isinstance(play, Play)
    return {
        "kind": "withdraw" if isinstance(turn.event, Withdraw) else "play",
        "player": game.players[play.player],
        "word": turn.words[0].text,
        "tiles": {square.name: tile.face for square, tile in play.tiles.items()},
        "score": turn.score,
    }


def of_outcome(outcome: Outcome) -> Answer:
    game = outcome.game
    answer = {
        "status": outcome.status,
        "rows": game.board.rows(),
        "moves": [_move(game, turn) for turn in outcome.turns if isinstance(turn.event, Play | Withdraw)],
        "totals": list(game.totals),
        "unsure": _names(outcome.unsure),
        "advice": [str(advice) for advice in outcome.advice],
        "corrected": {
            square.name: tile.face if tile else "." for square, tile in outcome.corrections.items()
        },
    }
    return answer | {"error": str(outcome.error)} if outcome.error else answer
