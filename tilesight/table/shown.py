"""The whole change that waits at a table: repairs to earlier turns, then the new ones."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice

import vision
from engine import BLANK, Board, Event, Exchange, Game, IllegalMoveError, Pass, Play, Square, Turn, Withdraw
from tilesight.table import splits
from tilesight.table.change import Change
from tilesight.table.desk import Desk
from tilesight.table.draft import Draft, Preview
from tilesight.table.positions import Position, TurnEnd
from tilesight.table.splits import Squares, Way

_MOST_POSITIONS = 4  # of those that stood, the longest, whose split is offered
_MOST_SIDE_BY_SIDE = 2  # plays


@dataclass(frozen=True, kw_only=True)
class Shown:
    """A move with all that there is to know of it. The page, the watcher and `score` take its `change`."""

    game: Game
    revision: int
    desk: Desk
    draft: Draft
    proposal: vision.Proposal | None = None
    """What the draft's photo shows."""
    device: str | None = None
    """Whose screen it is on; `None` if it is to commit itself."""
    newer_photo: bool = False
    """Whether a photo of another move waits behind it."""

    @staticmethod
    def proposed(game: Game, revision: int, desk: Desk, photo: str, proposal: vision.Proposal) -> Shown:
        """The photo's move as nobody has corrected it, split where a camera saw turns end."""
        empty = Draft.of((), photo, turns=len(game.turns))
        shown = Shown(game=game, revision=revision, desk=desk, draft=empty, proposal=proposal)
        if shown.ways:
            shown = replace(shown, draft=Draft.of(shown.ways[0], photo, turns=empty.turns))
        if shown.turn_ends:
            likeliest = splits.legal(shown.base, shown.draft, shown._ways_through(shown._stops))
            shown = replace(shown, draft=next(likeliest, shown.draft))
        return shown

    # Earlier turns

    @cached_property
    def declined(self) -> tuple[vision.Repair, ...]:
        """What the photo asks for in vain: the players said no, or the draft has those tiles as new ones."""
        laid = self.draft.tiles
        return tuple(
            repair
            for repair in (self.proposal.repairs if self.proposal else ())
            if self.desk.declines(self.game, repair)
            or any(tile and square in laid for square, tile in repair.tiles.items())
        )

    @cached_property
    def repairs(self) -> tuple[vision.Repair, ...]:
        asked = self.proposal.repairs if self.proposal else ()
        return tuple(repair for repair in asked if repair not in self.declined)

    @cached_property
    def base(self) -> Game:
        """The game that the draft is laid on."""
        return self._repaired(self.game) if self.repairs else self.game

    @property
    def corrects(self) -> bool:
        """Whether the repairs do more than give points their word."""
        return self.base.totals != self.game.totals or any(each.kind != "worded" for each in self.repairs)

    def _repaired(self, game: Game) -> Game:
        from vision.moves.repair import repaired

        return repaired(game, self.repairs)

    @cached_property
    def ways(self) -> tuple[tuple[Event, ...], ...]:
        """The photo's new turns, in each likely split, for as much as is repaired."""
        if (proposal := self.proposal) is None:
            return ()
        return proposal.laid_on(self.base) if self.declined else proposal.then

    # The change

    @cached_property
    def preview(self) -> Preview:
        return self.draft.preview(self.base)

    @cached_property
    def after(self) -> Game:
        """The game with the repairs and as much of the draft as is legal, without times."""
        return self.base.after(*self.preview.events)

    @property
    def unchanged(self) -> bool:
        return self.draft.empty and self.draft.proposed and not self.draft.touched and not self.repairs

    @property
    def cleared(self) -> bool:
        """Whether this is the first photo without the tiles that the players have just challenged off."""
        last = self.game.events[-1] if self.game.events else None
        return self.unchanged and isinstance(last, Withdraw) and last.photo is None

    @cached_property
    def left_lying(self) -> Turn | None:
        """The withdrawal since the last play, if only the photo says that its tiles are new ones."""
        game, tiles = self.game, self.draft.tiles
        last = next((t for t in reversed(game.turns) if isinstance(t.event, Play | Withdraw)), None)
        if last is None or not isinstance(last.event, Withdraw) or self.draft.touched or self.draft.undone:
            return None
        gone = last.before.board.without(last.board)
        others = sum(square not in tiles or tiles[square].face != tile.face for square, tile in gone.items())
        # One misread letter does not make them others.
        return last if gone and gone.keys() <= tiles.keys() and others <= len(gone) // 4 else None

    @property
    def problem(self) -> IllegalMoveError | None:
        """Why it cannot be committed."""
        return None if self.draft.empty and (self.repairs or self.unchanged) else self.preview.problem

    @cached_property
    def change(self) -> Change:
        """What the main button commits. Once play has begun, an unchanged board is a pass."""
        if self.unchanged and (self.game.board or self.game.withdrawn) and not self.cleared:
            return self.change_to(Pass)
        return self._change(self._timed(self.preview.events))

    def change_to(self, kind: type[Pass | Exchange]) -> Change:
        """What is committed if an empty draft stands for this."""
        return self._change((kind(self.base.on_turn),))

    def _change(self, events: tuple[Event, ...]) -> Change:
        # People tap without reading, so only a correction shows that somebody has looked.
        read = Draft.of(self.ways[0], "").tiles if self.ways else Board()
        faces = [{square: tile.face for square, tile in each.items()} for each in (read, self.draft.tiles)]
        named = {square for square, tile in self.draft.tiles.items() if tile.blank}
        return Change(
            edit=self._repaired if self.repairs else None,
            events=events,
            photo=self.draft.photo,
            confirmed=bool(self.draft.corrected - named) or faces[0] != faces[1],
        )

    @property
    def fingerprint(self) -> str:
        """Differs between different changes, but not between two photos of the same."""
        return self.draft.fingerprint + hashlib.sha256(repr(self.repairs).encode()).hexdigest()[:6]

    # What a watching camera saw

    @cached_property
    def _board(self) -> Board:
        return self.base.board.without(self.draft.gone(self.base))

    @cached_property
    def _positions(self) -> list[Position]:
        """Those on the way to the draft's tiles, and beyond them."""
        tiles, waiting = self.draft.tiles.keys(), self.desk.seen.waiting(self._board)
        alike = (each for each in waiting if each.tiles and each.withdraws == self.draft.withdraws)
        return [each for each in alike if each.tiles.keys() <= tiles or each.tiles.keys() >= tiles]

    @cached_property
    def turn_ends(self) -> list[TurnEnd]:
        """The likeliest, as far as the draft goes."""
        positions, tiles = self._positions, self.draft.tiles
        if not (positions and tiles):
            return []
        if len(positions[-1].tiles) < len(tiles):  # a later photo was taken by hand
            positions = [*positions, Position(photo="", tiles=tiles, since=positions[-1].since)]
        ends, laid = [], 0
        for end in self.desk.seen.turn_ends(positions, self._board, self.game.rules):
            if laid < len(tiles):
                ends.append(end)
            laid += len(end.position.tiles)
        return ends

    @property
    def may_be_merged(self) -> bool:
        """Whether it is open at which of the positions that stood a turn ended."""
        return any(end.in_doubt for end in self.turn_ends)

    @cached_property
    def _stops(self) -> frozenset[Squares]:
        photos = {end.position.photo for end in self.turn_ends}
        return frozenset(frozenset(each.tiles) for each in self._inner if each.photo in photos)

    @property
    def _inner(self) -> list[Position]:
        return [each for each in self._positions if len(each.tiles) < len(self.draft.tiles)]

    def _ways_through(self, stops: frozenset[Squares]) -> Iterator[Way]:
        known = [splits.way_of(events) for events in self.ways]
        return splits.ways_through(self.base, self.draft, sorted(stops, key=len), known)

    def _timed(self, events: tuple[Event, ...]) -> tuple[Event, ...]:
        """A move ended when the camera first saw it, however late it is committed."""
        since = {frozenset(each.tiles): each.since for each in self._positions}
        timed, laid, time = [], frozenset(self.draft.tiles), None
        for event in reversed(events):
            if isinstance(event, Play):
                time, laid = since.get(laid, time), laid.difference(event.tiles)
            timed.append(replace(event, time=time))
        return tuple(reversed(timed))

    # Questions

    @property
    def catches_up(self) -> bool:
        """Whether the plays are too many to choose among their splits, and are tapped one by one."""
        return len(self.draft.plays) > _MOST_SIDE_BY_SIDE and not self._inner

    @property
    def asks_for_order(self) -> bool:
        return self.catches_up and self.draft.ordered < len(self.draft.plays) - 1 and not self.problem

    @cached_property
    def splits(self) -> list[Draft]:
        """The legal ways to share out the tiles among several turns, if there is a choice."""
        if self.catches_up or (len(self.draft.plays) < 2 and not self._inner):
            return []
        longest = sorted(self._inner, key=lambda each: -each.stood)[:_MOST_POSITIONS]
        others = (islice(self._ways_through(self._stops ^ {frozenset(each.tiles)}), 1) for each in longest)
        ways = chain(self._ways_through(self._stops), *others, self._ways_through(frozenset()))
        return splits.choice(self.base, self.draft, ways)

    @property
    def asks_for_split(self) -> bool:
        """Whether the splits are a question, and not merely on offer for a word laid tile by tile."""
        return (len(self.draft.plays) > 1 or self.may_be_merged) and bool(self.splits)

    @property
    def new_blanks(self) -> list[Square]:
        """Those that only a photo has vouched for, and that may be any tile."""
        draft = self.draft
        unnamed = sorted(square for square, tile in draft.tiles.items() if tile == BLANK)
        return [square for square in unnamed if draft.proposed and square not in draft.corrected]

    @property
    def is_settled_play(self) -> bool:
        """Whether it lays tiles, and no question stands in the place of Commit."""
        asks = self.asks_for_order or self.new_blanks or self.left_lying or self.draft.withdraws
        other_tiles = self.proposal and self.proposal.tiles
        return bool(self.draft.tiles) and not (asks or other_tiles or self.problem)

    @property
    def players(self) -> dict[Square, int]:
        """Who laid each new tile."""
        plays = (event for event in self.preview.events if isinstance(event, Play))
        return {square: play.player for play in plays for square in play.tiles}

    @property
    def unsure(self) -> frozenset[Square]:
        return self.proposal.unsure - self.draft.corrected if self.proposal else frozenset()

    @property
    def needs_a_look(self) -> bool:
        """Whether the reader has a doubt that no other question covers, and that nobody has answered."""
        draft, doubted = self.draft, self.proposal is not None and self.proposal.status == "check"
        asked = self.unsure or self.asks_for_split or self.catches_up or self.repairs or draft.withdraws
        return doubted and not (asked or draft.empty or draft.touched or draft.undone)

    @property
    def corrected_elsewhere(self) -> Draft | None:
        """Another device's differing corrections to the same photo."""
        others = (each for each in self.desk.drafts if each.device not in (None, self.device) and each.photo)
        draft = self.draft
        return next(
            (d for d in others if d.photo == draft.photo and d.fingerprint != draft.fingerprint), None
        )

    @property
    def recorded_meanwhile(self) -> Turn | None:
        """The last turn, if it was recorded after the draft was begun."""
        overtaken = self.draft.device is not None and len(self.game.turns) > self.draft.turns
        return self.game.turns[-1] if overtaken else None
