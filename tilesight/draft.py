"""One device's corrections to a proposed move, or a move being entered by hand."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from engine import Board, Event, Game, IllegalMoveError, Play, Square, Tile, Turn, Withdraw


@dataclass(frozen=True)
class DraftPlay:
    tiles: Board = field(default_factory=Board)
    player: int | None = None
    """Who made it; `None` for whoever is on turn by then."""


@dataclass(frozen=True)
class Preview:
    """What committing a draft would do: its turns as far as they are legal, and why the next is not."""

    turns: tuple[Turn, ...]
    problem: IllegalMoveError | None = None

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(turn.event for turn in self.turns)


@dataclass(frozen=True, kw_only=True)
class Draft:
    """Perhaps a withdrawal of the last play, then one play, or several after a missed photo."""

    plays: tuple[DraftPlay, ...] = (DraftPlay(),)
    withdraws: bool = False
    photo: str | None = None
    corrected: frozenset[Square] = frozenset()
    """The squares that a person has changed."""
    touched: bool = False
    """Whether it holds a person's work, which a newer proposal must not replace."""

    @staticmethod
    def of(events: Iterable[Event], photo: str) -> "Draft":
        events = tuple(events)
        plays = tuple(DraftPlay(Board(event.tiles)) for event in events if isinstance(event, Play))
        withdraws = any(isinstance(event, Withdraw) for event in events)
        return Draft(plays=plays or (DraftPlay(),), withdraws=withdraws, photo=photo)

    @property
    def empty(self) -> bool:
        return not self.withdraws and not any(play.tiles for play in self.plays)

    @property
    def fingerprint(self) -> str:
        """Differs between drafts that would commit different moves; a newer photo of the same move keeps it."""
        return hashlib.sha256(repr((self.plays, self.withdraws)).encode()).hexdigest()[:10]

    def with_tiles(self, index: int, tiles: Mapping[Square, Tile]) -> "Draft":
        changed = {square for square, _ in self.plays[index].tiles.items() ^ tiles.items()}
        draft = self._with_play(index, replace(self.plays[index], tiles=Board(tiles)))
        return replace(draft, corrected=self.corrected | changed)

    def with_player(self, index: int, player: int) -> "Draft":
        return self._with_play(index, replace(self.plays[index], player=player))

    def with_earlier(self, index: int) -> "Draft":
        """The draft with this play made before the one ahead of it."""
        plays = [DraftPlay(play.tiles) for play in self.plays]
        plays.insert(index - 1, plays.pop(index))
        return replace(self, plays=tuple(plays), touched=True)

    def player(self, game: Game, index: int) -> int:
        """Who makes the play at `index`."""
        if (chosen := self.plays[index].player) is not None:
            return chosen
        earlier = replace(self, plays=self.plays[:index]).preview(game).turns
        return earlier[-1].standing.on_turn if earlier else game.on_turn

    def gone(self, game: Game) -> frozenset[Square]:
        """The squares that the withdrawal clears."""
        play = game.open_play
        return frozenset(game.board).difference(play.before.board) if self.withdraws and play else frozenset()

    def around(self, game: Game, index: int) -> Board:
        """The position that the play at `index` is laid into, with the draft's other plays."""
        board = game.board.without(self.gone(game))
        for play in self.plays[:index] + self.plays[index + 1 :]:
            board = board.with_tiles(play.tiles)
        return board

    def preview(self, game: Game) -> Preview:
        """A play by someone who is not on turn comes with the passes between."""
        start = len(game.turns)
        try:
            if self.empty:
                raise IllegalMoveError("no_tiles")
            if self.withdraws:
                last = game.open_play
                game = game.after(Withdraw(last.player if last and last.player is not None else 0))
            for play in self.plays:
                if play.tiles:
                    player = game.on_turn if play.player is None else play.player
                    game = game.after(*game.passes_until(player), Play(player, play.tiles))
        except IllegalMoveError as problem:
            return Preview(game.turns[start:], problem)
        return Preview(game.turns[start:])

    def _with_play(self, index: int, play: DraftPlay) -> "Draft":
        return replace(self, plays=(*self.plays[:index], play, *self.plays[index + 1 :]), touched=True)
