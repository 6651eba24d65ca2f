"""Which of a photo's new tiles belong to the turns that were kept as just their points."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from engine import Board, Game, Scored, Square, Tile, words_of
from engine.scoring import score_words
from vision.moves.plays import SURE_PLAY, Squares, beam, least_plays, legal_spans, lengthening
from vision.moves.search import EXTRA_PLAY_COST
from vision.reading import SURE_MARGIN

_ELSEWHERE = 2.0  # nats that a turn's word lies in the part of the board which a photo does not show


class Wording(NamedTuple):
    nats: float
    words: dict[int, Board]
    """By the index of their turn."""
    rest: Squares


def wordings(
    game: Game, slots: Mapping[int, Squares], tiles: Mapping[Square, Tile], *, partial: bool
) -> list[Wording]:
    """The likeliest words for some of these turns. Each turn comes with the squares that are open to it."""
    least, hopeful = least_plays(frozenset(game.board), frozenset(tiles)), [Wording(0, {}, frozenset(tiles))]
    for done, (index, squares) in enumerate(sorted(slots.items())):
        grown = hopeful + [
            Wording(
                old.nats + nats - _ELSEWHERE * partial, old.words | {index: word}, old.rest.difference(word)
            )
            for old in hopeful
            for nats, word in _words(game, index, old, {s: tiles[s] for s in old.rest & squares})
        ]
        to_come = len(slots) - done  # the photo's own turn is one of them
        grown.sort(key=lambda each: each.nats - EXTRA_PLAY_COST * max(least(each.rest) - to_come, 0))
        best = {each.rest: each for each in grown}
        hopeful = [each for each in reversed(grown) if best[each.rest] is each][: beam(len(tiles))]
    return [each for each in hopeful if each.words][:2]


def _words(
    game: Game, index: int, old: Wording, free: Mapping[Square, Tile]
) -> Iterator[tuple[float, Board]]:
    event, board, rules = game.events[index], game.turns[index].before.board, game.rules
    assert isinstance(event, Scored)
    board = board.with_tiles(dict(item for word in old.words.values() for item in word.items()))
    taken, squares = frozenset(board), frozenset(free)
    for span in sorted(legal_spans(taken, squares, squares, rules.rack), key=sorted):
        word = Board({square: free[square] for square in span})
        off = abs(score_words(words_of(board, word), span, rules).total - event.points)
        # People miscount, mostly by little, and some part of a word often scores as much by chance.
        nats = 1 - off / (off + abs(event.points)) if off else SURE_PLAY
        yield nats - SURE_MARGIN * bool(lengthening(taken, span, rules.rack) & old.rest), word
