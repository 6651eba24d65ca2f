import doctest
import json
import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise, permutations, product
from pathlib import Path

import pytest

from engine import (
    BLANK,
    Board,
    IllegalMoveError,
    Pass,
    Rules,
    Square,
    Tile,
    TileSet,
    Withdraw,
    gcg,
    tile_set_keys,
    words_of,
)
from engine.analysis import analyse, analysing, searching, shares
from engine.moves import all_plays, best_plays
from engine.play import check_play
from engine.scoring import score_words
from engine.steps import finish
from engine.wordlist import CompiledList, Verdict, import_list, judge
from engine.wordlist.blanks import fitting_letters
from engine.wordlist.unsuggested import offends
from tests.engine.helpers import EVERY_SQUARE, new_game, play, tiles

ENGLISH = Rules.for_language("en")


def listed(words, tile_set=ENGLISH.tiles):
    return CompiledList("ours", finish(import_list({"ours.txt": "\n".join(words).encode()}, tile_set)).data)


class Remembering:
    def __init__(self, word_list):
        self.verdicts, self._ask = {}, word_list.look_up

    def look_up(self, word):
        return self.verdicts.get(word) or self.verdicts.setdefault(word, self._ask(word))


def brute_force(board, rack, rules, word_list, letters):
    """Every order of the tiles from every square, both ways, put before the engine's own rules."""
    named = [Tile(letter, blank=True) for letter in letters]
    orders = {order for size in range(1, len(rack) + 1) for order in permutations(rack, size)}
    rows = [row for order in orders for row in product(*(named if a == "?" else [Tile(a)] for a in order))]
    found, word_list = {}, Remembering(word_list)

    def splits(word):
        return any(
            a.letter + b.letter in rules.tiles.letters
            for a, b in pairwise(word.tiles)
            if a.letter and b.letter
        )

    for start, (down, right) in product(EVERY_SQUARE, ((0, 1), (1, 0))):
        line = [Square(start.row + down * step, start.col + right * step) for step in range(15)]
        free = [square for square in line if square.on_board and square not in board]
        refused = set() if start not in board else set(range(len(rack) + 1))
        for row in rows:
            if len(row) > len(free) or len(row) in refused:
                continue
            laid = dict(zip(free, row, strict=False))
            try:
                words = check_play(board, laid, rules)
            except IllegalMoveError:
                refused.add(len(row))  # for where the tiles lie, whichever they are
                continue
            if not any(map(splits, words)) and set(judge(words, word_list).values()) <= {
                Verdict.LISTED,
                Verdict.NOUN_OR_NAME,
            }:
                found[Board(laid)] = score_words(words, laid, rules).total
    return found


def position(seed):
    """A small language of four letters of a real set, and a board on which it was played for a while."""
    rng, keys = random.Random(seed), [*tile_set_keys(), "es", "es", "de"]
    rules = Rules.for_language(keys[seed % len(keys)])
    rules = replace(rules, rack=rng.choice((2, 3, 3, 7)), shortest_word=rng.choice((2, 3)))
    faces = ["CH", "C", "H", "LL"] if "CH" in rules.tiles.letters else rng.sample(rules.tiles.letters, 4)
    letters = faces + list(rules.tiles.blank_only[:1])
    words = ["".join(rng.choices(letters, k=rng.choice((2, 3, 3, 4, 4, 5, 6)))).lower() for _ in range(120)]
    if rules.tiles.language == "de":
        words = [word.title() if rng.random() < 0.3 else word for word in words]
    word_list, board = listed(words, rules.tiles), Board()
    for _ in range(rng.choice((0, 2, 6, 14))):
        if plays := all_plays(board, rng.choices([*faces, "?"], k=4), replace(rules, rack=7), word_list):
            board = board.with_tiles(rng.choice(plays[:40]).tiles)
    if board and rng.random() < 0.3:
        board = board.with_tiles({rng.choice(list(board)): BLANK})
    blanks = rng.choice((0, 0, 1, 1, 2))
    # An L is no tile of the little language, and two of them must not spell its LL.
    return board, rng.choices(faces, k=3 - blanks) + ["?"] * blanks, rules, word_list, [*letters, "L"]


@pytest.mark.parametrize("seed", range(32))
def test_the_generator_equals_brute_force_through_the_rules(seed):
    board, rack, rules, word_list, letters = position(seed)
    expected = brute_force(board, rack, rules, word_list, {*letters} & {*rules.tiles.blank_letters})
    plays = all_plays(board, rack, rules, word_list)
    assert {found.tiles: found.score for found in plays} == expected
    assert len(plays) == len(expected)

    by_letters = Counter()
    for laid, score in expected.items():
        if board or len({square.row for square in laid}) == 1:
            word = frozenset((square, tile.letter) for square, tile in laid.items())
            by_letters[word] = max(by_letters[word], score)
    best = best_plays(board, rack, rules, word_list, count=5)
    assert [found.score for found in best] == sorted(by_letters.values(), reverse=True)[:5]
    assert all(expected[found.tiles] == found.score for found in best)


def test_words_reach_the_edges_and_do_not_run_on_into_the_next_row():
    board, words = Board(tiles("M1", "CAT") | tiles("A2", "S")), listed(["cats", "scat", "ts", "sos"])
    plays = {found.tiles: found.score for found in all_plays(board, "SO", ENGLISH, words)}
    assert plays == brute_force(board, "SO", ENGLISH, words, [])
    assert plays[Board(tiles("L1", "S"))] == 7


def test_the_best_scores_agree_with_another_program(shared):
    theirs = {"words.txt.gz": (shared / "analysis/words.txt.gz").read_bytes()}
    english = CompiledList("theirs", finish(import_list(theirs, ENGLISH.tiles)).data)
    for line in (shared / "analysis/best.jsonl").read_text().splitlines()[:4]:
        case = json.loads(line)
        game = gcg.loads((shared / "records" / case["file"]).read_bytes(), tiles=ENGLISH.tiles).game
        assert [finding.best[0].score for finding in analyse(game, english)] == case["best"]


def test_without_a_rack_the_same_tiles_are_tried_and_a_rack_adds_its_own():
    words = listed(["cat", "act", "cats", "scat", "quiz", "squat"])
    game = new_game(
        play(0, "H8", "CAT"), play(1, "K8", "S"), play(0, "K9", "QUAT", down=True, rack=("Z", "Q"))
    )
    first, second, third = analyse(game, words)
    assert (first.rack, first.scored, first.possible) == (("A", "C", "T"), 10, 10)
    assert (second.scored, second.possible, third.rack) == (6, 6, ("A", "Q", "T", "U", "Z"))


def test_a_word_that_the_list_lacks_is_never_more_than_was_possible_and_a_withdrawn_one_scores_nothing():
    game = new_game(play(0, "H8", "ZAQ"), play(1, "H9", "TA", down=True), Withdraw(1))
    findings = analyse(game, listed(["za", "zat"]))
    assert [(found.scored, found.best[0].score) for found in findings] == [(42, 22), (0, 12)]
    assert shares(findings) == {0: (42, 42), 1: (0, 12)}


@pytest.mark.parametrize(("words", "best"), [(["cat", "cats"], [5]), (["cat", "cats", "cot", "cots"], [])])
def test_an_unnamed_blank_is_played_through_only_if_one_letter_fits(words, best):
    game = new_game(play(0, "H8", "C?T"), play(1, "K8", "S"))
    assert [found.score for found in analyse(game, listed(words))[1].best] == best


def test_earlier_findings_are_kept_only_where_position_and_rack_are_the_same():
    game = new_game(play(0, "H8", "CAT"), play(1, "K8", "S"))
    words = listed(["cat", "cats"])
    earlier = [replace(finding, best=()) for finding in analyse(game, words)]
    game = replace(game, events=[game.events[0], replace(game.events[1], rack=("S", "E"))])
    assert [len(found.best) for found in finish(analysing(game, words, earlier=earlier))] == [0, 1]


def test_a_blank_fits_the_letters_that_suit_both_its_words():
    board = Board(tiles("H8", "C??") | tiles("I9", "X"))
    with listed(["cat", "cod", "cub", "ax", "ox", "ex"]).graph() as graph:
        assert fitting_letters(board, Square.parse("I8"), TileSet.for_language("en"), graph) == ["A", "O"]


def test_the_example_of_the_manual_runs():
    page = Path(__file__).resolve().parents[2] / "docs" / "developers" / "analysis.md"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


def test_two_single_tiles_never_spell_what_has_a_tile_of_its_own():
    spanish = Rules.for_language("es")
    words = listed(["perro", "pero", "erre"], spanish.tiles)

    def spelled(board, rack):
        return {"-".join(t.letter for t in p.tiles.values()) for p in all_plays(board, rack, spanish, words)}

    assert spelled(Board(), "EOPRR") == {"P-E-R-O"}
    assert spelled(Board(), ["E", "O", "P", "RR"]) == {"P-E-RR-O"}
    assert "P-E-R-R-O" not in spelled(Board(), "EOPR?")
    # Nor across: an R between ER and E would make ERRE.
    assert spelled(Board(tiles("H8", "ER") | tiles("K8", "E")), "PERO") <= {"P-R-O", "P-E-O", "P-O"}


def test_an_impossible_rack_is_warned_of_and_not_analysed():
    header = "#player1 Ann Ann\n#player2 Ben Ben\n"
    words = listed(["read", "readings", "reads"])
    for rack, expected in {
        "ADEGINRS": "ADER",
        "ADERZZS": "ADER",
        "ADEXYZS": "ADER",
        "ADERS": "ADERS",
    }.items():
        record = gcg.loads(f"{header}>Ann: {rack} 8H READ +10 10\n".encode(), tiles=ENGLISH.tiles)
        assert "".join(analyse(record.game, words)[0].rack) == expected
        assert [warning.code for warning in record.warnings] == ["record_impossible_rack"] * (
            rack != expected
        )


def test_a_word_to_avoid_is_formed_neither_along_nor_across():
    game = new_game(play(0, "H8", "HIT"), Pass(1))
    words = listed(["hit", "shit", "hits", "so"])

    def formed(avoid):
        (found,) = finish(searching(game, {1: ("O", "S")}, words, count=9, avoid=avoid))
        return {word.text for best in found.best for word in words_of(found.board, best.tiles)}

    assert formed(None) == {"SHIT", "HITS", "SO"}
    assert formed(offends("en")) == {"HITS", "SO"}
