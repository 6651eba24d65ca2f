"""From a game to a GCG file that Macondo and Quackle accept and that reads back whole."""

import re
import unicodedata
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from engine.board import COLUMNS
from engine.clock import Clock
from engine.events import Exchange, Join, Move, Pass, Play, Scored, Withdraw
from engine.game import Game
from engine.gcg.replay import event_of
from engine.gcg.side_points import SidePoints, carriers, side_points
from engine.gcg.syntax import DISTRIBUTIONS, from_catalan, join_letters, parse_event, remark, to_catalan
from engine.rules import Rules
from engine.serial import event_to_dict
from engine.standing import Turn
from engine.tiles import BLANK, Rack, TileSet, tile_set_keys

RACK_ELSEWHERE, SCORELESS_ELSEWHERE = 7, 6
_MADE_UP = "Racks that were not known are made up from the unplayed tiles."


def commonest(tiles: TileSet) -> str:
    """The letter that a record gives a blank without one."""
    return max(tiles.letters, key=tiles.count)


def _one_line(text: str) -> str:
    printable = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", text))
    return " ".join(printable.replace(">", "›").replace("{", "(").replace("}", ")").split())


class Writer:
    """Moves get lines of their own. Other events go into remarks, beside lines marked as derived."""

    has_penalties = True

    def __init__(self, game: Game) -> None:
        self.game, self.withdrawn, tiles = game, game.withdrawn, game.rules.tiles
        self.built_in = tiles.key in tile_set_keys() and tiles == TileSet.for_language(tiles.key)
        self.catalan = self.built_in and tiles.key == "ca"
        self.names = [_one_line(name) or "?" for name in game.players]
        self.nicks = [re.sub(r"\W+", "_", name).strip("_")[:40] for name in self.names]
        if not all(self.nicks) or len(set(self.nicks)) < len(self.nicks):
            self.nicks = [f"p{seat}" for seat in range(1, len(self.nicks) + 1)]
        self.totals = [0] * len(game.players)
        self.rows: list[str] = []
        self.opening_events: list[dict[str, Any]] = []
        self.made_up_racks = False

        self.carried: dict[int, list[SidePoints]] = {}
        self.going_out: SidePoints | None = None
        self.penalties: list[SidePoints] = []
        self.unwritten = [0] * len(game.players)
        self._place_side_points()

    def write(self) -> bytes:
        for index in range(len(self.game.turns)):
            self._write_turn(index)
        return self.finish().encode(errors="replace")

    def _side_points(self) -> Iterator[SidePoints]:
        return side_points(self.game)

    def _carriers(self, player: int) -> list[int]:
        return carriers(self.game, player)

    def _has_room(self, index: int) -> bool:
        """Whether one more pass or exchange may have a line."""
        return True

    def _place_side_points(self) -> None:
        """Quackle gives a bonus to the move before it, and counts one for each move and one for going out.

        Macondo allows no play behind a penalty. Both crash on points before the first move.
        """
        has_moves = any(isinstance(turn.event, Move) and not turn.misfit for turn in self.game.turns)
        moves = [self._carriers(player) for player in range(len(self.names))]
        for points in self._side_points():
            if has_moves and points.tiles and not self.going_out:
                self.going_out = points
            elif has_moves and points.points < 0 and self.has_penalties:
                self.penalties.append(points)
            elif own := moves[points.player]:
                last_or_first = own[max(0, bisect(own, points.index) - 1)]
                self.carried.setdefault(last_or_first, []).append(points)
            else:
                self.unwritten[points.player] += points.points

    def _write_turn(self, index: int) -> None:
        turn = self.game.turns[index]
        event = turn.event
        if turn.misfit:
            self._hidden(turn, "A turn that does not fit.")
        elif isinstance(event, Play):
            self._play(index, event)
        elif isinstance(event, Move) and not self._has_room(index):
            self._hidden(turn, "One scoreless turn too many.")
        elif isinstance(event, Scored):
            self._hidden(turn)
            self._derived(event.player, self._rack(turn, (), ()), "-", 0, "A play whose tiles are not known.")
        elif isinstance(event, Pass):
            self._event_line(index, event.player, self._rack(turn, event.rack, ()), "-")
        elif isinstance(event, Exchange):
            self._exchange(index, event)
        elif isinstance(event, Withdraw) and self._follows_its_play(index):
            self._event_line(index, event.player, self._play_rack(self.game.turns[index - 1]), "--")
        else:
            self._hidden(turn)
        carried = self.carried.get(index, [])
        if points := sum(each.points for each in carried):
            words = " ".join(dict.fromkeys(each.words for each in carried))
            self._derived(carried[0].player, self._rack(turn, (), ()), "(challenge)", points, words)
        # Quackle's game is over with the last tile, and a further turn would replace its end.
        for player in turn.skipped if turn.standing.went_out is None or self._goes_on(index) else ():
            if self._has_room(index):
                self._derived(player, self._rack(turn, (), ()), "-", 0, "Turn lost to a failed challenge.")
                self.rows.insert(-1, "#note #unsuccessful-challenge")

    def _goes_on(self, index: int) -> bool:
        return any(isinstance(event, Move) for event in self.game.events[index + 1 :])

    def finish(self) -> str:
        if out := self.going_out:
            self._derived(out.player, (), f"({self._letters(out.tiles)})", out.points, "")
        settlement, unseen = self.game.settlement, self.game.unseen
        for each in self.penalties:
            rack = self._rack_from(unseen, settlement.racks[each.player] if settlement else (), ())
            self._derived(each.player, rack, "(time)", each.points, each.words)
        return "\n".join([*self._header(), *self.rows, ""])

    def _header(self) -> Iterator[str]:
        game, tiles = self.game, self.game.rules.tiles
        box = Rules.for_tiles(tiles).to_dict()
        extras = {
            "tiles": tiles.key if self.built_in else tiles.to_dict(),
            "rules": {name: value for name, value in game.rules.to_dict().items() if value != box.get(name)},
            "players": self.names != list(game.players) and game.players,
            "first": game.first,
            "head_starts": game.head_starts,
            "listed_from": game.first,
            "unwritten": any(self.unwritten) and self.unwritten,
            "clock": game.clock != Clock() and game.clock.to_dict(),
            "events": self.opening_events,
        }
        yield "#character-encoding UTF-8"
        yield "#description " + remark("", {name: value for name, value in extras.items() if value})
        if tiles.language in DISTRIBUTIONS:
            yield f"#tile-distribution {DISTRIBUTIONS[tiles.language]}"
        long_tiles = [a for a in tiles.blank_letters if len(a) > 1 and not self.catalan]
        yield from (f"#tile [{a}] [{a.lower()}]" for a in long_tiles)
        # Quackle lets the first of these begin, whatever the nicknames say.
        for number in range(len(self.names)):
            seat = (game.first + number) % len(self.names)
            yield f"#player{number + 1} {self.nicks[seat]} {self.names[seat]}"

    def _play(self, index: int, play: Play) -> None:
        turn = self.game.turns[index]
        word = turn.words[0]
        row, column = word.squares[0].row + 1, COLUMNS[word.squares[0].col]
        filler = commonest(self.game.rules.tiles).lower()
        signs = (
            "." if square not in play.tiles else filler if tile == BLANK else str(tile)
            for square, tile in zip(word.squares, word.tiles, strict=True)
        )
        place = f"{row}{column}" if word.across else f"{column}{row}"
        rack = self._play_rack(turn)
        self._event_line(index, play.player, rack, f"{place} {self._letters(signs)}")
        # Other programs take back only the line before, so a late withdrawal is shown early.
        if index in self.withdrawn:
            at = next(
                at
                for at, later in enumerate(self.game.turns)
                if later.concerns == index and isinstance(later.event, Withdraw)
            )
            if not self._follows_its_play(at):
                self._derived(play.player, rack, "--", -turn.score, "Taken back later.")

    def _follows_its_play(self, index: int) -> bool:
        turn, previous = self.game.turns[index], self.game.turns[index - 1]
        return turn.concerns == index - 1 and not (turn.misfit or previous.misfit or previous.skipped)

    def _exchange(self, index: int, exchange: Exchange) -> None:
        turn = self.game.turns[index]
        unseen = self.game.until(index).unseen
        tiles = exchange.tiles
        if not tiles or not _holds(unseen, tiles):
            count = max(exchange.count, len(tiles), 1)
            usable = len(exchange.rack) >= count and _holds(unseen, exchange.rack)
            tiles = (exchange.rack if usable else unseen)[:count]
        rack = self._rack(turn, exchange.rack, tiles)
        self._event_line(index, exchange.player, rack, f"-{self._letters(tiles)}")

    def _play_rack(self, turn: Turn) -> Rack:
        assert isinstance(turn.event, Play)
        return self._rack(turn, turn.event.rack, tuple(tile.face for tile in turn.event.tiles.values()))

    def _rack(self, turn: Turn, known: Rack, needed: Rack) -> Rack:
        board = turn.before.board if needed else turn.board
        return self._rack_from(board.unseen(self.game.rules.tiles), known, needed)

    def _rack_from(self, unseen: Rack, known: Rack, needed: Rack) -> Rack:
        """The known rack if it is possible, else the least that every program accepts."""
        if 0 < len(known) <= self.game.rules.rack and _holds(unseen, known) and _holds(known, needed):
            return known
        return needed or unseen[:1]

    def _letters(self, letters: Iterable[str]) -> str:
        return to_catalan(letters) if self.catalan else join_letters(letters)

    def _line(self, player: int, rack: Rack, what: str, points: int) -> str:
        self.totals[player] += points
        score = f"{'-' if points < 0 or what in ('--', '(time)') else '+'}{abs(points)}"
        self.rows.append(f">{self.nicks[player]}: {self._letters(rack)} {what} {score} {self.totals[player]}")
        return self.rows[-1]

    def _derived(self, player: int, rack: Rack, what: str, points: int, words: str) -> None:
        self._line(player, rack, what, points)
        self.rows.append("#note " + remark(_one_line(words), {"derived": True}))

    def _hidden(self, turn: Turn, words: str = "") -> None:
        event = turn.event
        if isinstance(event, Play | Join):
            self.totals = [total + points for total, points in zip(self.totals, turn.points, strict=True)]
        if self.rows:
            self.rows.append("#note " + remark(words, {"event": event_to_dict(event)}))
        else:
            self.opening_events.append(event_to_dict(event))

    def _event_line(self, index: int, player: int, rack: Rack, what: str) -> None:
        """The event's line and notes, and a remark with whatever reading them back would miss."""
        event = self.game.events[index]
        line = parse_event(self._line(player, rack, what, self.game.turns[index].score), 0)
        line = from_catalan(line) if self.catalan else line
        notes = [text for text in map(_one_line, event.note.split("\n")) if text]
        self.rows += [f"#note {text}" for text in notes]
        read = event_to_dict(event_of(replace(line, notes=notes), player, self.game.until(index)))
        true = event_to_dict(event)
        extras: dict[str, Any] = {}
        if isinstance(event, Play):
            true["tiles"] = read["tiles"]
            extras["unnamed"] = [square.name for square, tile in event.tiles.items() if tile == BLANK]
        extras["set"] = {name: true.get(name) for name in read | true if true.get(name) != read.get(name)}
        words = ["The blank's letter is not known."] if extras.get("unnamed") else []
        if "rack" in extras["set"] and not self.made_up_racks:
            self.made_up_racks = True
            words.append(_MADE_UP)
        if extras := {name: value for name, value in extras.items() if value}:
            self.rows.append("#note " + remark(" ".join(words), extras))


class QuackleWriter(Writer):
    """Quackle skips `(time)` lines, so points are taken away as negative bonuses."""

    has_penalties = False


def _holds(pool: Rack, tiles: Rack) -> bool:
    return Counter(tiles) <= Counter(pool)
