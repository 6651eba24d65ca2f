"""What results and statistics need of a game. It is stored beside the game, so that they replay none."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine import Game, Play
from tilesight.people.names import name_key


class Summary(NamedTuple):
    """Each sequence but `winners` and `left` has an entry for each player. Withdrawn plays do not count."""

    players: Sequence[str]
    totals: Sequence[int]
    winners: Sequence[int]
    best_words: Sequence[str]
    best_scores: Sequence[int]
    full_racks: Sequence[int]
    head_starts: Sequence[int]
    """They are part of `totals`."""
    left: Sequence[int]
    """The seats of those who left before the end."""
    plays: str = ""
    """A hash of the tiles that were laid."""

    @property
    def identity(self) -> tuple[str, ...]:
        """The same for the same players and plays, whatever a record has left out."""
        return (self.plays, *sorted(map(name_key, self.players)))

    @property
    def finished(self) -> bool:
        return bool(self.winners)

    def played_to_the_end(self, seat: int) -> bool:
        return bool(self.winners) and seat not in self.left

    def earned(self, seat: int) -> int:
        """The total without the head start."""
        return self.totals[seat] - self.head_starts[seat]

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
        return Summary(
            players=list(game.players),
            totals=list(game.totals),
            winners=list(game.winners),
            best_words=words,
            best_scores=scores,
            full_racks=full_racks,
            head_starts=list(game.until(0).totals),
            left=sorted(game.left),
            plays=hashlib.sha256(json.dumps(plays).encode()).hexdigest()[:16],
        )


class Listed(NamedTuple):
    """A game's summary under today's names, with where and when it was begun."""

    id: str
    place_name: str
    started: float
    kind: str
    summary: Summary
    people: Sequence[str]
    """By seat, the id of who sat there."""

    @property
    def imported(self) -> bool:
        return self.kind == "imported"


def each_once(games: Iterable[Listed]) -> list[Listed]:
    """Without a record of a game that is there already, or a second copy that has the same plays.

    A game that was played here stays before a record, and a finished one before an open one.
    """
    games = list(games)
    starts = Counter(game.started for game in games)
    recorded = {game.summary.plays for game in games if game.imported}
    suspects = (game for game in games if starts[game.started] > 1 or game.summary.plays in recorded)
    known: dict[tuple[str, ...], set[float]] = {}
    repeats = set()
    for game in sorted(suspects, key=lambda game: (game.imported, not game.summary.finished)):
        begun = known.setdefault(game.summary.identity, set())
        if begun if game.imported else game.started in begun and game.kind != "paper":
            repeats.add(game.id)
        begun.add(game.started)
    return [game for game in games if game.id not in repeats]
