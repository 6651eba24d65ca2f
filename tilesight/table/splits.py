"""Several turns on one photo: the legal ways to share the new tiles out among them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, islice, product
from operator import or_

from engine import Board, Event, Game, Play, Square
from tilesight.table.draft import Draft, DraftPlay

MOST_SPLITS = 10  # three plays of the real games have up to nine

Squares = frozenset[Square]
Way = tuple[Squares, ...]


def way_of(events: Iterable[Event]) -> Way:
    return tuple(frozenset(event.tiles) for event in events if isinstance(event, Play))


def ways_through(game: Game, draft: Draft, stops: Sequence[Squares], known: Sequence[Way]) -> Iterator[Way]:
    """The ways in which a turn ends at each of these growing sets of new squares; `known` ones first."""
    from vision.moves.plays import splits

    yield from (way for way in known if set(stops) <= set(accumulate(way, or_)))
    taken, stops = frozenset(game.board) - draft.gone(game), [*stops, frozenset(draft.tiles)]
    legs = (
        splits(taken | start, stop - start, game.rules.rack)
        for start, stop in zip([frozenset[Square](), *stops], stops, strict=False)
    )
    yield from (tuple(chain(*way)) for way in islice(product(*legs), MOST_SPLITS))


def legal(game: Game, draft: Draft, ways: Iterable[Way]) -> Iterator[Draft]:
    """The draft in each of these ways that lays just its tiles, and legally."""
    tried = set()
    for way in ways:
        if way and way not in tried and frozenset().union(*way) == draft.tiles.keys():
            tried.add(way)
            if not (split := _shared_out(draft, way)).preview(game).problem:
                yield split


def choice(game: Game, draft: Draft, ways: Iterable[Way]) -> list[Draft]:
    """The first legal ways and the draft's own, for a person to choose from; none if there is no choice."""
    found = [
        replace(split, touched=True)
        for number, split in enumerate(legal(game, draft, chain(ways, [way_of(draft.preview(game).events)])))
        if number < MOST_SPLITS or is_split_as(draft, split)
    ]
    return found if len(found) > 1 else []


def is_split_as(draft: Draft, split: Draft) -> bool:
    return [play.tiles for play in draft.plays if play.tiles] == [play.tiles for play in split.plays]


def corrected(game: Game, draft: Draft, tiles: Board) -> Draft:
    """The draft with these tiles in all. Among several plays, an added tile joins one where it is legal."""
    tries = [draft.with_tiles(index, tiles) for index in range(len(draft.plays))]
    if len(tries) > 1:
        tries += legal(game, tries[0], ways_through(game, tries[0], (), ()))
    return next((attempt for attempt in tries if not attempt.preview(game).problem), tries[0])


def _shared_out(draft: Draft, way: Way) -> Draft:
    """Who plays first, second and third stays as it is."""
    tiles, players = draft.tiles, [play.player for play in draft.plays] + [None] * len(way)
    plays = (
        DraftPlay(Board((square, tiles[square]) for square in span), player)
        for span, player in zip(way, players, strict=False)
    )
    return replace(draft, plays=tuple(plays))
