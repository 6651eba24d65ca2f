"""Joining a game that is under way."""

from dataclasses import dataclass, replace

from engine import Board, Clock, Game, Join, Rules, TileSet
from tilesight.errors import TableError
from tilesight.table import answers


@dataclass(frozen=True, kw_only=True)
class JoinForm:
    """What the players have entered so far. The totals outlast a retake; the position is one photo's."""

    totals: tuple[int | None, ...] = ()
    first: int | None = None
    photo: str | None = None
    board: Board | None = None
    """The position on `photo`, once a person has corrected or accepted it."""

    def total(self, player: int) -> int | None:
        return self.totals[player] if player < len(self.totals) else None

    def without_position(self) -> "JoinForm":
        return replace(self, photo=None, board=None)

    def checked_totals(self, game: Game) -> tuple[int, ...]:
        totals = []
        for player, name in enumerate(game.players):
            if (total := self.total(player)) is None:
                raise TableError("total_missing", name=name)
            totals.append(total)
        return tuple(totals)


def ready_to_join(game: Game, first: int | None, now: float) -> Game:
    """The game with `first` to play, and with its clock, if it has been started, started afresh."""
    clock = game.clock if game.clock.started is None else Clock(started=now)
    return replace(game, first=game.first if first is None else first, clock=clock)


def with_language(game: Game, tiles: TileSet) -> Game:
    """The game with another language's tiles, whose board may name its squares the other way."""
    rules = replace(game.rules, lettered_rows=Rules.for_tiles(tiles).lettered_rows)
    return answers.with_tiles(replace(game, rules=rules), tiles)


def form_of(join: Join, first: int) -> JoinForm:
    return JoinForm(totals=join.totals, first=first, photo=join.photo, board=join.board)
