"""What can happen in a game. Events hold facts; scores, turn order, bag and end are derived.

Players are indexes into ``Game.players``.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from engine.board import Board, Square
from engine.tiles import Rack, Tile


@dataclass(frozen=True, kw_only=True)
class _Facts:
    time: float | None = None
    """When it was recorded, in seconds since 1970. The clock is worked out from these."""
    photo: str | None = None
    """The id of the photo that shows it."""
    note: str = ""


@dataclass(frozen=True)
class Play(_Facts):
    """Tiles newly laid. ``rack`` is what the player held, where a record tells."""

    player: int
    tiles: Mapping[Square, Tile]
    _: KW_ONLY
    rack: Rack = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "tiles", Board(self.tiles))


@dataclass(frozen=True)
class Scored(_Facts):
    """A play of which only the points are known. Its tiles are missing from the board and count as unseen.

    It cannot be challenged. ``edits.change`` to a ``Play`` gives it its word.
    """

    player: int
    points: int
    _: KW_ONLY
    rack: Rack = ()


@dataclass(frozen=True)
class Pass(_Facts):
    """A turn without a play."""

    player: int
    _: KW_ONLY
    rack: Rack = ()


@dataclass(frozen=True)
class Exchange(_Facts):
    """Tiles swapped with the bag. ``count`` is 0 where nobody said how many."""

    player: int
    _: KW_ONLY
    count: int = 0
    tiles: Rack = ()
    rack: Rack = ()


@dataclass(frozen=True)
class Withdraw(_Facts):
    """The last play, which ``player`` made, goes back with its points; that turn stays lost.

    Allowed until the next play, so also behind passes and exchanges. ``words`` are those challenged.
    """

    player: int
    _: KW_ONLY
    words: tuple[str, ...] = ()


@dataclass(frozen=True)
class FailedChallenge(_Facts):
    """``player`` challenged the last play and it stands, at the price that the rules set.

    ``words`` are those challenged, in capitals; none stands for all. ``bonus`` is what a record gave the
    challenged player, in place of the rules' ``challenge_bonus``.
    """

    player: int
    _: KW_ONLY
    words: tuple[str, ...] = ()
    bonus: int | None = None


@dataclass(frozen=True)
class SwapBlank(_Facts):
    """``player`` takes the blank on ``square`` and lays its ``letter`` there, by ``Rules.swap_blanks``.

    It scores nothing and takes no turn. Later words count the letter's value; earlier scores stay.
    """

    player: int
    square: Square
    letter: str


@dataclass(frozen=True)
class Points(_Facts):
    """Points added or taken, as a line of their own. Takes no turn, and may follow the end.

    ``cause`` is ``hand`` unless a record gave the points for overtime or for the ``tiles`` left.
    """

    player: int
    points: int
    reason: str = ""
    _: KW_ONLY
    cause: Literal["hand", "time", "rack"] = "hand"
    tiles: Rack = ()


@dataclass(frozen=True)
class Leave(_Facts):
    """``player`` has to go: their tiles return to the bag, and their turns are skipped.

    They keep their points, hold no rack at the end, and cannot win.
    """

    player: int


@dataclass(frozen=True)
class Join(_Facts):
    """The position of a game already under way; only as the first event.

    ``totals`` has each player's points so far, or is empty for none. ``Game.first`` plays next.
    """

    board: Board
    totals: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "board", Board(self.board))
        object.__setattr__(self, "totals", tuple(self.totals))


@dataclass(frozen=True)
class End(_Facts):
    """The game is finished, and the racks and the clock are counted.

    ``racks`` has each player's tiles left. Leave it out when one of two players has gone out: the
    other then holds all unseen tiles, also after a later correction. ``out`` says who went out
    where the count of the bag does not, as with a set that has lost tiles.
    """

    racks: tuple[Rack, ...] | None = None
    _: KW_ONLY
    out: int | None = None

    def __post_init__(self) -> None:
        if self.racks is not None:
            object.__setattr__(self, "racks", tuple(tuple(rack) for rack in self.racks))


Move = Play | Scored | Pass | Exchange
"""The events that use up a player's turn."""
Event = Move | Withdraw | FailedChallenge | SwapBlank | Points | Leave | Join | End
