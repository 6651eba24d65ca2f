"""What the engine's pairing makes of an evening: its coming round, and how many remain."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from engine import tournament as engine
from engine.tournament import Bye, Meeting, Round, Tournament
from tilesight.club.evening import Board, EveningRound
from tilesight.club.results import Progress

# The organiser's screen asks at every redraw.
_pair, _rounds_left = lru_cache(maxsize=2)(engine.pair), lru_cache(maxsize=2)(engine.rounds_left)


def coming(now: Progress) -> EveningRound:
    """The next round: what a file has fixed of it, and the rest filled in."""
    evening = now.evening
    fixed = evening.ahead[0] if evening.ahead else EveningRound(evening.system, ())
    byes = tuple(bye for bye in fixed.byes if bye.spread is not None or now.is_here(bye.player))
    return _filled(now, len(evening.rounds), replace(fixed, byes=byes), evening.ahead[1:])


def again(now: Progress) -> EveningRound:
    """The latest round without those who have left. Their opponents and the bye are paired anew."""
    *before, latest = now.evening.rounds
    byes = tuple(bye for bye in latest.byes if bye.spread is not None or not now.is_here(bye.player))
    return _filled(now, len(before), replace(latest, byes=byes), now.evening.ahead)


def deserted(now: Progress, boards: Sequence[Board]) -> list[Board]:
    """Those where nothing has begun, and somebody is seated who has left."""
    return [b for b in boards if now.result(b).state == "open" and not all(map(now.is_here, b.players))]


def rounds_left(now: Progress) -> int:
    """Of a round robin, after the latest round."""
    evening = now.evening
    whole = _tournament(now, len(evening.rounds), evening.ahead)
    return len(evening.ahead) + _rounds_left(whole, after=len(whole.rounds))


def _filled(now: Progress, after: int, fixed: EveningRound, later: Sequence[EveningRound]) -> EveningRound:
    evening, entrant, dropped = now.evening, now.entrant_of, deserted(now, fixed.boards)
    fixed = replace(fixed, boards=tuple(board for board in fixed.boards if board not in dropped))
    added = _pair(_tournament(now, after, (fixed, *later)), evening.system, after=after)
    boards = (Board(after + 1, entrant[meeting.first], entrant[meeting.second]) for meeting in added.meetings)
    byes = [*fixed.byes, *(Bye(entrant[bye.player]) for bye in added.byes)]
    known = fixed.players | {bye.player for bye in byes}
    off = (each for each in evening.entrants if each.off is not None and each.number not in known)
    byes += [Bye(each.number, each.off, absent=True) for each in off]
    return EveningRound(evening.system, (*fixed.boards, *boards), tuple(byes))


def _tournament(now: Progress, played: int, fixed: Sequence[EveningRound]) -> Tournament:
    """So many rounds as they stand, and then these."""
    rounds = list(now.tournament.rounds[:played])
    if now.evening.system == "round-robin":  # where a forfeit has settled the pair's game
        for board in now.evening.boards:
            if board.no_shows and board.round <= played:
                first, second = (now.lines[player] for player in board.players)
                meetings = (*rounds[board.round - 1].meetings, Meeting(first, second, order_known=False))
                rounds[board.round - 1] = Round(meetings, rounds[board.round - 1].byes)
    return replace(now.tournament, rounds=(*rounds, *map(now.as_fixed, fixed)))
