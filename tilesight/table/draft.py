"""A move that is not committed yet: a proposal with its corrections, or one being entered by hand."""

import hashlib
import secrets
from collections.abc import Iterable, Mapping, Sequence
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
    """Whether it holds a person's work."""
    proposed: bool = False
    """Whether it began as a photo's proposal."""
    undone: bool = False
    """Whether it had been committed."""
    id: str = ""
    device: str | None = None
    """The only device that is shown it; `None` for all."""
    turns: int = 0
    """How many turns the game had when it was begun."""
    ordered: int = 0
    """How many of its plays the players have tapped in their order. The rest are a guess."""

    @staticmethod
    def of(events: Iterable[Event], photo: str, *, turns: int = 0) -> "Draft":
        events = tuple(events)
        plays = tuple(DraftPlay(Board(event.tiles)) for event in events if isinstance(event, Play))
        withdraws = any(isinstance(event, Withdraw) for event in events)
        return Draft(
            plays=plays or (DraftPlay(),),
            withdraws=withdraws,
            photo=photo,
            proposed=True,
            id=photo,
            turns=turns,
        )

    @staticmethod
    def undone_from(events: Sequence[Event], photo: str | None, *, turns: int) -> "Draft":
        """These events as they were committed, players included."""
        draft = Draft.of(events, photo or secrets.token_hex(8), turns=turns)
        plays = tuple(DraftPlay(Board(e.tiles), e.player) for e in events if isinstance(e, Play))
        return replace(draft, plays=plays or draft.plays, photo=photo, undone=True, ordered=len(plays))

    @property
    def tiles(self) -> Board:
        """The new tiles of all its plays."""
        return Board(item for play in self.plays for item in play.tiles.items())

    @property
    def empty(self) -> bool:
        return not self.withdraws and not self.tiles

    @property
    def fingerprint(self) -> str:
        """Differs between different moves, but not between two photos of the same move."""
        plays = [(sorted(play.tiles.items()), play.player) for play in self.plays]
        return hashlib.sha256(repr((plays, self.withdraws)).encode()).hexdigest()[:10]

    def with_tiles(self, index: int, tiles: Mapping[Square, Tile]) -> "Draft":
        """The draft with these tiles in all. Each stays with its play; added ones join that at `index`."""
        before = self.tiles
        owner = {square: number for number, play in enumerate(self.plays) for square in play.tiles}
        plays = tuple(
            replace(play, tiles=Board(item for item in tiles.items() if owner.get(item[0], index) == number))
            for number, play in enumerate(self.plays)
        )
        changed = {square for square in {*before, *tiles} if before.get(square) != tiles.get(square)}
        return replace(self, plays=plays, corrected=self.corrected | changed, touched=True)

    def with_player(self, index: int, player: int) -> "Draft":
        plays = list(self.plays)
        plays[index] = replace(plays[index], player=player)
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
