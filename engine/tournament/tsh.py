"""TSH's player file, a line a player: `NAME RATING OPPONENT…; SCORE…; p12 FIRST…; off SPREAD`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from engine.errors import TilesightError
from engine.text import decode
from engine.tournament.rounds import Bye, Meeting, Player, Round, Tournament, TournamentError

MAX_BYTES = 1_000_000
MAX_PLAYERS = 500
MAX_ROUNDS = 200

_NUMBER = re.compile(r"[-+]?[0-9]+")
_LONGEST_NUMBER = 6
_LIKE_A_NUMBER = re.compile(r"(?<!\S)[-+−]?\d\S*")
_BYE, _BEGAN, _FOLLOWED, _UNDECIDED = 0, 1, 2, 3  # in `p12`


class EventFileError(TilesightError):
    """The file was not read."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "event_too_large": "This file is too large for an event: the limits are 1 MB, {players} players "
        "and {rounds} rounds. Choose one division's .t file.",
        "event_empty": "This file has no players. Choose a division's .t file from TSH.",
        "event_no_player": "Line {line} does not begin with a name and a rating. "
        "Write it as “Name 0 opponents; scores”, or choose a .t file from TSH.",
        "event_not_a_number": "Line {line} has “{text}” where a whole number of up to six digits belongs. "
        "Correct it.",
        "event_extra_score": "Line {line} has {scores} scores for {opponents} opponents. "
        "Add the missing opponent, or remove a score.",
        "event_no_opponent": "Line {line} names opponent {opponent} in round {round}, who is none of the "
        "other players. Correct the number, or add the missing line.",
        "event_not_mutual": "Line {line} has an opponent in round {round} whose line, {other}, "
        "does not name them in return. Correct one of the two.",
        "event_half_result": "Line {line} lacks the score of round {round}, which the opponent has on "
        "line {other}. Add it.",
        "event_both_began": "Line {line} and line {other} disagree on who began in round {round}. "
        "Correct p12 in one of them.",
    }


@dataclass(frozen=True)
class Written:
    text: str
    renamed: dict[str, str]
    """The names that the format cannot hold, and what stands for each."""


class _Line(NamedTuple):
    number: int
    player: Player
    opponents: dict[int, int]
    """By round from 0, as are the next two."""
    scores: dict[int, int]
    turns: dict[int, int]


def loads(data: bytes) -> Tournament:
    """Read a file, or raise `EventFileError`. Empty lines, and those that begin with #, are no players."""
    too_large = EventFileError("event_too_large", players=MAX_PLAYERS, rounds=MAX_ROUNDS)
    if len(data) > MAX_BYTES:
        raise too_large
    texts = enumerate(map(str.strip, decode(data, fallback="cp1252").split("\n")), 1)
    lines = [_line(number, text) for number, text in texts if text and not text.startswith("#")]
    if not lines:
        raise EventFileError("event_empty")
    count = max(len(line.opponents) for line in lines)
    if len(lines) > MAX_PLAYERS or count > MAX_ROUNDS:
        raise too_large
    return Tournament(tuple(line.player for line in lines), tuple(_round(lines, n) for n in range(count)))


def _line(number: int, text: str) -> _Line:
    def numbers(words: Sequence[str]) -> list[int]:
        for word in words:
            if not _NUMBER.fullmatch(word) or len(word.lstrip("+-")) > _LONGEST_NUMBER:
                raise EventFileError("event_not_a_number", line=number, text=word[:20])
        return list(map(int, words))

    head, _, rest = text.partition(";")
    words = head.split()
    rated = next((index for index, word in enumerate(words) if _NUMBER.fullmatch(word)), 0)
    if not rated:
        raise EventFileError("event_no_player", line=number)
    rating, *opponents = numbers(words[rated:])
    first, *fields = (field.split() for field in rest.replace("\N{MINUS SIGN}", "-").split(";"))
    if len(scores := numbers(first)) > len(opponents):
        raise EventFileError("event_extra_score", line=number, scores=len(scores), opponents=len(opponents))
    turns, off, others = [], None, []
    for name, *values in filter(None, fields):
        if name.lower() == "p12":
            turns = numbers(values)
        elif name.lower() == "off":
            off = next(iter(numbers(values)), 0)
        else:
            others.append(" ".join([name, *values]))
    player = Player(" ".join(words[:rated]), rating, off, tuple(others))
    return _Line(number, player, dict(enumerate(opponents)), dict(enumerate(scores)), dict(enumerate(turns)))


def _round(lines: Sequence[_Line], index: int) -> Round:
    meetings, byes = [], []
    for player, line in enumerate(lines):
        opponent, score = line.opponents.get(index), line.scores.get(index)
        if opponent == 0:
            absent = score is not None and score <= 0
            byes.append(Bye(player, score, absent, line.turns.get(index, _BYE)))
        elif opponent is not None:
            if not 0 < opponent <= len(lines) or opponent == player + 1:
                raise EventFileError(
                    "event_no_opponent", line=line.number, round=index + 1, opponent=opponent
                )
            meeting = _meeting(lines, index, player, opponent - 1)
            if player < opponent:
                meetings.append(meeting)
    return Round(tuple(meetings), tuple(byes))


def _meeting(lines: Sequence[_Line], index: int, player: int, opponent: int) -> Meeting:
    own, other = lines[player], lines[opponent]
    where = {"line": own.number, "other": other.number, "round": index + 1}
    if other.opponents.get(index) != player + 1:
        raise EventFileError("event_not_mutual", **where)
    if index in other.scores and index not in own.scores:
        raise EventFileError("event_half_result", **where)
    turns = own.turns.get(index), other.turns.get(index)
    if turns in ((_BEGAN, _BEGAN), (_FOLLOWED, _FOLLOWED)):
        raise EventFileError("event_both_began", **where)
    first, second = (opponent, player) if turns[0] == _FOLLOWED or turns[1] == _BEGAN else (player, opponent)
    totals = (lines[first].scores[index], lines[second].scores[index]) if index in other.scores else None
    return Meeting(first, second, totals, order_known=_BEGAN in turns or _FOLLOWED in turns)


def dumps(tournament: Tournament) -> Written:
    """The file's text. A result that is missing before a later one raises `TournamentError`."""
    names = _held_names([player.name for player in tournament.players])
    rounds = [dict(_entries(round_)) for round_ in tournament.rounds]
    lines = []
    for number, (player, name) in enumerate(zip(tournament.players, names, strict=True)):
        last = max((count for count, entries in enumerate(rounds, 1) if number in entries), default=0)
        own = [entries.get(number, (0, 0, _BYE)) for entries in rounds[:last]]
        opponents, scores, turns = ([entry[part] for entry in own] for part in range(3))
        while scores and scores[-1] is None:
            scores.pop()
        if None in scores:
            raise TournamentError("result_missing", name=player.name, round=scores.index(None) + 1)
        fields: list[Sequence[object]] = [[name, player.rating, *opponents], scores]
        fields += [["p12", *turns]] * (_BEGAN in turns or _FOLLOWED in turns)
        fields += [["off", player.off]] * (player.off is not None)
        lines.append("; ".join([*(" ".join(map(str, field)) for field in fields), *player.other_fields]))
    renamed = {p.name: name for p, name in zip(tournament.players, names, strict=True) if p.name != name}
    return Written("".join(f"{line.rstrip()}\n" for line in lines), renamed)


def _entries(round_: Round) -> Iterator[tuple[int, tuple[int, int | None, int]]]:
    """For each player of a round: their opponent's line, their score and their turn."""
    for meeting in round_.meetings:
        totals = meeting.totals or (None, None)
        turns = (_BEGAN, _FOLLOWED) if meeting.order_known else (_UNDECIDED, _UNDECIDED)
        yield meeting.first, (meeting.second + 1, totals[0], turns[0])
        yield meeting.second, (meeting.first + 1, totals[1], turns[1])
    for bye in round_.byes:
        yield bye.player, (0, bye.spread, bye.turn)


def _held_names(names: Sequence[str]) -> list[str]:
    """Each as it will be read again, and no changed one like another."""
    held: list[str] = []
    for name in names:
        plain = decode(name.replace("\0", " ").encode(errors="replace")).replace(";", ",")
        plain = _LIKE_A_NUMBER.sub(r"(\g<0>)", " ".join(plain.split()).lstrip("# ")) or "?"
        while plain != name and (plain in names or plain in held):
            plain += "'"
        held.append(plain)
    return held
