"""From a GCG file to a game. Plays are scored from the board, never from the file."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from engine import tilefile
from engine.board import COLUMNS, Board, Square
from engine.clock import Clock
from engine.errors import IllegalMoveError, RecordError, RulesError, TileFileError
from engine.events import End, Event, Exchange, FailedChallenge, Join, Move, Pass, Play, Points, Withdraw
from engine.game import Game
from engine.gcg.syntax import DISTRIBUTIONS, Document, Line, parse, split_letters
from engine.rules import Rules
from engine.serial import DAMAGE, event_from_dict, event_to_dict
from engine.tiles import BLANK, BLANK_SIGN, Rack, Tile, TileSet, tile_set_keys

_LEXICONS = {
    ("NWL", "TWL", "CSW", "OTCWL", "OWL", "SOWPODS", "NSWL", "ECWL"): "en",
    ("RD", "DEUTSCH"): "de",
    ("OSPS",): "pl",
    ("FRA", "ODS"): "fr",
    ("FISE", "FILE"): "es",
    ("DSW",): "nl",
}
_LEXICONS_OF_OTHER_TILES = ("DISC", "NSF")


@dataclass(frozen=True)
class Disagreement:
    """A line whose recorded score is not what the board gives."""

    line: int
    recorded: int
    computed: int


@dataclass(frozen=True)
class Record:
    """A game read from a file, and the lines where the file scores otherwise."""

    game: Game
    disagreements: tuple[Disagreement, ...]


def loads(data: bytes, *, tiles: TileSet | None = None) -> Record:
    """Read a GCG file, or raise ``RecordError``.

    A file from Tilesight brings its own rules. For others, ``tiles`` overrides the set that the
    file names; if neither names one, it is the built-in set that explains the recorded scores.
    """
    document = parse(data)
    if "super" in (layout := document.pragmas.get("board-layout", "")).lower():
        raise RecordError("record_other_game", name=layout[:40])
    if document.extras is not None:
        return _replay(document, _own_start(document, document.extras))
    if tiles := tiles or _named_tiles(document):
        return _replay(document, _start(document, tiles))
    return _replay_with_likeliest_tiles(document)


def _named_tiles(document: Document) -> TileSet | None:
    if name := document.pragmas.get("tile-distribution", "").lower():
        for key, known in DISTRIBUTIONS.items():
            if name in (key, known):
                return TileSet.for_language(key)
        raise RecordError("record_other_game", name=name[:40])
    lexicon = document.pragmas.get("lexicon", "").upper()
    if lexicon.startswith(_LEXICONS_OF_OTHER_TILES):
        raise RecordError("record_other_game", name=lexicon[:40])
    keys = (key for starts, key in _LEXICONS.items() if lexicon.startswith(starts))
    return next(map(TileSet.for_language, keys), None)


def _replay_with_likeliest_tiles(document: Document) -> Record:
    outcomes: list[Record | RecordError] = []
    for key in tile_set_keys():
        try:
            record = _replay(document, _start(document, TileSet.for_language(key)))
        except RecordError as error:
            outcomes.append(error)
            continue
        if not record.disagreements:
            return record
        outcomes.append(record)
    english = outcomes[0]
    plays = sum(line.kind == "play" for line in document.lines)
    # A few scores agree by chance, so English gives way only to a far better fit.
    bar = (len(english.disagreements) if isinstance(english, Record) else plays) / 2
    if better := [o for o in outcomes if isinstance(o, Record) and len(o.disagreements) < bar]:
        return min(better, key=lambda record: len(record.disagreements))
    if isinstance(english, Record):
        return english
    # The set that got furthest into the file is the likeliest to name the real fault.
    errors = [outcome for outcome in outcomes if isinstance(outcome, RecordError)]
    raise max(errors, key=lambda error: error.values.get("line", 0)) if errors == outcomes else english


def _start(document: Document, tiles: TileSet) -> Game:
    nicks = list(document.players)
    first = next((nicks.index(line.nick) for line in document.lines if line.nick in nicks), 0)
    try:
        return Game(list(document.players.values()), Rules.for_tiles(tiles), first=first)
    except RulesError:
        raise RecordError("not_a_record") from None


def _own_start(document: Document, extras: Mapping[str, Any]) -> Game:
    try:
        named = extras["tiles"]
        tiles = TileSet.for_language(named) if isinstance(named, str) else tilefile.from_data(named)
        players = extras.get("players", list(document.players.values()))
        if len(players) != len(document.players):
            raise RecordError("not_a_record")
        return Game(
            players,
            replace(Rules.for_tiles(tiles), **extras.get("rules", {})),
            first=int(extras.get("first", 0)),
            clock=Clock.from_dict(extras.get("clock", {})),
            events=[event_from_dict(event) for event in extras.get("events", ())],
        )
    except (*DAMAGE, RulesError, TileFileError):
        raise RecordError("not_a_record") from None


def _replay(document: Document, game: Game) -> Record:
    nicks = list(document.players)
    disagreements = []
    recorded = [0] * len(nicks)
    for line in document.lines:
        if line.kind != "hidden" and line.nick not in nicks:
            raise RecordError("record_unknown_nick", line=line.number, nick=line.nick[:40])
        if line.kind in ("challenge", "time", "rack"):
            recorded[nicks.index(line.nick)] += line.points
        if line.extras.get("derived"):
            continue
        try:
            if line.kind == "hidden":
                game = game.after(event_from_dict(line.extras["event"]), strict=False)
                continue
            event = _with_extras(event_of(line, nicks.index(line.nick), game), line.extras)
            # Some programs leave out the turn lost to a challenge.
            missing = game.passes_until(event.player) if isinstance(event, Move) else ()
            game = game.after(*missing, event)
        except IllegalMoveError as error:
            raise RecordError("record_illegal_move", line=line.number, reason=error) from None
        except (*DAMAGE, RulesError):
            raise RecordError("record_bad_line", line=line.number, text="#note") from None
        blanks = sum(tile.blank for tile in game.board.values())
        if document.extras is None and blanks > game.rules.tiles.blanks:
            raise RecordError("record_too_many_blanks", line=line.number)
        score = game.turns[-1].score
        if line.points != score and (isinstance(event, Move) or (line.kind == "withdraw" and line.points)):
            disagreements.append(Disagreement(line.number, line.points, score))
    return Record(_as_recorded(_with_end(game), recorded), tuple(disagreements))


def event_of(line: Line, player: int, game: Game) -> Event:
    """The event that a line stands for in ``game``, without our remarks."""
    note, rack = "\n".join(line.notes), _rack(line.rack)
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
    events = [*(event for event in game.events if event not in counted), end]
    for rules in (game.rules, replace(game.rules, going_out="double")):
        ended = replace(game, rules=rules, events=events)
        if ended.totals == game.totals and not ended.turns[-1].misfit:
            return ended
    return game.after(End(((),) * players))


def _as_recorded(game: Game, recorded: list[int]) -> Game:
    """Honour a bonus or penalty that someone changed in a line that we had derived."""
    for player, points in enumerate(recorded):
        others = (turn for turn in game.turns if not isinstance(turn.event, Play | Withdraw | Join))
        if difference := points - sum(turn.points[player] for turn in others):
            game = game.after(Points(player, difference, "GCG"))
    return game
