"""The game must agree with the board: while it does not, nothing is sure, and a repair is proposed."""

from dataclasses import replace

import pytest

from benchmarks.invented import _random_play
from engine import Board, Join, Pass, Play, Square, Tile, TilesightError, Withdraw, edits
from tests.vision.positions import down, drawn, lying, names, played, seen
from tests.vision.test_infer import CAT, HOUSE, board_of, refusal
from training.render.dice import Dice
from vision import Memory, Repair, infer_move
from vision.moves.repair import repaired

AT, S = down("F9", "AT"), drawn("K8", "S")
SPARE = drawn("G7", "X")


def scored(*readings, game=None):
    """The game after each photo's whole proposal, the last proposal, and the memory."""
    game, memory = game or played(), Memory()
    for number, reading in enumerate(readings):
        proposal = infer_move(game, reading, memory=memory)
        game = proposal.repaired(game).after(*(replace(e, photo=str(number)) for e in proposal.then[0]))
        memory = memory.after(proposal.reading, game.board, confirmed=False)
    return game, proposal, memory


def showing(*plays, **options):
    return seen(board_of(*plays), **options)


def kinds(proposal):
    return [repair.kind for repair in proposal.repairs]


def advice(proposal):
    return [each.code for each in proposal.advice]


def same_game(one, other):
    return (one.board, one.totals, one.on_turn) == (other.board, other.totals, other.on_turn)


def test_a_dropped_tile_that_became_a_turn_goes_again_and_costs_nobody_a_turn():
    _, proposal, _ = scored(showing(HOUSE), showing(HOUSE, CAT, SPARE))
    assert (proposal.status, "G7" in names(proposal.unsure)) == ("check", True)

    game, proposal, _ = scored(showing(HOUSE), showing(HOUSE, CAT, SPARE), showing(HOUSE, CAT, AT))
    assert (proposal.status, kinds(proposal), names(proposal.unsure)) == ("check", ["dropped"], ["G7"])
    assert same_game(game, played(HOUSE, CAT, AT))


def test_a_dropped_tile_goes_though_later_turns_were_given_to_the_wrong_players():
    lain = [showing(HOUSE), showing(HOUSE, SPARE), showing(HOUSE, SPARE, CAT)]
    game, proposal, _ = scored(*lain, showing(HOUSE, CAT, AT))
    assert proposal.repairs == (Repair("dropped", 1, {Square.parse("G7"): None}),)
    assert same_game(game, played(HOUSE, CAT, AT))


def test_a_play_that_a_dropped_tile_split_in_two_is_one_again():
    game, proposal, _ = scored(
        showing(HOUSE), showing(HOUSE, CAT, drawn("J11", "X")), showing(HOUSE, CAT, AT)
    )
    assert "dropped" in kinds(proposal)
    assert same_game(game, played(HOUSE, CAT, AT))


def test_the_whole_change_holds_the_repairs():
    game, _, memory = scored(showing(HOUSE), showing(HOUSE, CAT, SPARE))
    assert same_game(
        infer_move(game, showing(HOUSE, CAT, AT), memory=memory).applied(game), played(HOUSE, CAT, AT)
    )


def test_two_dropped_turns_go_together_whichever_is_named_first():
    game = played(HOUSE, SPARE, CAT, drawn("J7", "Y"), AT)
    proposal = infer_move(game, showing(HOUSE, CAT, AT))
    assert sorted((repair.kind, repair.turn) for repair in proposal.repairs) == [
        ("dropped", 1),
        ("dropped", 3),
    ]
    for repairs in (proposal.repairs, proposal.repairs[::-1]):
        assert repaired(game, repairs) == played(HOUSE, CAT, AT)


@pytest.mark.parametrize("confirmed", [False, True])
def test_a_tile_that_is_gone_from_the_end_of_its_word_is_taken_out_of_its_turn(confirmed):
    game = played(board_of(HOUSE, S))
    memory = Memory().after(seen(game.board), game.board, confirmed=confirmed)
    proposal = infer_move(game, showing(HOUSE, AT), memory=memory)
    assert (proposal.status, proposal.repairs) == (
        "check",
        (Repair("surplus", 0, {Square.parse("K8"): None}),),
    )
    assert same_game(proposal.repaired(game).after(*proposal.then[0]), played(HOUSE, AT))


def test_a_declined_repair_returns_with_each_photo():
    game, _, memory = scored(showing(HOUSE, S))
    for play in (AT, CAT):
        reading = seen(game.board.without(S).with_tiles(play))
        proposal = infer_move(game, reading, memory=memory)
        assert (proposal.status, kinds(proposal)) == ("check", ["surplus"])
        game = game.after(*proposal.laid_on(game)[0])
        memory = memory.after(reading, game.board, confirmed=True)


def test_no_repair_may_leave_a_later_turn_without_its_footing():
    """The S is gone, but the word below hangs on it alone."""
    hanging = down("K9", "ON")
    game, _, memory = scored(showing(HOUSE, S), showing(HOUSE, S, hanging))
    proposal = infer_move(game, showing(HOUSE, hanging, AT), memory=memory)
    assert (proposal.repairs, proposal.reasons, names(proposal.unsure)) == ((), ("earlier_tile",), ["K8"])
    assert advice(proposal) == ["missing_tile"]


def test_a_tile_that_is_gone_from_inside_a_word_keeps_every_turn_in_doubt():
    holed = drawn("F8", "HO.SE")
    _, proposal, _ = scored(showing(HOUSE), showing(holed, AT), showing(holed, AT, CAT))
    assert (proposal.then, proposal.status, names(proposal.unsure)) == (((Play(0, CAT),),), "check", ["H8"])


def test_a_word_that_was_taken_back_late_cost_its_player_the_turn():
    game, proposal, _ = scored(
        showing(HOUSE), showing(HOUSE, CAT), showing(HOUSE, CAT, AT), showing(HOUSE, AT)
    )
    assert (kinds(proposal), isinstance(game.events[1], Pass)) == (["surplus"], True)


def test_a_play_that_is_taken_back_in_time_is_a_withdrawal():
    _, proposal, _ = scored(showing(HOUSE), showing(HOUSE, CAT), showing(HOUSE))
    assert (proposal.then, proposal.repairs, proposal.status) == (((Withdraw(1),),), (), "sure")


@pytest.mark.parametrize("anew", [down("J9", "CAT"), down("I5", "CAT"), down("I7", "C.AT")])
def test_a_word_that_was_laid_anew_after_its_photo_stays_its_player_s(anew):
    game, proposal, _ = scored(showing(HOUSE), showing(HOUSE, CAT), showing(HOUSE, anew))
    assert (proposal.status, kinds(proposal)) == ("check", ["moved"])
    assert same_game(game, played(HOUSE, anew))


def test_a_clear_letter_corrects_a_clear_one_however_far_from_the_play():
    game, proposal, _ = scored(showing(drawn("F8", "HOUSF")), showing(HOUSE, AT))
    assert (proposal.status, proposal.repairs) == (
        "check",
        (Repair("misread", 0, {Square.parse("J8"): Tile("E")}),),
    )
    assert same_game(game, played(HOUSE, AT))


def test_a_slip_in_editing_a_turn_is_put_right_but_an_edit_against_a_weak_reading_stands():
    edited = edits.replace_tile(played(HOUSE), Square.parse("J8"), Tile("F"))
    for doubts, expected in ((None, ["misread"]), ({"J8": {"E": 0, "F": -5}}, [])):
        memory = Memory().after(seen(HOUSE, doubts=doubts), edited.board, confirmed=False)
        assert kinds(infer_move(edited, showing(HOUSE, AT, doubts=doubts), memory=memory)) == expected


def test_a_stray_tile_in_the_first_photo_leaves_the_position_that_was_joined():
    first = showing(HOUSE, drawn("B2", "X"))
    game, memory = played().after(Join(first.board)), Memory().after(first, first.board, confirmed=False)
    proposal = infer_move(game, showing(HOUSE, AT), memory=memory)
    assert (kinds(proposal), proposal.repaired(game).board) == (["surplus"], HOUSE)


def test_repairs_name_turns_of_the_unrepaired_game_and_hold_in_any_order_or_part():
    game = played(HOUSE, SPARE, down("I9", "CUT"))
    proposal = infer_move(game, showing(HOUSE, CAT, AT))
    assert [(repair.kind, repair.turn) for repair in proposal.repairs] == [("misread", 2), ("dropped", 1)]
    assert same_game(repaired(game, reversed(proposal.repairs)), played(HOUSE, CAT))
    assert repaired(game, proposal.repairs[1:]).board == board_of(HOUSE, down("I9", "CUT"))


def test_an_old_photo_is_refused_and_not_repaired():
    assert refusal(played(HOUSE, AT, drawn("J9", "X")), seen(HOUSE)) == "old_photo"


def test_a_letter_that_looked_like_a_faint_blank_is_rather_its_turn_s_than_a_turn_of_its_own():
    game, _, _ = scored(seen(HOUSE, doubts={"K8": {".": 0, "?": -1}}), showing(HOUSE, S, AT))
    assert same_game(game, played(board_of(HOUSE, S), AT))


def test_a_trace_of_a_tile_at_the_end_of_the_play_is_asked_about():
    _, proposal, _ = scored(seen(HOUSE, doubts={"K8": {".": 0, "?": -4.5}}))
    assert (proposal.reasons, names(proposal.unsure)) == (("faint_tile",), ["K8"])


def test_an_old_tile_that_is_nearly_wiped_out_is_not_taken_out_of_its_turn():
    _, proposal, _ = scored(seen(HOUSE), showing(HOUSE, AT, doubts={"J8": {".": 0, "?": -2}}))
    assert (proposal.repairs, proposal.then) == ((), ((Play(1, AT),),))


def test_a_declined_move_is_a_withdrawal_and_a_play_and_a_taken_one_keeps_its_blank_s_name():
    named = CAT.with_tiles({Square.parse("I10"): Tile("A", blank=True)})
    proposal = infer_move(played(HOUSE, named), showing(HOUSE, down("J9", "C?T")))
    assert proposal.laid_on(played(HOUSE, named)) == ((Withdraw(1), Play(0, down("J9", "C?T"))),)
    assert proposal.repaired(played(HOUSE, named)).board[Square.parse("J10")].letter == "A"


def test_two_plays_that_the_players_split_stay_two():
    game = played(HOUSE).after(Play(1, CAT, photo="1"), Play(0, down("I12", "TY"), photo="1"))
    proposal = infer_move(game, seen(game.board.without([Square.parse("F8")])))
    assert proposal.repairs == (Repair("surplus", 0, {Square.parse("F8"): None}),)


def spoiled(board, dice):
    square = dice.choice(sorted(board))
    free = sorted({Square(square.row + 1, square.col), Square(square.row, square.col + 1)} - board.keys())
    beside = next((each for each in free if each.on_board), square)
    return dice.choice(
        [
            seen(board.without([square])),
            seen(board.with_tiles({square: Tile("V")})),
            seen(board.with_tiles({beside: Tile("V")})),
            seen(board, hidden=[square.name, beside.name]),
            lying(seen(board), square.name, down=dice.uniform(-0.5, 0.5), turned=dice.uniform(0, 60)),
        ]
    )


@pytest.mark.parametrize("seed", range(6))
def test_whatever_the_photos_show_every_proposal_is_legal_and_a_sure_one_agrees_with_its_photo(seed):
    dice, truth, game, memory = Dice(f"repairs {seed}"), played(), played(), Memory()
    for number in range(10):
        truth = truth.after(Play(truth.on_turn, _random_play(dice, truth)))
        reading = spoiled(truth.board, dice) if dice.chance(0.5) else seen(truth.board)
        try:
            proposal = infer_move(game, reading, memory=memory)
        except TilesightError:
            continue
        game.after(*proposal.laid_on(game)[0])
        game = proposal.repaired(game).after(*(replace(e, photo=str(number)) for e in proposal.then[0]))
        assert not game.misfits
        if proposal.status == "sure":
            in_view = Board(game.board).without(proposal.reading.obscured)
            assert (proposal.repairs, in_view) == (
                (),
                proposal.reading.board.without(proposal.reading.obscured),
            )
        memory = memory.after(proposal.reading, game.board, confirmed=False)
