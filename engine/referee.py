"""Applies one event to a game by the rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from engine.board import Board
from engine.clock import Clock
from engine.ending import settle
from engine.errors import IllegalMoveError
from engine.events import (
    End,
    Event,
    Exchange,
    FailedChallenge,
    Join,
    Leave,
    Move,
    Pass,
    Play,
    Points,
    Scored,
    SwapBlank,
    Withdraw,
)
from engine.play import check_play, words_of
from engine.rules import Rules
from engine.scoring import score_words
from engine.standing import Standing, Turn, opening
from engine.tiles import BLANK_SIGN, Tile


@dataclass(frozen=True, slots=True)
class Referee:
    """Judges the event that follows ``turns``, when the game stands at ``now``."""

    players: Sequence[str]
    rules: Rules
    clock: Clock
    turns: Sequence[Turn]
    now: Standing

    def judge(self, event: Event) -> Turn:
        """The event's line of the score sheet. Never raises: what does not fit is marked so."""
        try:
            turn = self._apply(event)
        except IllegalMoveError as error:
            return Turn(event=event, before=self.now, standing=self.now, misfit=error)
        if self.now.finished and not isinstance(event, Points):
            return replace(turn, misfit=IllegalMoveError("game_finished"))
        if isinstance(event, Move) and event.player in self.now.left:
            return replace(turn, misfit=IllegalMoveError("has_left", player=self.players[event.player]))
        if isinstance(event, Move) and event.player != self.now.on_turn and not turn.misfit:
            names = {"expected": self.players[self.now.on_turn], "player": self.players[event.player]}
            return replace(turn, misfit=IllegalMoveError("out_of_turn", **names))
        return turn

    def _apply(self, event: Event) -> Turn:
        if not isinstance(event, Join | End):
            self._check_player(event.player)
        if isinstance(event, Leave | FailedChallenge | SwapBlank):
            self._check_present(event.player)
        match event:
            case Play():
                return self._play(event)
            case Scored():
                return self._scored(event)
            case Pass():
                now = self.now
                return self._hand_on(event, replace(now, passes=now.passes + 1, scoreless=now.scoreless + 1))
            case Exchange():
                return self._exchange(event)
            case Withdraw():
                return self._withdraw(event)
            case FailedChallenge():
                return self._failed_challenge(event)
            case SwapBlank():
                return self._swap_blank(event)
            case Points():
                totals = _add(self.now.totals, event.player, event.points)
                return Turn(event=event, before=self.now, standing=replace(self.now, totals=totals))
            case Leave():
                return self._leave(event)
            case Join():
                return self._join(event)
            case End():
                return self._end(event)

    def _check_player(self, player: int) -> None:
        if not 0 <= player < len(self.players):
            raise IllegalMoveError("unknown_player", number=player + 1)

    def _check_present(self, player: int) -> None:
        if player in self.now.left:
            raise IllegalMoveError("has_left", player=self.players[player])

    def _hand_on(self, event: Move | FailedChallenge | Leave, standing: Standing) -> Turn:
        """End the turn of the event's player, passing over those who have lost theirs or have left."""
        first = event.player if isinstance(event, FailedChallenge) else event.player + 1
        order = sorted(standing.playing, key=lambda player: (player - first) % len(self.players))
        skipped = list(takewhile(standing.skips.__contains__, order))
        player = order[len(skipped) % len(order)]
        standing = replace(
            standing,
            on_turn=player,
            skips=standing.skips.difference(skipped),
            scoreless=standing.scoreless + len(skipped),
        )
        return Turn(event=event, before=self.now, standing=standing, skipped=tuple(skipped))

    def _play(self, play: Play) -> Turn:
        now = self.now
        misfit = breakdown = None
        try:
            words = check_play(now.board, play.tiles, self.rules)
            breakdown = score_words(words, play.tiles, self.rules)
        except IllegalMoveError as error:
            # The tiles lie on the real board all the same, and later turns build on them.
            words, misfit = words_of(now.board, play.tiles), error
        points = breakdown.total if breakdown else 0
        board = Board(play.tiles).with_tiles(now.board) if misfit else now.board.with_tiles(play.tiles)
        laid = len(board) - len(now.board)
        # A rack is short beside a bag with tiles only if someone has left.
        drawn = min(laid + self.rules.rack - now.rack_sizes[play.player], now.bag)
        sizes = _add(now.rack_sizes, play.player, max(drawn - laid, -now.rack_sizes[play.player]))
        standing = replace(
            now,
            board=board,
            totals=_add(now.totals, play.player, points),
            bag=now.bag - drawn,
            rack_sizes=sizes,
            passes=0,
            scoreless=0 if points else now.scoreless + 1,
            open_play=len(self.turns),
            went_out=None if sizes[play.player] else play.player,
        )
        return replace(self._hand_on(play, standing), breakdown=breakdown, words=words, misfit=misfit)

    def _scored(self, scored: Scored) -> Turn:
        now = self.now
        standing = replace(
            now,
            totals=_add(now.totals, scored.player, scored.points),
            passes=0,
            scoreless=0 if scored.points else now.scoreless + 1,
            open_play=None,
            went_out=None,
        )
        return self._hand_on(scored, standing)

    def _exchange(self, exchange: Exchange) -> Turn:
        now, rules = self.now, self.rules
        turn = self._hand_on(exchange, replace(now, passes=0, scoreless=now.scoreless + 1))
        count = max(exchange.count, len(exchange.tiles), 1)
        needed = rules.rack if rules.exchange_needs_full_rack else count
        if count > rules.rack:
            return replace(turn, misfit=IllegalMoveError("too_many_tiles", count=count, rack=rules.rack))
        if now.bag < needed:
            return replace(turn, misfit=IllegalMoveError("bag_too_small", bag=now.bag, needed=needed))
        return turn

    def _open_play(self) -> Turn:
        if self.now.open_play is None:
            raise IllegalMoveError("challenge_too_late" if self.now.board else "nothing_to_challenge")
        return self.turns[self.now.open_play]

    def _withdraw(self, withdraw: Withdraw) -> Turn:
        now, play = self.now, self._open_play()
        if play.player != withdraw.player:
            raise IllegalMoveError("challenge_too_late")
        before = play.before
        standing = replace(
            now,
            board=before.board,
            totals=_add(now.totals, withdraw.player, -play.score),
            bag=before.bag,
            rack_sizes=before.rack_sizes,
            # The play becomes a scoreless turn, which joins the runs before and behind it.
            scoreless=now.scoreless + (before.scoreless + 1 if play.score else 0),
            open_play=None,
            went_out=before.went_out,
        ).without(now.left)
        return Turn(event=withdraw, before=now, standing=standing, words=play.words, concerns=now.open_play)

    def _failed_challenge(self, challenge: FailedChallenge) -> Turn:
        now, rules, play = self.now, self.rules, self._open_play()
        if play.player is None or play.player == challenge.player:
            raise IllegalMoveError("own_challenge")
        times = len(challenge.words or play.words) if rules.challenge_bonus_per_word else 1
        bonus = rules.challenge_bonus * times if challenge.bonus is None else challenge.bonus
        totals = _add(_add(now.totals, challenge.player, -rules.challenge_cost), play.player, bonus)
        failed = _add(now.failed_challenges, challenge.player, 1)
        loses_turn = rules.challenge_loses_turn and failed[challenge.player] > rules.free_challenges
        skips = now.skips | {challenge.player} if loses_turn else now.skips
        standing = replace(now, totals=totals, skips=skips, failed_challenges=failed)
        turn = Turn(event=challenge, before=now, standing=standing)
        if now.on_turn == challenge.player:
            turn = self._hand_on(challenge, turn.standing)
        return replace(turn, words=play.words, concerns=now.open_play)

    def _swap_blank(self, swap: SwapBlank) -> Turn:
        now, blank = self.now, self.now.board.get(swap.square)
        if blank is None or not blank.blank:
            raise IllegalMoveError("no_blank_there", square=swap.square.name)
        if swap.letter not in self.rules.tiles.letters:
            raise IllegalMoveError("unknown_letter", letter=swap.letter)
        misfit = None
        if not self.rules.swap_blanks:
            misfit = IllegalMoveError("blanks_stay")
        elif blank.letter not in ("", swap.letter):
            misfit = IllegalMoveError("swap_other_letter", square=swap.square.name, letter=blank.letter)
        # The swap begins the next turn, so the play before it stands.
        standing = replace(now, board=now.board.with_tiles({swap.square: Tile(swap.letter)}), open_play=None)
        return Turn(event=swap, before=now, standing=standing, misfit=misfit)

    def _leave(self, leave: Leave) -> Turn:
        now = self.now
        if not now.may_leave:
            raise IllegalMoveError("cannot_leave")
        standing = now.without(frozenset([leave.player]))
        if now.on_turn == leave.player:
            return self._hand_on(leave, standing)
        return Turn(event=leave, before=now, standing=standing)

    def _join(self, join: Join) -> Turn:
        if self.turns:
            raise IllegalMoveError("join_too_late")
        if join.totals and len(join.totals) != len(self.players):
            raise IllegalMoveError("one_for_each_player", players=len(self.players))
        standing = opening(join.board, join.totals or self.now.totals, self.now.on_turn, self.rules)
        return Turn(event=join, before=self.now, standing=standing)

    def _end(self, end: End) -> Turn:
        now, count = self.now, len(self.players)
        racks, out = end.racks, end.out
        if out is not None:
            self._check_player(out)
            self._check_present(out)
        if racks is None:
            out = now.went_out if out is None else out
            unseen = now.board.unseen(self.rules.tiles)
            if out is None or len(now.playing) > 2 or len(unseen) > self.rules.rack:
                raise IllegalMoveError("racks_needed")
            racks = tuple(() if player == out else unseen for player in range(count))
        elif len(racks) != count:
            raise IllegalMoveError("one_for_each_player", players=count)
        elif out is None and now.went_out is not None and not racks[now.went_out]:
            out = now.went_out
        racks = tuple(() if player in now.left else rack for player, rack in enumerate(racks))
        if out is not None and racks[out]:
            raise IllegalMoveError("out_with_tiles", player=self.players[out])
        for face in (face for rack in racks for face in rack):
            if face != BLANK_SIGN and face not in self.rules.tiles.letters:
                raise IllegalMoveError("unknown_letter", letter=face)

        thinking = None if out is not None or now.ending(self.rules) else now.on_turn
        events = [turn.event for turn in self.turns]
        seconds = self.clock.seconds_used(events, count, thinking=thinking, now=end.time)
        settlement = settle(racks, out, seconds, self.rules)
        totals = tuple(map(sum, zip(now.totals, settlement.rack_points, settlement.time_points, strict=True)))
        standing = replace(now, totals=totals, open_play=None, finished=True)
        return Turn(event=end, before=now, standing=standing, settlement=settlement)


def _add(numbers: tuple[int, ...], player: int, amount: int) -> tuple[int, ...]:
    return (*numbers[:player], numbers[player] + amount, *numbers[player + 1 :])
