"""The front door for programs: one game, kept from photos. See docs/developers/python.md."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

import vision
from engine import BLANK, Game, Rules, Square, Tile, TilesightError, Turn, gcg
from engine.tiles import BLANK_SIGN
from tilesight.errors import TableError
from tilesight.exports import sheets
from tilesight.i18n import Translator
from tilesight.table import Seat, Shown, Table, splits
from tilesight.table.unattended import is_sure


@dataclass(frozen=True, kw_only=True)
class Move:
    """What a commit would store. `player`, `word` and `score` are those of its last turn."""

    player: str
    word: str
    """Empty for a pass, which is what an unchanged board means."""
    score: int
    sure: bool
    """Whether it needs no second look."""
    unsure: tuple[str, ...]
    """The squares that a person should check."""
    advice: tuple[str, ...]
    turns: tuple[Turn, ...]
    """All its turns: several after a forgotten photo."""
    totals: tuple[int, ...]
    """Everyone's points afterwards, with any earlier turn that the photo puts right."""
    problem: TilesightError | None
    """Why it cannot be committed as it is."""


class Scorer:
    """Keeps the score of one game. `rules` is the key of a tile set, such as "de", or an `engine.Rules`."""

    def __init__(self, players: Sequence[str], rules: str | Rules = "en") -> None:
        self._table = Table(Game(players, Rules.for_language(rules) if isinstance(rules, str) else rules))
        self._seat = Seat(self._table)

    @property
    def game(self) -> Game:
        """All that is committed."""
        return self._table.game

    @property
    def totals(self) -> tuple[int, ...]:
        return self.game.totals

    @property
    def record(self) -> str:
        """The game in GCG."""
        return gcg.dumps(self.game).data.decode()

    def propose(self, photo: str | os.PathLike[str] | bytes) -> Move:
        """What this photo shows. It takes the place of a move that was not committed."""
        loaded = vision.load_photo(photo)
        if waiting := self._seat.shown():
            self._seat.discard(waiting.draft)
        self._table.submit(loaded)
        return self._move(self._table.proposed())

    def correct(self, **squares: str | None) -> Move:
        """Change the proposed tiles, or lay some without a photo: `correct(H8="T", I8="e", J8=None)`.

        A small letter is a blank, and `None` takes the tile off.
        """
        laid = {Square.parse(name): _tile(letter) for name, letter in squares.items() if letter}
        if not self._seat.shown():
            self._seat.begin_by_hand()
        shown = self._waiting()
        tiles = shown.draft.tiles.without(map(Square.parse, squares)).with_tiles(laid)
        self._seat.revise(splits.corrected(shown.base, shown.draft, tiles))
        return self._move(self._waiting())

    def commit(self) -> None:
        """Store the move as it was last proposed or corrected, sure or not."""
        self._seat.commit(self._waiting())

    def undo(self) -> None:
        """Take back the last commit. Its move waits again, to be corrected or replaced."""
        self._table.undo()

    def _waiting(self) -> Shown:
        if shown := self._seat.shown():
            return shown
        raise TableError("no_open_photo")

    def _move(self, shown: Shown) -> Move:
        step = None if shown.problem else self._table.preview(shown.change)
        game, turns = (step.after, step.added) if step else (self.game, ())
        last = turns[-1] if turns else None
        return Move(
            player=game.players[last.player if last and last.player is not None else self.game.on_turn],
            word=str(last.words[0]) if last and last.words else "",
            score=last.score if last else 0,
            sure=step is not None and is_sure(shown),
            unsure=tuple(square.name for square in sorted(shown.unsure)),
            advice=tuple(map(str, shown.proposal.advice if shown.proposal else ())),
            turns=turns,
            totals=game.totals,
            problem=shown.problem,
        )

    def _repr_html_(self) -> str:
        """The sheet and the board, for a notebook. The style is nested, and so leaves the notebook alone."""
        style = f"<style>.tilesight {{ background: white; color: black; {sheets.PRINT_STYLE} }}</style>"
        return f'<div class="tilesight">{style}{sheets.game_html(self.game, Translator())}</div>'


def _tile(letter: str) -> Tile:
    return BLANK if letter == BLANK_SIGN else Tile(letter.upper(), blank=letter.islower())
