"""The part of `benchmarks.advice` that both hosts run."""

import json
import time

from engine import Game, Play
from engine.lanes import Lanes, Vocabulary
from engine.moves import Search
from engine.steps import finish
from engine.wordlist import CompiledList
from tilesight.review.lesson import learning


def times(stored_game: str, words: bytes) -> tuple[float, float]:
    """Until the key moments are known; and the baseline, which is nothing but each rack's highest play."""
    game, word_list = Game.from_dict(json.loads(stored_game)), CompiledList("", words)
    ours, baseline = [], []
    for _ in range(3):
        start = time.process_time()
        assert finish(learning(game, word_list)).highlights
        ours.append((between := time.process_time()) - start)
        with word_list.graph(walked_with=game.rules.tiles) as graph:
            vocabulary = Vocabulary(game.rules, graph)
            for turn in game.turns:
                if isinstance(turn.event, Play):
                    finish(Search(Lanes(turn.before.board, vocabulary), turn.event.rack).best(1))
        baseline.append(time.process_time() - between)
    return min(ours), min(baseline)
