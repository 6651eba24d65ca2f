"""After a forgotten photo: the legal ways to share the new tiles out among the turns."""

from collections.abc import Iterable
from dataclasses import replace

from engine import Board, Event, Game, Play, Square
from tilesight.table.draft import Draft, DraftPlay
from vision.moves.plays import MOST_PLAYS, Laying, splits

MOST_READINGS = 10  # three plays of the real games have up to nine

Way = tuple[frozenset[Square], ...]


def readings(game: Game, draft: Draft, likeliest: Iterable[Iterable[Event]] = ()) -> list[Draft]:
    """The draft in each legal split and order, those of `likeliest` first; none if there is no choice."""
    if len(draft.plays) < 2:
        return []
    ranked = [tuple(frozenset(e.tiles) for e in events if isinstance(e, Play)) for events in likeliest]
    fitting = [way for way in ranked if frozenset().union(*way) == draft.tiles.keys()]
    found: list[Draft] = []
    for way in dict.fromkeys([*fitting, *_ways(game, draft)]):
        reading = _shared_out(draft, way)
        if (len(found) < MOST_READINGS or is_read_as(draft, reading)) and not reading.preview(game).problem:
            found.append(reading)
    return found if len(found) > 1 else []


def is_read_as(draft: Draft, reading: Draft) -> bool:
    return [play.tiles for play in draft.plays if play.tiles] == [play.tiles for play in reading.plays]


def corrected(game: Game, draft: Draft, tiles: Board) -> Draft:
    """The draft with these tiles in all. Among several plays, an added tile joins one where it is legal."""
    tries = [draft.with_tiles(index, tiles) for index in range(len(draft.plays))]
    if len(tries) > 1:
        tries += (_shared_out(tries[0], way) for way in _ways(game, tries[0]))
    return next((attempt for attempt in tries if not attempt.preview(game).problem), tries[0])


def _ways(game: Game, draft: Draft) -> list[Way]:
    laying = Laying(frozenset(draft.tiles), MOST_PLAYS, 0)
    return [way for way in splits(frozenset(game.board) - draft.gone(game), laying, game.rules.rack) if way]


def _shared_out(draft: Draft, way: Way) -> Draft:
    """Who plays first, second and third stays as it is."""
    tiles, players = draft.tiles, [play.player for play in draft.plays] + [None] * len(way)
    plays = (
        DraftPlay(Board((square, tiles[square]) for square in span), player)
        for span, player in zip(way, players, strict=False)
    )
    return replace(draft, plays=tuple(plays), touched=True)
