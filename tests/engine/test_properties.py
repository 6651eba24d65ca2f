"""What holds for every game, tried on seeded random ones."""

import json
import random
from contextlib import suppress
from dataclasses import replace

import pytest

from engine import (
    Board,
    EditError,
    FormatError,
    Game,
    Pass,
    Play,
    Points,
    Square,
    Tile,
    TilesightError,
    edits,
    gcg,
)
from tests.engine.helpers import random_game, random_play, random_rules
from tests.engine.other_programs import assert_read_rightly
from tilesight.table import Change, Table

SEEDS = range(40)


def random_edit(rng, game):
    index, player = rng.randrange(len(game.turns)), rng.randrange(len(game.players))
    event, square = game.events[index], rng.choice([*game.board, Square(7, 7)])
    laid = list(event.tiles) if isinstance(event, Play) else []
    forgotten = random_play(rng, game.until(index), list("AEINST?")) or Pass(player)
    return rng.choice(
        [
            lambda: edits.remove(game, index),
            lambda: edits.give(game, index, player),
            lambda: edits.split(game, index, laid[-1:]),
            lambda: edits.change(game, index, forgotten),
            lambda: edits.insert(game, index, forgotten),
            lambda: edits.insert(game, index, Points(player, rng.randint(-9, 9), "why not")),
            lambda: edits.replace_tile(game, square, rng.choice([Tile("E"), Tile("", True)])),
            lambda: edits.follow_order(game, index),
            lambda: edits.fill_passes(game, index),
            lambda: edits.change_rules(game, random_rules(rng)),
        ]
    )()


def plain_score(before, laid, rules):
    """The rule sheet once more, by brute force: every run on the board that holds a new tile."""
    board, total = {**before, **laid}, 50 * (len(laid) == rules.rack)
    rows = [[Square(a, b) for b in range(16)] for a in range(15)]
    for line in rows + [[Square(b, a) for a, b in row] for row in rows]:
        run = []
        for square in line:
            if square in board:
                run.append(square)
                continue
            if len(run) > 1 and any(each in laid for each in run):
                points, factor = 0, 1
                for each in run:
                    points += rules.tiles.value(board[each].face) * (
                        each.premium.letter if each in laid else 1
                    )
                    factor *= each.premium.word if each in laid else 1
                total += points * factor
            run = []
    return total


def assert_survives_storage_and_export(game):
    for copy in (
        Game.from_dict(json.loads(json.dumps(game.to_dict()))),
        gcg.loads(gcg.dumps(game).data).game,
    ):
        assert (copy, copy.totals, copy.misfits) == (game, game.totals, game.misfits)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_game_adds_up(seed):
    game = random_game(seed)
    assert (game.finished, game.misfits) == (True, ())
    for turn in game.turns:
        if isinstance(turn.event, Play):
            assert turn.score == plain_score(turn.before.board, turn.event.tiles, game.rules)
    if game.went_out is not None:
        assert sorted(face for rack in game.settlement.racks for face in rack) == sorted(game.unseen)
        assert game.rules.going_out == "double" or sum(game.settlement.rack_points) == 0
    assert all(game.totals[winner] == max(game.totals) for winner in game.winners)
    assert_survives_storage_and_export(game)


@pytest.mark.parametrize("seed", SEEDS[:10])
def test_turning_the_board_over_its_diagonal_changes_no_score(seed):
    game = random_game(seed)
    events = [
        replace(event, tiles=Board((Square(col, row), tile) for (row, col), tile in event.tiles.items()))
        if isinstance(event, Play)
        else event
        for event in game.events
    ]
    assert replace(game, events=events).totals == game.totals


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_game_of_two_meets_the_demands_of_other_programs(seed):
    rules = random_rules(random.Random(seed), ("en", "de", "fr", "pl", "es", "nl"))
    game = random_game(seed, rules, players=2)
    assert {each.code for each in gcg.dumps(game).warnings} <= {
        "gcg_points",
        "gcg_penalties",
        "gcg_scoreless",
    }
    assert_read_rightly(game)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_edits_lose_no_turn_and_undo_brings_each_game_back(seed):
    rng, table = random.Random(seed), Table(random_game(seed))
    history = []
    for _ in range(12):
        before = table.game
        if history and rng.random() < 0.25:
            assert undone_but_for_the_clock(table, history.pop())
            continue
        with suppress(EditError):
            if (edited := random_edit(rng, before)) == before:
                continue
            after = table.apply(Change(edit=lambda _, edited=edited: edited)).after
            history.append(before)
            plays = [sum(isinstance(event, Play) for event in game.events) for game in (before, after)]
            assert plays[1] >= plays[0] - 1
            if not after.misfits:
                assert replace(after, events=()).after(*after.events).totals == after.totals
    assert_survives_storage_and_export(table.game)
    while history:
        assert undone_but_for_the_clock(table, history.pop())


def undone_but_for_the_clock(table, earlier):
    """Time is no move, so an undo leaves it running."""
    return replace(table.undo(), clock=earlier.clock) == earlier


@pytest.mark.parametrize("seed", SEEDS[:10])
def test_a_damaged_record_is_read_or_refused_but_never_crashes(seed):
    rng, data = random.Random(seed), gcg.dumps(random_game(seed).until(12)).data
    outcomes = set()
    for _ in range(60):
        at = rng.randrange(len(data))
        damaged = data[:at] + rng.choice([b"", b"9", b"\n", b"?", b'"', b"-", b"\xff"]) + data[at + 1 :]
        try:
            gcg.dumps(gcg.loads(damaged).game)
            outcomes.add("read")
        except TilesightError as error:
            outcomes.add(type(error))
    assert outcomes == {"read", gcg.RecordError}


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"format": 3}, "newer_game"),
        ({"events": [{"kind": "dance"}]}, "damaged_game"),
        ({"events": [{"kind": "pass", "player": 0, "time": float("inf")}]}, "damaged_game"),
        ({"players": ["Ann"]}, "damaged_game"),
        ({"rules": None}, "damaged_game"),
    ],
)
def test_stored_data_that_cannot_be_understood_is_refused(change, code):
    with pytest.raises(FormatError) as raised:
        Game.from_dict(random_game(0).to_dict() | change)
    assert raised.value.code == code
