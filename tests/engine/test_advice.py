"""The worth of the tiles kept: the shipped tables, and the move that they advise."""

import json
import random
from dataclasses import replace

import pytest

from engine import Board, End, Exchange, Rules, Scored, TileSet, tile_set_keys
from engine.advice import Outlook
from engine.analysis import analyse
from engine.lanes import Lanes, Vocabulary
from engine.leaves import TABLES, Leaves
from engine.moves import Search, all_plays
from engine.steps import finish
from engine.wordlist import free_list
from tests.engine.helpers import new_game, play
from tests.engine.test_moves import listed, position
from training import record
from training.leave_fit import Turn, fit
from training.leaves import RECORD
from training.self_play import SelfPlay, advised, highest

RULES = Rules.for_language("en")
ENGLISH = free_list(RULES.tiles)


def advice(rack, word="CUB", words=ENGLISH, **options):
    game = new_game(play(0, "H8", word, rack=tuple(rack)))
    return analyse(replace(game, rules=replace(RULES, **options)), words)[0]


@pytest.mark.parametrize("key", tile_set_keys())
def test_each_set_has_the_small_table_of_its_record_and_prizes_the_blank(key):
    tiles, path = TileSet.for_language(key), TABLES / f"{key}.json"
    assert record.digest(path) == json.loads(RECORD.read_bytes())[key]["sha256"]
    assert path.stat().st_size < 5000
    leaves, commonest = Leaves.for_tiles(tiles), max(tiles.letters, key=tiles.count)
    assert max((*tiles.letters, "?"), key=lambda face: leaves.worth((face,))) == "?"
    assert leaves.worth((commonest,) * 4) < leaves.worth(()) == 0


def test_english_knows_its_good_and_bad_company():
    worth = Leaves.for_tiles(RULES.tiles).worth
    assert worth(tuple("AENRT")) > worth(("S",)) > 5
    assert worth(("Q",)) < -4
    assert worth(tuple("QU")) > worth(("Q",)) + worth(("U",)) + 8
    assert worth(tuple("AIOU")) < -10 > worth(tuple("DGLNR"))


def test_an_own_set_goes_by_points():
    own = replace(RULES.tiles, blanks=3)
    assert Leaves.for_tiles(RULES.tiles.with_values({"Q": 8})) is None
    assert Leaves.for_tiles(own) is Leaves.for_tiles(replace(RULES.tiles, key="mine")) is None
    found = advice("CUBSQVV", tiles=own)
    assert found.advised.tiles == found.best[0].tiles


def test_a_lower_score_that_keeps_the_blank_and_the_s_is_advised():
    found = advice("CUBS?VW", words=listed(["cub", "cubs", "scuba"]))
    assert found.advised.score < found.best[0].score
    assert {"?", "S"} <= set(found.advised.kept)


def test_a_hopeless_rack_is_exchanged_as_far_as_the_bag_allows():
    rack = tuple("IIIUUVW")
    with listed(["vi"]).graph(walked_with=RULES.tiles) as graph:
        search = Search(Lanes(Board(), Vocabulary(RULES, graph)), rack)

        def exchanged(bag, **options):
            outlook = Outlook.at(Board(), rack, replace(RULES, **options), bag, Leaves.for_tiles(RULES.tiles))
            return max(len(choice.exchanged) for choice in finish(outlook.choices(search)))

        assert advice(rack, "VI", listed(["vi"])).advised.exchanged
        assert exchanged(50) > 4
        assert (exchanged(2), exchanged(0), exchanged(6, exchange_needs_full_rack=True)) == (2, 0, 0)


def test_with_an_empty_bag_going_out_counts_the_other_rack_and_a_tile_left_its_points():
    small = replace(
        RULES.tiles, key="small", blanks=0, tiles=(("A", 2, 1), ("T", 1, 1), ("Z", 1, 10), ("Q", 1, 10))
    )
    outlook = Outlook.at(Board(), tuple("AATZ"), replace(RULES, tiles=small), 0, None)
    assert (outlook.worth(()), outlook.worth(("A", "Z"))) == (20, -22)


def test_of_a_rack_known_in_part_only_the_same_tiles_are_advised():
    found = advice("CUBS")
    assert (len(found.best[0].tiles), found.advised.kept) == (4, ("S",))


def test_nothing_is_found_behind_a_turn_of_which_only_the_points_are_known():
    game = new_game(play(0, "H8", "CUB"), Scored(1, 20), play(0, "K8", "S"), Exchange(1))
    assert [found.index for found in analyse(game, ENGLISH)] == [0]


@pytest.mark.parametrize("seed", range(16))
def test_ranking_by_any_worth_equals_trying_every_play(seed):
    board, rack, rules, word_list, _ = position(seed)

    def worth(kept):  # never so that a blank is better laid than the letter that it stands for
        return 30 * kept.count("?") + random.Random(repr(kept)).randrange(-10, 10)

    outlook = Outlook(rules=rules, rack=tuple(rack))
    with word_list.graph(walked_with=rules.tiles) as graph:
        best = finish(Search(Lanes(board, Vocabulary(rules, graph)), rack).best(1, worth))
    ours, every = (
        [found.score + worth(outlook.playing(found.tiles, 0).kept) for found in plays]
        for plays in (best, all_plays(board, rack, rules, word_list))
    )
    assert ours == sorted(every)[-1:]


def test_self_play_scores_as_the_referee_does():
    with ENGLISH.graph(walked_with=RULES.tiles) as graph:
        vocabulary = Vocabulary(RULES, graph)
        players = advised(vocabulary, Leaves.for_tiles(RULES.tiles)), highest(vocabulary)
        own, game = SelfPlay(vocabulary, players, 1), new_game()
        for moment in own.moments():
            assert moment.bag == game.bag
            game = game.after(moment.event(game.on_turn))
    assert list(game.after(End()).totals) == own.totals


def test_the_fit_finds_what_was_put_into_the_scores():
    chance, bag = random.Random(0), RULES.tiles.without(())
    racks = [chance.sample(bag, 7) for _ in range(4000)]
    turns = [Turn(r, 50, [(30 + 10 * r.count("S") - 20 * r.count("V"), ())]) for r in racks]
    worth = Leaves(fit(RULES.tiles, turns)).worth
    assert [worth((face,)) for face in "SVD"] == pytest.approx([10, -20, 0], abs=2)
