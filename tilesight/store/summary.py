"""What results and statistics need of a game. It is stored beside the game, so that they replay none."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine import Game, Play


class Summary(NamedTuple):
    """Each sequence but `winners` has an entry for each player. Withdrawn plays do not count."""

    players: Sequence[str]
    totals: Sequence[int]
    winners: Sequence[int]
    best_words: Sequence[str]
    best_scores: Sequence[int]
    full_racks: Sequence[int]
    identity: str
    """The same for the same players and plays, whatever a record has left out."""

    @property
    def finished(self) -> bool:
        return bool(self.winners)

    @staticmethod
    def of(game: Game) -> "Summary":
        count, withdrawn = len(game.players), game.withdrawn
        words, scores, full_racks = [""] * count, [0] * count, [0] * count
        for index, turn in enumerate(game.turns):
            if turn.breakdown and turn.player is not None and index not in withdrawn:
                full_racks[turn.player] += bool(turn.breakdown.bonus)
                if turn.score > scores[turn.player]:
                    words[turn.player], scores[turn.player] = str(turn.words[0]), turn.score
        plays = [
            [(square.name, tile.face) for square, tile in sorted(event.tiles.items())]
            for event in game.events
            if isinstance(event, Play)
        ]
        names = sorted(name.casefold() for name in game.players)
        identity = hashlib.sha256(json.dumps([names, plays]).encode()).hexdigest()[:16]
        return Summary(
            list(game.players), list(game.totals), list(game.winners), words, scores, full_racks, identity
        )

    def to_text(self) -> str:
        return json.dumps(self, separators=(",", ":"))

    @staticmethod
    def from_text(text: str) -> "Summary":
        return Summary(*json.loads(text))


class Listed(NamedTuple):
    """A game's summary, with where and when it was begun."""

    place_name: str
    started: float
    imported: bool
    summary: Summary


def each_once(games: Iterable[Listed]) -> list[Listed]:
    """Without the records of games that are there already. Of several records, a finished one stays."""
    games = list(games)
    known = {game.summary.identity for game in games if not game.imported}
    repeats = set()
    for game in sorted((game for game in games if game.imported), key=lambda g: not g.summary.finished):
        if game.summary.identity in known:
            repeats.add(id(game))
        known.add(game.summary.identity)
    return [game for game in games if id(game) not in repeats]
