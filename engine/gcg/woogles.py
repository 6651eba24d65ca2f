"""The record for Woogles, which replays the moves by rules of its own and ends the game itself.

It takes a rack that is played to the last tile for going out if no more than a rack is unseen, and then
counts those tiles twice. Six scoreless turns end a game, and nothing else does. Any other line just sets
its player's total.
"""

from collections.abc import Iterator
from dataclasses import replace

from engine.events import Play
from engine.game import Game
from engine.gcg.side_points import SidePoints
from engine.gcg.writer import RACK_ELSEWHERE, SCORELESS_ELSEWHERE, Writer
from engine.standing import Turn
from engine.tiles import Rack


class WooglesWriter(Writer):
    def __init__(self, game: Game) -> None:
        self.last_play = _going_out(game)
        self.scoreless, self.mover = 0, game.first - 1
        self.left_out = False
        """Whether a turn before the last play has no line."""
        super().__init__(game)

    def _side_points(self) -> Iterator[SidePoints]:
        game, gained = self.game, 0
        out = None if self.last_play is None or not game.finished else game.turns[self.last_play].player
        for each in super()._side_points():
            if each.tiles and each.player == out:
                gained += each.points
            else:
                yield replace(each, tiles=(), words=each.words or "Tiles left.")
        if out is not None:
            twice, end = 2 * sum(map(game.rules.tiles.value, game.unseen)), len(game.turns)
            yield SidePoints(end, out, twice, "", game.unseen)
            if gained != twice:
                yield SidePoints(end, out, gained - twice, "Woogles counts the last rack twice.")

    def _carriers(self, player: int) -> list[int]:
        """A bonus just before the last rack would keep the game from ending."""
        return [at for at in super()._carriers(player) if self.last_play is None or at < self.last_play]

    def _has_room(self, index: int) -> bool:
        room = self.scoreless < SCORELESS_ELSEWHERE - 1 and (self.last_play is None or index < self.last_play)
        self.scoreless += room
        self.left_out |= not room and any(isinstance(event, Play) for event in self.game.events[index + 1 :])
        return room

    def _play(self, index: int, play: Play) -> None:
        super()._play(index, play)
        if index not in self.withdrawn:
            self.scoreless = 0

    def _line(self, player: int, rack: Rack, what: str, points: int) -> str:
        self.mover = self.mover if what.startswith("(") else player
        return super()._line(player, rack, what, points)

    def _play_rack(self, turn: Turn) -> Rack:
        assert isinstance(turn.event, Play)
        rack, laid = super()._play_rack(turn), tuple(tile.face for tile in turn.event.tiles.values())
        if self.last_play is not None and turn is self.game.turns[self.last_play]:
            return rack if len(rack) == len(laid) else laid
        unseen = turn.board.unseen(self.game.rules.tiles)
        looks_like_going_out = len(rack) == len(laid) < RACK_ELSEWHERE and len(unseen) <= RACK_ELSEWHERE
        return rack + unseen[:1] if looks_like_going_out else rack

    def finish(self) -> str:
        if self.game.finished and self.last_play is None:
            for _ in range(SCORELESS_ELSEWHERE - self.scoreless):
                player = (self.mover + 1) % len(self.names)
                self._derived(player, self.game.unseen[:1], "-", 0, "Woogles ends a game after six passes.")
            # It then takes off racks of its own, which these lines undo.
            unpunished = sorted({*range(len(self.names))} - {each.player for each in self.penalties})
            self.penalties += [SidePoints(0, player, 0, "The final total.") for player in unpunished]
        return super().finish()


def _going_out(game: Game) -> int | None:
    """The index of the play that emptied a rack for good."""
    for index, turn in reversed(list(enumerate(game.turns))):
        if isinstance(turn.event, Play) and not turn.misfit and index not in game.withdrawn:
            out = game.settlement.out if game.settlement else None
            emptied = turn.player in (out, turn.standing.went_out) or len(turn.event.tiles) == RACK_ELSEWHERE
            return index if emptied and 0 < len(game.unseen) <= RACK_ELSEWHERE else None
    return None
