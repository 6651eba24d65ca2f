"""The positions that stood still before a watching camera, and which of them ended a turn."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from engine import Board, IllegalMoveError, Play, Rules, Square, Withdraw
from engine.play import check_play
from tilesight.table.change import Step

# Ratios between the times that two positions stood.
_ABOUT_AS_LONG = 0.7
_CLEARLY_LONGER = 3.0
# Seconds for which a legal play stood before it grew. They are judged, not measured.
_PAUSE = 5.0  # it may have been a turn
_LONG_PAUSE = 10.0  # it most likely was one
_HABIT, _REMEMBERED_TURNS = 3, 5  # plays


@dataclass(frozen=True, kw_only=True)
class Position:
    photo: str
    tiles: Board
    """Those that the game did not have when it was seen."""
    withdraws: bool = False
    """Whether the game's last play had gone."""
    since: float
    """When it was first seen, in seconds since 1970."""
    stood: float = 0.0
    """For how many seconds it was seen before something else took its place."""

    def beyond(self, board: Board) -> "Position":
        return replace(self, tiles=self.tiles.without(board))

    def grows_from(self, earlier: "Position") -> bool:
        """Whether the earlier tiles still lie there. One misread letter does not make them others."""
        if self.withdraws != earlier.withdraws or not earlier.tiles.keys() <= self.tiles.keys():
            return False
        others = sum(self.tiles[square] != tile for square, tile in earlier.tiles.items())
        return others <= (len(earlier.tiles) + 1) // 3


@dataclass(frozen=True)
class TurnEnd:
    position: Position
    in_doubt: bool
    over: bool
    """Whether newer tiles lie there that cannot belong to this turn."""


@dataclass(frozen=True, kw_only=True)
class Seen:
    """All that hands-free knows of a game. It is stored with the drafts."""

    positions: tuple[Position, ...] = ()
    """Each grows from the one before. Those of the last commit stay, for an undo."""
    changed_at: float = 0.0
    """When the last of them came into view."""
    habit: tuple[float | None, ...] = ()
    """How long each of the latest plays stood; `None` for one that was not laid in one go."""

    @property
    def photos(self) -> frozenset[str]:
        return frozenset(position.photo for position in self.positions)

    def waiting(self, board: Board) -> list[Position]:
        """The positions that the game with this board lacks, with the tiles that it lacks."""
        beyond = (each if each.withdraws else each.beyond(board) for each in self.positions)
        return [each for each in beyond if each.tiles or each.withdraws]

    def with_position(self, new: Position, board: Board, *, same: bool = False) -> "Seen":
        """With `new` in view. It takes the place of the last one if it is the `same`, only seen better."""
        waiting, now = self.waiting(board), new.since
        if waiting and waiting[-1].photo == self.positions[-1].photo:
            waiting[-1] = replace(waiting[-1], stood=waiting[-1].stood + max(0.0, now - self.changed_at))
        # Tiles that were taken back made no turn.
        kept = waiting if same else [each for each in waiting if new.grows_from(each)]
        if kept and (same or kept[-1].grows_from(new)):
            again = kept.pop()
            new = replace(new, since=again.since, stood=again.stood)
        return replace(self, positions=(*kept, new), changed_at=now)

    def without_waiting(self, board: Board) -> "Seen":
        """With nothing new in view."""
        kept = (each for each in self.positions if each.tiles and not each.tiles.without(board))
        return replace(self, positions=tuple(each for each in kept if not each.withdraws))

    def after(self, step: Step) -> "Seen":
        """Without the positions from before this step, and those that it contradicts."""
        events, board = [turn.event for turn in step.added], step.after.board
        laid = [event.tiles.keys() for event in events if isinstance(event, Play)]
        waiting = self.waiting(step.before.board)
        if any(isinstance(event, Withdraw) for event in events):
            waiting = [replace(each, withdraws=False) for each in waiting if each.withdraws]
        elif not laid:
            return self
        # What a committed photo seemed to show beyond its turn was no tile.
        photos = {event.photo for event in events}
        waiting = [
            replace(each, tiles=each.tiles.without(each.tiles.without(board)))
            if each.photo in photos
            else each
            for each in waiting
        ]
        covered = [each for each in waiting if each.tiles and each.tiles.keys() <= board.keys()]
        later = (each for each in waiting if each not in covered and not each.withdraws)
        kept = [each for each in later if all(not each.tiles.keys().isdisjoint(play) for play in laid)]
        stood = [each.stood for each in covered if each.stood] if len(covered) <= len(laid) else [None]
        return replace(self, positions=(*covered, *kept), habit=(*self.habit, *stood)[-_REMEMBERED_TURNS:])

    def turn_ends(self, positions: Sequence[Position], board: Board, rules: Rules) -> Iterator[TurnEnd]:
        """The likeliest ends of turns among these positions, down to the last, which still stands."""
        if positions:
            positions = [*positions[:-1], replace(positions[-1], stood=math.inf)]
        while positions:
            end = self._first_end([each.beyond(board) for each in positions], board, rules)
            yield end
            board = board.with_tiles(end.position.tiles)
            positions = [each for each in positions if each.tiles.without(board)]

    def _first_end(self, positions: Sequence[Position], board: Board, rules: Rules) -> TurnEnd:
        *earlier, now = positions
        if earlier and earlier[0].withdraws and not earlier[0].tiles:
            return TurnEnd(earlier[0], False, True)
        over = bool(earlier) and not _could_be_one_play(now.tiles, rules.rack)
        if over and len(earlier) == 2 and self._is_habitual_turn(earlier[0]):
            return TurnEnd(earlier[0], True, True)
        whole = [each for each in earlier if _is_one_play(each.tiles, board, rules)]
        best, rivals = now, False
        if earlier and not _is_one_play(now.tiles, board, rules):
            best, rivals = _longest_standing(whole or earlier[-1:], now, rules.rack)
        inner = [each for each in whole if len(each.tiles) < len(best.tiles)]
        for each, following in zip(inner, [*inner[1:], best], strict=False):
            if _was_lengthened(each, following, best):
                return TurnEnd(each, True, over)
        return TurnEnd(best, rivals or any(each.stood > _PAUSE for each in inner), over)

    def _is_habitual_turn(self, first: Position) -> bool:
        """Where every word was laid in one go, a word that stands as long as those did is a turn."""
        stood = [seconds for seconds in self.habit if seconds is not None]
        if len(stood) < max(_HABIT, len(self.habit)) or len(first.tiles) < 2:
            return False
        return first.stood >= _ABOUT_AS_LONG * sorted(stood)[len(stood) // 2]


def _could_be_one_play(squares: Collection[Square], rack: int) -> bool:
    return len(squares) <= rack and min(len({s.row for s in squares}), len({s.col for s in squares})) <= 1


def _is_one_play(tiles: Board, board: Board, rules: Rules) -> bool:
    try:
        check_play(board, tiles, rules)
    except IllegalMoveError:
        return False
    return True


def _longest_standing(whole: Sequence[Position], now: Position, rack: int) -> tuple[Position, bool]:
    """Which play came before the newest, and whether another is nearly as likely."""
    fitting = [each for each in whole if _could_be_one_play(now.tiles.without(each.tiles), rack)] or whole[
        -1:
    ]
    # The next player's first tile may extend the word, but players think longer than they pause.
    longest = max(each.stood for each in fitting)
    best = [each for each in fitting if each.stood >= _ABOUT_AS_LONG * longest][-1]
    return best, any(other.stood * _CLEARLY_LONGER > best.stood for other in fitting if other is not best)


def _was_lengthened(play: Position, following: Position, end: Position) -> bool:
    """Whether what came after this play was more likely another player's turn than its own rest."""
    at_once = following is end and len(end.tiles) - len(play.tiles) > 1
    like_a_turn = play.stood > _ABOUT_AS_LONG * end.stood
    return play.stood > _LONG_PAUSE or (like_a_turn and (at_once or play.stood > _PAUSE))
