"""Many plays on one photo, which the players put in order one by one."""

from dataclasses import dataclass, replace

from engine import Board, Game, Square, Turn
from tilesight.table.draft import Draft, DraftPlay
from tilesight.table.splits import Squares


@dataclass(frozen=True)
class Candidate:
    """A play that may have come next."""

    turn: Turn
    tiles: Board
    likely: bool
    """Whether it is all that could be laid in its line, or lacks only the next word's hook."""


def so_far(game: Game, draft: Draft) -> Game:
    """The game with the plays that are in order already."""
    return game.after(*replace(draft, plays=draft.plays[: draft.ordered]).preview(game).events)


def candidates(game: Game, draft: Draft) -> list[Candidate]:
    """The longest first."""
    before, player = so_far(game, draft), draft.plays[draft.ordered].player
    rest = draft.tiles.without(before.board)
    spans, found = _spans(before, rest), []
    for span in spans:
        tiles = rest.without(rest.keys() - span)
        preview = Draft(plays=(DraftPlay(tiles, player),)).preview(before)
        if not preview.problem:
            lacks = [other - span for other in spans if other > span]
            likely = all(len(end) == 1 and _hooks(min(end), span, rest) for end in lacks)
            found.append(Candidate(preview.turns[-1], tiles, likely))
    return found


def with_next(game: Game, draft: Draft, tiles: Board) -> Draft:
    """The draft in which these tiles came next, with a new guess at the plays after them."""
    before = so_far(game, draft)
    plays = [*draft.plays[: draft.ordered], replace(draft.plays[draft.ordered], tiles=tiles)]
    while True:
        before = before.after(*Draft(plays=(plays[-1],)).preview(before).events)
        rest = draft.tiles.without(square for play in plays for square in play.tiles)
        if not rest:
            return replace(draft, plays=tuple(plays), ordered=draft.ordered + 1, touched=True)
        guesses = (DraftPlay(rest.without(rest.keys() - span)) for span in _spans(before, rest))
        legal = (play for play in guesses if not Draft(plays=(play,)).preview(before).problem)
        plays.append(next(legal, DraftPlay(rest)))


def _spans(game: Game, rest: Board) -> list[Squares]:
    from vision.moves.plays import legal_spans

    new = frozenset(rest)
    spans = legal_spans(frozenset(game.board), new, new, game.rules.rack)
    return sorted(spans, key=lambda span: (-len(span), sorted(span)))


def _hooks(end: Square, span: Squares, rest: Board) -> bool:
    """Whether another new word runs through the tile at the end of this one."""
    return any(abs(end.row - row) + abs(end.col - col) == 1 for row, col in rest.keys() - span)
