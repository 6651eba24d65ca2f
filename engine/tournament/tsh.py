"""TSH's player file, a line a player: `NAME RATING OPPONENT…; SCORE…; p12 FIRST…; off SPREAD`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import ClassVar, NamedTuple

from engine.errors import TilesightError
from engine.text import code_page, decode, doubtful, encoding_of, tidy
from engine.tiles import TileSet
from engine.tournament.rounds import Bye, Meeting, Player, Round, Tournament

MAX_BYTES = 1_000_000
MAX_PLAYERS = 500
MAX_ROUNDS = 200

_MISSING = "00"
_NUMBER = re.compile(r"[-+]?[0-9]{1,6}")
_RATING = re.compile(r"[-+]?[0-9]+(?:[.+][0-9]+)*")
_FIGURES = {"penalty": _NUMBER, "initrec": re.compile(r"[-+]?[0-9]{1,6}(?:\.[05]0?)?")}
_COUNT_NOTHING = frozenset(
    "board class lifeg newr password rcrank rmood rprov rrank rtime seat team time xtid".split()  # noqa: SIM905
)
_LIKE_A_NUMBER = re.compile(r"(?<!\S)[-+−]?\d\S*")
_LIKE_A_NUMBERING = range(1, 100)  # and not like a rating
_BYE, _BEGAN, _FOLLOWED, _UNDECIDED = 0, 1, 2, 3  # in `p12`


class EventFileError(TilesightError):
    """The file was not read."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "event_too_large": "This file is too large for an event: the limits are 1 MB, {players} players "
        "and {rounds} rounds. Choose one division's .t file.",
        "event_empty": "This file has no players. Choose a division's .t file from TSH.",
        "event_no_player": "Line {line} does not begin with a name and a rating. "
        "Write it as “Name 0 opponents; scores”, or choose a .t file from TSH.",
        "event_numbered": "Line {line} and line {other} both have the name “{name}”, as the first number "
        "ends a name and is taken for the rating. Tell them apart by letters.",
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
    }


class EventWarning(TilesightError):
    """What is uncertain in a file that was read or written. Never raised."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "event_both_began": "Line {line} and line {other} disagree on who began in round {round}, "
        "so that counts for neither.",
        "event_unknown_fields": "These fields are kept but not counted: {fields}. "
        "If one changes the standings, TSH's will differ.",
        "event_encoding": "The file does not tell its encoding, and was read as {encoding}. "
        "If “{name}” is spelled wrongly, save the file as UTF-8 and load it again.",
        "event_renamed": "TSH’s file cannot hold the name “{name}”, and has “{new}” instead.",
        "event_utf8": "The file is in UTF-8, because of “{name}”. "
        "Add the line config tfile_encoding = 'utf8' to config.tsh.",
    }


@dataclass(frozen=True)
class Read:
    tournament: Tournament
    warnings: tuple[EventWarning, ...]


@dataclass(frozen=True)
class Written:
    data: bytes
    warnings: tuple[EventWarning, ...]


class _Line(NamedTuple):
    number: int
    player: Player
    rounds: int
    opponents: dict[int, int]
    """By round from 0, as are the next two."""
    scores: dict[int, int]
    turns: dict[int, int]


def loads(data: bytes, tiles: TileSet | None = None) -> Read:
    """Read a file, or raise `EventFileError`. `tiles` tell the language of one that is not Unicode."""
    too_large = EventFileError("event_too_large", players=MAX_PLAYERS, rounds=MAX_ROUNDS)
    if len(data) > MAX_BYTES:
        raise too_large
    encoding = encoding_of(data, code_page(tiles.language if tiles else ""))
    texts = enumerate(map(str.strip, decode(data, encoding).split("\n")), 1)
    lines = [_line(number, text) for number, text in texts if text and not text.startswith("#")]
    if not lines:
        raise EventFileError("event_empty")
    count = max(line.rounds for line in lines)
    if len(lines) > MAX_PLAYERS or count > MAX_ROUNDS:
        raise too_large
    _check_names(lines)
    players = tuple(line.player for line in lines)
    tournament = Tournament(players, tuple(_round(lines, index) for index in range(count)))
    names = doubtful((player.name for player in players), encoding, tiles.blank_letters if tiles else ())
    warnings = [EventWarning("event_encoding", encoding=encoding, name=name[:40]) for name in names[:1]]
    return Read(tournament, (*warnings, *_warnings(lines, tournament)))


def _line(number: int, text: str) -> _Line:
    def checked(words: Sequence[str], pattern: re.Pattern[str]) -> Sequence[str]:
        for word in words:
            if not pattern.fullmatch(word):
                raise EventFileError("event_not_a_number", line=number, text=word[:20])
        return words

    def by_round(words: Sequence[str]) -> dict[int, int]:
        return {index: int(word) for index, word in enumerate(checked(words, _NUMBER)) if word != _MISSING}

    head, _, rest = text.partition(";")
    words = head.split()
    rated = next((index for index, word in enumerate(words) if _RATING.fullmatch(word)), 0)
    if not rated:
        raise EventFileError("event_no_player", line=number)
    rating, *opponents = words[rated:]
    checked([re.split(r"\b[.+]", rating)[0]], _NUMBER)
    fields = re.split(r"(?<!\\);", rest.replace("\N{MINUS SIGN}", "-"))
    scores, *extras = (field.split() for field in fields)
    met, scored = by_round(opponents), by_round(scores)
    if not scored.keys() <= met.keys():
        raise EventFileError("event_extra_score", line=number, scores=len(scored), opponents=len(met))
    turns, off, others = {}, None, []
    for name, *values in filter(None, extras):
        if name.lower() == "p12":
            turns = by_round(values)
        elif name.lower() == "off":
            off = by_round(values).get(0, 0)
        elif not name.startswith("#"):
            figures = _FIGURES.get(name.lower())
            others.append(" ".join([name, *(checked(values, figures) if figures else values)]))
    player = Player(" ".join(words[:rated]), rating[:20], off, tuple(others))
    return _Line(number, player, max(met, default=-1) + 1, met, scored, turns)


def _check_names(lines: Sequence[_Line]) -> None:
    """“Anna 1 0” and “Anna 2 0” read as two Annas with a bye each."""
    for one, other in combinations(lines, 2):
        name = one.player.name
        if name == other.player.name and any(e.player.strength in _LIKE_A_NUMBERING for e in (one, other)):
            raise EventFileError("event_numbered", line=one.number, other=other.number, name=name[:40])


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
    known = turns[0] != turns[1] and (_BEGAN in turns or _FOLLOWED in turns)
    turned = known and (turns[0] == _FOLLOWED or turns[1] == _BEGAN)
    first, second = (opponent, player) if turned else (player, opponent)
    totals = (lines[first].scores[index], lines[second].scores[index]) if index in other.scores else None
    return Meeting(first, second, totals, order_known=known)


def _warnings(lines: Sequence[_Line], tournament: Tournament) -> Iterator[EventWarning]:
    fields = {field.partition(" ")[0].lower() for line in lines for field in line.player.other_fields}
    if unknown := sorted(fields - _COUNT_NOTHING - _FIGURES.keys()):
        yield EventWarning("event_unknown_fields", fields=", ".join(unknown)[:200])
    for index, round_ in enumerate(tournament.rounds):
        for meeting in round_.meetings:
            one, other = lines[meeting.first], lines[meeting.second]
            if not meeting.order_known and one.turns.get(index) in (_BEGAN, _FOLLOWED):
                yield EventWarning("event_both_began", line=one.number, other=other.number, round=index + 1)


def dumps(tournament: Tournament) -> Written:
    """In Latin-1, which TSH expects, unless a name is beyond it."""
    names = _held_names([player.name for player in tournament.players])
    rounds = [dict(_entries(round_)) for round_ in tournament.rounds]
    lines = []
    for number, (player, name) in enumerate(zip(tournament.players, names, strict=True)):
        last = max((count for count, entries in enumerate(rounds, 1) if number in entries), default=0)
        own = [entries.get(number, (None, None, _BYE)) for entries in rounds[:last]]
        opponents, scores, turns = ([entry[part] for entry in own] for part in range(3))
        while scores and scores[-1] is None:
            scores.pop()
        fields: list[Sequence[object]] = [[name, player.rating, *opponents], scores]
        fields += [["p12", *turns]] * (_BEGAN in turns or _FOLLOWED in turns)
        fields += [["off", player.off]] * (player.off is not None)
        texts = (" ".join(_MISSING if value is None else str(value) for value in field) for field in fields)
        lines.append("; ".join([*texts, *player.other_fields]).rstrip() + "\n")
    changed = ((p.name, new) for p, new in zip(tournament.players, names, strict=True) if p.name != new)
    warnings = [EventWarning("event_renamed", name=name, new=new) for name, new in changed]
    beyond = [name for name, line in zip(names, lines, strict=True) if re.search("[^\0-\x7f\xa0-\xff]", line)]
    warnings += [EventWarning("event_utf8", name=name) for name in beyond[:1]]
    return Written("".join(lines).encode("utf-8" if beyond else "latin-1"), tuple(warnings))


def _entries(round_: Round) -> Iterator[tuple[int, tuple[int, int | None, int]]]:
    """For each player of a round: their opponent's line, their score and their turn."""
    for meeting in round_.meetings:
        totals = meeting.totals or (None, None)
        turns = (_BEGAN, _FOLLOWED) if meeting.order_known else (_UNDECIDED, _UNDECIDED)
        yield meeting.first, (meeting.second + 1, totals[0], turns[0])
        yield meeting.second, (meeting.first + 1, totals[1], turns[1])
    for bye in round_.byes:
        if bye.spread is not None or not bye.absent:
            yield bye.player, (0, bye.spread, bye.turn)


def _held_names(names: Sequence[str]) -> list[str]:
    """Each as TSH will read it again, and no changed one like another."""
    held: list[str] = []
    for name in names:
        plain = tidy(name.encode(errors="replace").decode()).translate(str.maketrans("\0#;’", "  ,'"))
        plain = _LIKE_A_NUMBER.sub(r"(\g<0>)", " ".join(plain.split())).ljust(2, ".")
        while plain != name and (plain in names or plain in held):
            plain += "'"
        held.append(plain)
    return held
