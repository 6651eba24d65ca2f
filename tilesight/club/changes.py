"""Every step of an evening, as a function from how it stands to what it holds afterwards."""

import random
from collections.abc import Sequence
from dataclasses import astuple, replace

from engine import Rules
from engine.tournament import Bye, System, pair, who_begins
from tilesight.club.evening import (
    LARGEST_TOTAL,
    MAX_PLAYERS,
    Board,
    ClubError,
    Counts,
    Entrant,
    Evening,
    EveningRound,
    Step,
    StepKind,
    Totals,
)
from tilesight.club.results import Progress

_SLIPS_KEPT = 4  # of those that contradict each other, the latest


def come(now: Progress, entrant: int) -> Evening:
    entrants = {each.number: each for each in now.evening.entrants}
    entrants[entrant] = replace(entrants.get(entrant, Entrant(entrant)), here=True, off=None)
    if len(entrants) > MAX_PLAYERS:
        raise ClubError("evening_full", most=MAX_PLAYERS)
    return replace(now.evening, entrants=tuple(entrants.values()), step=Step("came", (entrant,)))


def leave(now: Progress, *entrants: int) -> Evening:
    """They are not paired again until they come back. Who was never paired leaves no trace."""
    evening = now.evening
    rounds = (*evening.rounds, *evening.ahead)
    known = {player for round_ in rounds for player in (*round_.players, *(b.player for b in round_.byes))}
    kept = (
        replace(each, here=False) if each.number in entrants else each
        for each in evening.entrants
        if each.number in known or each.number not in entrants
    )
    return replace(evening, entrants=tuple(kept), step=Step("left", entrants[:1]))


def set_rules(now: Progress, rules: Rules, preset: str, counts: Counts) -> Evening:
    """The rules hold for games from now on, and the counts for every round."""
    _check_points(astuple(counts))
    return replace(now.evening, rules=rules, preset=preset, counts=counts, step=Step("rules"))


def set_system(now: Progress, system: System) -> Evening:
    return replace(now.evening, system=system, step=Step("system"))


def pair_round(now: Progress, number: int, tables: Sequence[str] = ()) -> Evening:
    evening = now.evening
    if number != len(evening.rounds) + 1:
        raise ClubError("evening_changed")
    round_ = evening.ahead[0] if evening.ahead and evening.ahead[0].boards else _paired(now, number)
    rounds = (*evening.rounds, round_.at(tables))
    return replace(evening, rounds=rounds, ahead=evening.ahead[1:], step=Step("paired", round=number))


def _paired(now: Progress, number: int) -> EveningRound:
    evening, entrant = now.evening, now.entrant_of
    paired = pair(now.tournament, evening.system)
    boards = (Board(number, entrant[meeting.first], entrant[meeting.second]) for meeting in paired.meetings)
    byes = [Bye(entrant[bye.player]) for bye in paired.byes]
    byes += [Bye(each.number, each.off, absent=True) for each in evening.entrants if each.off is not None]
    return EveningRound(evening.system, tuple(boards), tuple(byes))


def draw_lots(evening: Evening) -> Evening:
    """Before the first round, so that those who arrive together do not meet each week."""
    return replace(evening, entrants=tuple(random.sample(evening.entrants, len(evening.entrants))))


def swap(now: Progress, one: int, other: int) -> Evening:
    """In the latest round. Either may have the bye, or have come late; two at one board change who begins."""
    round_, places = now.evening.rounds[-1], {one: other, other: one}

    def swapped(board: Board) -> Board:
        if places.keys().isdisjoint(board.players):
            return board
        if now.result(board).state not in ("open", "playing"):
            raise ClubError("board_has_result", first=now.name(board.first), second=now.name(board.second))
        first, second = (places.get(player, player) for player in board.players)
        if {first, second} == {one, other}:
            return Board(board.round, first, second, board.table)
        return _seated(now, first, second, board.table)

    boards = tuple(map(swapped, round_.boards))
    byes = [Bye(places[player]) for player in round_.left_over if player in places]
    byes += [bye for bye in round_.byes if bye.player not in places]
    return _with_round(now, replace(round_, boards=boards, byes=tuple(byes)), "swapped", (one, other))


def join(now: Progress, one: int, other: int, tables: Sequence[str] = ()) -> Evening:
    """One more board in the latest round, for two who have none."""
    if not {one, other} <= set(now.evening.without_board):
        raise ClubError("evening_changed")
    round_ = now.evening.rounds[-1]
    table = next((name for name in tables if not now.evening.board_at(name)), "")
    byes = tuple(bye for bye in round_.byes if bye.player not in (one, other))
    boards = (*round_.boards, _seated(now, one, other, table))
    return _with_round(now, replace(round_, boards=boards, byes=byes), "joined", (one, other))


def hand_in(now: Progress, board: Board, totals: Totals) -> Evening:
    """One more word on the result. If it differs from another, the organiser must decide."""
    _check_points(totals)
    board = _as_it_is(now, board)
    slips = tuple(dict.fromkeys([*board.slips, totals]))[-_SLIPS_KEPT:]
    return _with_board(now.evening, replace(board, slips=slips), "slip")


def decide(now: Progress, board: Board, totals: Totals) -> Evening:
    """The organiser's word, in place of all others. Where it is the game's, it follows the game again."""
    _check_points(totals)
    game = now.result(board := _as_it_is(now, board)).game
    ended = game.totals if game and game.finished else None
    slips, overruled = ((), None) if totals == ended else ((totals,), ended)
    return _with_board(now.evening, replace(board, slips=slips, overruled=overruled, no_shows=()), "decided")


def clear(now: Progress, board: Board) -> Evening:
    """Take back all that was handed in or decided."""
    return _with_board(
        now.evening, replace(_as_it_is(now, board), slips=(), overruled=None, no_shows=()), "cleared"
    )


def no_show(now: Progress, board: Board, entrant: int) -> Evening:
    """They lose by forfeit. If that is in the latest round, they are not paired again until they come."""
    board = _as_it_is(now, board)
    evening = leave(now, entrant) if board.round == len(now.evening.rounds) else now.evening
    evening = _with_board(evening, replace(board, no_shows=tuple({*board.no_shows, entrant})), "no_show")
    return replace(evening, step=Step("no_show", (entrant,), board.round))


def finish(now: Progress) -> Evening:
    return replace(now.evening, finished=True, step=Step("finished"))


def _check_points(numbers: Sequence[int]) -> None:
    for points in numbers:
        if abs(points) > LARGEST_TOTAL:
            raise ClubError("bad_points", points=points, largest=LARGEST_TOTAL)


def _as_it_is(now: Progress, seen: Board) -> Board:
    """The board that somebody saw, with whatever has come in since."""
    if (board := now.evening.board(seen.key)).players != seen.players:
        raise ClubError("evening_changed")
    return board


def _seated(now: Progress, one: int, other: int, table: str) -> Board:
    earlier = replace(now.tournament, rounds=now.tournament.rounds[:-1])
    if who_begins(earlier, now.lines[one], now.lines[other]).first != now.lines[one]:
        one, other = other, one
    return Board(len(now.evening.rounds), one, other, table)


def _with_round(now: Progress, latest: EveningRound, kind: StepKind, players: tuple[int, int]) -> Evening:
    rounds = now.evening.rounds
    return replace(now.evening, rounds=(*rounds[:-1], latest), step=Step(kind, players, len(rounds)))


def _with_board(evening: Evening, board: Board, kind: StepKind) -> Evening:
    rounds = (
        replace(round_, boards=tuple(board if each.key == board.key else each for each in round_.boards))
        for round_ in evening.rounds
    )
    return replace(evening, rounds=tuple(rounds), step=Step(kind, board.players, board.round))
