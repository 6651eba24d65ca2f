"""Games that count in an evening: who may change one, and what stays when it is deleted."""

from contextlib import suppress
from functools import partial

from tilesight.club import changes, keeping
from tilesight.club.evening import Board, ClubError
from tilesight.club.results import Progress
from tilesight.store import Store
from tilesight.store.evenings import Evenings


def counted_in(store: Store, game_id: str) -> tuple[Progress, Board] | None:
    """The evening and the board whose result this game gives, or will give."""
    with suppress(ClubError):
        if evening_id := Evenings(store).of_game(game_id):
            board = (now := Progress.of(store, evening_id)).board_of(game_id)
            return (now, board) if board else None
    return None


def may_be_played(store: Store, game_id: str) -> bool:
    """A table may play its game to the end. Once that has ended and its round is over, it is a result."""
    if (found := counted_in(store, game_id)) is None:
        return True
    now, board = found
    result = now.result(board)
    if result.game and result.game.finished:
        return board.round == len(now.evening.rounds) and not now.evening.finished
    return not (now.evening.finished and result.settled)


def keep_result(store: Store, game_id: str) -> None:
    """Before a game is deleted."""
    if found := counted_in(store, game_id):
        keeping.take(store, found[0].entry.id, partial(changes.keep_as_slip, board=found[1]))
