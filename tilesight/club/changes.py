"""Every step of an evening, as a function from how it stands to what it holds afterwards."""

import random
from collections.abc import Sequence
from dataclasses import astuple, replace

from engine import Rules
from engine.tournament import Bye, System, who_begins
from tilesight.club import pairing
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
    entrants[entrant] = replace(entrants.get(entrant, Entrant(entrant)), here=True, off=None, dropped=0)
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
    check_points(astuple(counts))
    return replace(now.evening, rules=rules, preset=preset, counts=counts, step=Step("rules"))


def set_system(now: Progress, system: System) -> Evening:
    return replace(now.evening, system=system, step=Step("system"))


def pair_round(now: Progress, number: int, tables: Sequence[str] = ()) -> Evening:
    evening = now.evening
    if number != len(evening.rounds) + 1:
        raise ClubError("evening_changed")
    rounds = (*evening.rounds, pairing.coming(now).at(tables))
    return replace(evening, rounds=rounds, ahead=evening.ahead[1:], step=Step("paired", round=number))


def pair_again(now: Progress, tables: Sequence[str] = ()) -> Evening:
    """The latest round, where somebody who is seated has left."""
    if not pairing.deserted(now, now.evening.rounds[-1].boards):
        raise ClubError("evening_changed")
    return _with_round(now, pairing.again(now).at(tables), "paired_again", ())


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


def stand_in(now: Progress, waiting: int, other: int) -> Evening:
    """Who waits in vain plays somebody without a board. The one who failed to appear still loses."""
    evening = now.evening
    if (board := evening.kept_waiting.get(waiting)) is None or other not in evening.without_board:
        raise ClubError("evening_changed")
    round_, seated = evening.rounds[-1], _seated(now, waiting, other, board.table)
    boards = tuple(seated if each == board else each for each in round_.boards)
    byes = [bye for bye in round_.byes if bye.player != other]
    byes += [Bye(player, -evening.counts.forfeit, absent=True) for player in board.no_shows]
    return _with_round(now, replace(round_, boards=boards, byes=tuple(byes)), "joined", (waiting, other))


def hand_in(now: Progress, board: Board, totals: Totals) -> Evening:
    """One more word on the result. If it differs from another, the organiser must decide."""
    check_points(totals)
    if (board := _as_it_is(now, board)).no_shows:
        raise ClubError("evening_changed")
    slips = tuple(dict.fromkeys([*board.slips, totals]))[-_SLIPS_KEPT:]
    return _with_board(now.evening, replace(board, slips=slips), "slip")


def decide(now: Progress, board: Board, totals: Totals) -> Evening:
    """The organiser's word, in place of all others. Where it is the game's, it follows the game again."""
    check_points(totals)
    game = now.result(board := _as_it_is(now, board)).game
    ended = game.totals if game and game.finished else None
    slips, overruled = ((), None) if totals == ended else ((totals,), ended)
    return _without_forfeit(now, replace(board, slips=slips, overruled=overruled), "decided")


def clear(now: Progress, board: Board) -> Evening:
    """Take back all that was handed in or decided."""
    return _without_forfeit(now, replace(_as_it_is(now, board), slips=(), overruled=None), "cleared")


def keep_as_slip(now: Progress, board: Board) -> Evening:
    """What the board's game says, so that it can go."""
    board = _as_it_is(now, board)
    return _with_board(now.evening, replace(board, slips=now.result(board).claims or board.slips), "kept")


def no_show(now: Progress, board: Board, entrant: int) -> Evening:
    """They lose by forfeit. If that is in the latest round, they are not paired again until they come."""
    evening, board = now.evening, _as_it_is(now, board)
    if board.round == len(evening.rounds):
        entrants = (
            replace(each, here=False, dropped=board.round) if each.number == entrant and each.here else each
            for each in evening.entrants
        )
        evening = replace(evening, entrants=tuple(entrants))
    evening = _with_board(evening, replace(board, no_shows=tuple({*board.no_shows, entrant})), "no_show")
    return replace(evening, step=Step("no_show", (entrant,), board.round))


def finish(now: Progress) -> Evening:
    return replace(now.evening, finished=True, step=Step("finished"))


def check_points(numbers: Sequence[int]) -> None:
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


def _with_round(now: Progress, latest: EveningRound, kind: StepKind, players: tuple[int, ...]) -> Evening:
    rounds = now.evening.rounds
    return replace(now.evening, rounds=(*rounds[:-1], latest), step=Step(kind, players, len(rounds)))


def _without_forfeit(now: Progress, board: Board, kind: StepKind) -> Evening:
    """Whom its forfeit took out of the pairing is here again."""
    entrants = (
        replace(each, here=True, dropped=0)
        if each.number in board.no_shows and each.dropped == board.round
        else each
        for each in now.evening.entrants
    )
    return _with_board(replace(now.evening, entrants=tuple(entrants)), replace(board, no_shows=()), kind)


def _with_board(evening: Evening, board: Board, kind: StepKind) -> Evening:
    rounds = (
        replace(round_, boards=tuple(board if each.key == board.key else each for each in round_.boards))
        for round_ in evening.rounds
    )
    return replace(evening, rounds=tuple(rounds), step=Step(kind, board.players, board.round))
