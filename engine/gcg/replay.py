"""From a parsed record to a game. Plays are scored from the board, never from the file."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from engine import tilefile
from engine.board import COLUMNS, Board, Square
from engine.clock import Clock
from engine.errors import IllegalMoveError, RecordError, RulesError, TileFileError
from engine.events import End, Event, Exchange, FailedChallenge, Join, Move, Pass, Play, Points, Withdraw
from engine.game import Game
from engine.gcg.syntax import LONGEST_NAME, Document, Line, split_letters
from engine.rules import Rules
from engine.serial import DAMAGE, event_from_dict, event_to_dict
from engine.tiles import BLANK, BLANK_SIGN, Rack, Tile, TileSet

_MOST_TYPED, _MOST_OF_OURS = 9999, 999_999_999  # points; own tile values and overtime can pass the first
_UNKNOWN_RACKS = ("_", "UNKNOWN")  # as Quackle writes them


@dataclass(frozen=True)
class Disagreement:
    """A line whose recorded score is not what the board gives."""

    line: int
    recorded: int
    computed: int


def replay(document: Document, tiles: TileSet) -> tuple[Game, tuple[Disagreement, ...]]:
    """The whole game, and the lines where the file scores otherwise."""
    game, disagreements = start(document, tiles), []
    for after, disagreement in steps(document, game):
        game = after
        disagreements += [disagreement] if disagreement else []
    game = _as_recorded(_with_end(game), document)
    most = _MOST_TYPED if document.extras is None else _MOST_OF_OURS
    if max(map(abs, (*game.totals, *(points for turn in game.turns for points in turn.points)))) > most:
        raise RecordError("record_too_many_points", most=most)
    return game, tuple(disagreements)


def own_tiles(extras: Mapping[str, Any]) -> TileSet:
    """The set that a file of ours brings."""
    try:
        named = extras["tiles"]
        return TileSet.for_language(named) if isinstance(named, str) else tilefile.from_data(named)
    except (*DAMAGE, RulesError, TileFileError):
        raise RecordError("not_a_record") from None


def start(document: Document, tiles: TileSet) -> Game:
    """The game before the first line. Other programs' records are of competitions, where level is a draw."""
    first = document.lines[0].seat if document.lines else 0
    extras = document.extras or {"first": first, "rules": {"level_is_draw": True}}
    try:
        game = Game(
            [name[:LONGEST_NAME] for name in extras.get("players", document.names)],
            _rules(tiles, extras.get("rules", {})),
            first=int(extras.get("first", 0)),
            clock=Clock.from_dict(extras.get("clock", {})),
            head_starts=tuple(map(int, extras.get("head_starts", ()))),
            events=[event_from_dict(event) for event in extras.get("events", ())],
        )
    except (*DAMAGE, RulesError):
        raise RecordError("not_a_record") from None
    if len(game.players) != len(document.names):
        raise RecordError("not_a_record")
    return game


def _rules(tiles: TileSet, options: Mapping[str, Any]) -> Rules:
    box = Rules.for_tiles(tiles)
    if any(
        isinstance(getattr(box, name), bool) and value not in (True, False) for name, value in options.items()
    ):
        raise RecordError("not_a_record")
    return replace(box, **options)


def steps(document: Document, game: Game) -> Iterator[tuple[Game, Disagreement | None]]:
    """The game after each line, and whether the line scores otherwise."""
    for line in document.lines:
        if line.extras.get("derived"):
            continue
        try:
            game = _after(line, game)
        except IllegalMoveError as error:
            raise RecordError("record_illegal_move", line=line.number, reason=error) from None
        except (*DAMAGE, RulesError):
            raise RecordError("record_bad_line", line=line.number, text="#note") from None
        foreign_play = document.extras is None and line.kind == "play"
        if foreign_play and sum(tile.blank for tile in game.board.values()) > game.rules.tiles.blanks:
            raise RecordError("record_too_many_blanks", line=line.number)
        score = game.turns[-1].score
        scored = line.is_move or (line.kind == "withdraw" and line.points)
        yield game, Disagreement(line.number, line.points, score) if scored and line.points != score else None


def _after(line: Line, game: Game) -> Game:
    if line.kind == "hidden":
        return game.after(event_from_dict(line.extras["event"]), strict=False)
    event = _with_extras(event_of(line, line.seat, game), line.extras)
    # Some programs leave out the turn lost to a challenge.
    return game.after(*(game.passes_until(event.player) if isinstance(event, Move) else ()), event)


def event_of(line: Line, player: int, game: Game) -> Event:
    """The event that a line stands for in ``game``, without our remarks."""
    note, rack = "\n".join(line.notes), () if line.rack in _UNKNOWN_RACKS else _rack(line.rack)
    match line.kind:
        case "play":
            return Play(player, _new_tiles(line, game.board), rack=rack, note=note)
        case "pass":
            return Pass(player, rack=rack, note=note)
        case "exchange":
            tiles = () if line.what.isdigit() else _rack(line.what)
            return Exchange(player, count=len(tiles) or int(line.what), tiles=tiles, rack=rack, note=note)
        case "withdraw":
            return Withdraw(player, note=note)
        case "challenge" if game.open_play and game.open_play.player == player:
            return FailedChallenge((player + 1) % len(game.players), bonus=line.points, note=note)
        case "challenge":
            return Points(player, line.points, "(challenge)", note=note)
        case "time":
            return Points(player, line.points, cause="time", note=note)
    return Points(player, line.points, cause="rack", tiles=_rack(line.what), note=note)


def _rack(text: str) -> Rack:
    return tuple(letter.upper() for letter in split_letters(text))


def _new_tiles(line: Line, board: Board) -> dict[Square, Tile]:
    place = line.place.upper()
    across = place[0].isdigit()
    row, column = (place[:-1], place[-1]) if across else (place[1:], place[0])
    start = Square(int(row) - 1, COLUMNS.find(column))
    tiles = {}
    for step, sign in enumerate(split_letters(line.what)):
        square = Square(start.row + step * (not across), start.col + step * across)
        if not (start.on_board and square.on_board):
            raise RecordError("record_off_board", line=line.number)
        if square not in board and sign != ".":
            tiles[square] = BLANK if sign == BLANK_SIGN else Tile(sign.upper(), blank=sign.islower())
        elif square not in board or not _stands_for(sign, board[square]):
            raise RecordError("record_wrong_letter", line=line.number, square=square.name)
    return tiles


def _stands_for(sign: str, tile: Tile) -> bool:
    return sign.upper() in (".", tile.letter, tile.face) or tile == BLANK


def _with_extras(event: Event, extras: Mapping[str, Any]) -> Event:
    if not extras:
        return event
    data = event_to_dict(event) | extras.get("set", {})
    for name in extras.get("unnamed", ()):
        if data["tiles"].get(name, "").startswith(BLANK_SIGN):
            data["tiles"][name] = BLANK_SIGN
    return event_from_dict({name: value for name, value in data.items() if value is not None})


def _with_end(game: Game) -> Game:
    """Turn the recorded rack points into an ``End``, under the going-out rule that explains them."""
    counted = [event for event in game.events if isinstance(event, Points) and event.cause == "rack"]
    counted = [event for event in counted if 0 <= event.player < len(game.players)]
    if not counted or any(isinstance(event, End) for event in game.events):
        return game
    players = len(game.players)
    racks: list[Rack] = [()] * players
    out = None
    for event in counted:
        if event.points > 0 or (event.points == 0 and event.player == game.went_out):
            out = event.player
            if players == 2:
                racks[1 - out] = event.tiles
        else:
            racks[event.player] = event.tiles
    end = End(tuple(racks), out=out, note="\n".join(event.note for event in counted if event.note))
    events = [*(event for event in game.events if getattr(event, "cause", "") != "rack"), end]
    for rules in (game.rules, replace(game.rules, going_out="double")):
        ended = replace(game, rules=rules, events=events)
        if ended.totals == game.totals and not ended.turns[-1].misfit:
            return ended
    return game.after(End(((),) * players))


def _as_recorded(game: Game, document: Document) -> Game:
    """Honour a bonus or penalty that someone changed in a line that we had derived."""
    recorded = list(document.unwritten or [0] * len(game.players))
    for line in document.lines:
        if line.kind in ("challenge", "time", "rack"):
            recorded[line.seat] += line.points
    others = [turn.points for turn in game.turns if not isinstance(turn.event, Play | Withdraw | Join)]
    for player, points in enumerate(recorded):
        if difference := points - sum(counted[player] for counted in others):
            game = game.after(Points(player, difference, "GCG"))
    return game
