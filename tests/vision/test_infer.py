from dataclasses import replace

import pytest

from engine import BLANK, Board, End, IllegalMoveError, Join, Play, Rules, Square, Tile, Withdraw
from tests.engine.test_ending import gone_out
from tests.vision.positions import down, drawn, names, played, seen
from vision import Advice, Memory, Repair, VisionError, infer_move

HOUSE = drawn("F8", "HOUSE")
CAT = down("I9", "CAT")
RED = drawn("J11", "REE")


def board_of(*plays):
    return Board(item for play in plays for item in play.items())


def mends(kind, name, letter, turn=0):
    return (Repair(kind, turn, {Square.parse(name): letter and Tile(letter)}),)


def refusal(game, reading):
    with pytest.raises(VisionError) as caught:
        infer_move(game, reading)
    return caught.value.code


def unattended(game, *readings):
    memory = Memory()
    for reading in readings:
        proposal = infer_move(game, reading, memory=memory)
        game = proposal.applied(game)
        memory = memory.after(proposal.reading, game.board, confirmed=False)
    return game, memory


def test_a_clear_play_is_sure():
    proposal = infer_move(played(HOUSE), seen(board_of(HOUSE, CAT)))
    assert (proposal.then[0], proposal.status) == ((Play(1, CAT),), "sure")


def test_an_unchanged_board_asks_unless_it_is_empty():
    assert infer_move(played(), seen(Board())).status == "sure"
    proposal = infer_move(played(HOUSE), seen(HOUSE))
    assert (proposal.then[0], proposal.status) == ((), "check")


def test_a_close_letter_is_pointed_at():
    proposal = infer_move(played(), seen(HOUSE, doubts={"J8": {"E": 0, "F": -1}}))
    assert (proposal.then[0], proposal.status, names(proposal.unsure)) == ((Play(0, HOUSE),), "check", ["J8"])


def test_a_faint_blank_at_the_end_of_a_word_is_pointed_at():
    proposal = infer_move(played(), seen(HOUSE, doubts={"K8": {".": 0, "?": -1}}))
    assert (proposal.status, names(proposal.unsure)) == ("check", ["K8"])


def test_a_faint_blank_inside_a_word_must_be_there():
    proposal = infer_move(played(), seen(HOUSE, doubts={"I8": {".": 0, "?": -2}}))
    assert proposal.then[0][0].tiles[Square.parse("I8")] == BLANK


def test_a_phantom_that_fits_no_play_is_ignored():
    proposal = infer_move(played(), seen(HOUSE, doubts={"B2": {"?": 0, ".": -1}}))
    assert (proposal.then[0], proposal.status) == ((Play(0, HOUSE),), "sure")


def test_the_bag_breaks_a_near_tie():
    quit_ = drawn("H8", "QUIT")
    proposal = infer_move(played(quit_), seen(quit_, doubts={"K9": {"Q": 0, "O": -1}}))
    assert proposal.then[0][0].tiles[Square.parse("K9")] == Tile("O")


def test_a_surplus_letter_is_read_as_laid_but_not_sure():
    proposal = infer_move(played(), seen(drawn("G8", "JAZZ")))
    assert (proposal.then[0][0].tiles, proposal.status) == (drawn("G8", "JAZZ"), "check")


@pytest.mark.parametrize("pose", range(4))
def test_upright_stays_as_the_game_began(pose):
    proposal = infer_move(played(HOUSE), seen(board_of(HOUSE, CAT)).in_pose(pose))
    assert proposal.then[0] == (Play(1, CAT),)


def test_a_withdrawal_is_proposed():
    proposal = infer_move(played(HOUSE, CAT), seen(HOUSE))
    assert (proposal.then[0], proposal.status) == ((Withdraw(1),), "sure")


def test_a_first_word_is_taken_back_by_a_bare_board_but_not_by_a_blur_without_any_letter():
    assert infer_move(played(HOUSE), seen(Board())).then == ((Withdraw(0),),)
    smeared = seen(Board(), doubts={name: {".": 0, "?": -7} for name in names(HOUSE)})
    assert refusal(played(HOUSE), smeared) == "unclear_photo"


def test_a_tile_that_looks_only_faintly_gone_is_not_taken_back():
    plural = drawn("K8", "S")
    faint = seen(board_of(HOUSE, plural), doubts={"K8": {".": 0, "S": -1.5}})
    assert infer_move(played(HOUSE, plural), faint).then[0] == ()


def test_another_word_on_the_very_same_squares_is_a_withdrawal_and_a_play():
    other = drawn("F8", "TRAIN")
    assert infer_move(played(HOUSE), seen(other)).then[0] == (Withdraw(0), Play(1, other))


def test_two_photos_that_lean_the_other_way_do_not_overturn_a_clear_letter():
    leaning = seen(HOUSE, doubts={"J8": {"F": 0, "E": -2}})
    game, memory = unattended(played(), seen(HOUSE), leaning)
    assert not infer_move(game, leaning, memory=memory).repairs


def test_a_withdrawal_and_the_next_play_in_one_photo():
    other = down("I9", "KY")
    proposal = infer_move(played(HOUSE, CAT), seen(board_of(HOUSE, other)))
    assert (proposal.then[0], proposal.status) == ((Withdraw(1), Play(0, other)), "check")


def test_another_first_word_does_not_turn_the_board():
    other = down("H6", "SKI")
    assert infer_move(played(HOUSE), seen(other)).then[0] == (Withdraw(0), Play(1, other))


def test_three_plays_in_one_photo_come_in_a_legal_order():
    last = down("L12", "GG")
    game = played(HOUSE)
    proposal = infer_move(game, seen(board_of(HOUSE, CAT, RED, last)))
    assert [event.player for event in proposal.then[0]] == [1, 0, 1]
    assert game.after(*proposal.then[0]).board == board_of(HOUSE, CAT, RED, last)


def test_two_plays_that_could_come_in_either_order_ask():
    proposal = infer_move(played(HOUSE), seen(board_of(HOUSE, CAT, down("F9", "AT"))))
    assert (len(proposal.then[0]), proposal.status) == (2, "check")


@pytest.mark.parametrize(
    "plays, new",
    [
        ((), drawn("B2", "HOUSE")),
        ((), drawn("H8", "A")),
        ((HOUSE,), drawn("B2", "CAT")),
        ((HOUSE,), down("I9", "C.T")),
    ],
    ids=["off the centre", "one tile first", "not connected", "gap"],
)
def test_no_legal_play_is_refused(plays, new):
    assert refusal(played(*plays), seen(board_of(*plays, new))) == "no_legal_play"


def test_a_tile_put_down_beside_a_play_is_mentioned():
    proposal = infer_move(played(), seen(board_of(HOUSE, drawn("B2", "X"))))
    assert (proposal.then[0], proposal.status) == ((Play(0, HOUSE),), "check")
    assert "B2" in str(proposal.advice[0])


def test_an_option_of_the_game_refuses_with_its_own_reason():
    strict = replace(Rules.for_language("en"), shortest_word=3)
    with pytest.raises(IllegalMoveError, match="too short"):
        infer_move(played(HOUSE, rules=strict), seen(board_of(HOUSE, drawn("J9", "HA"))))


def test_a_photo_two_plays_old_is_recognised():
    assert refusal(played(HOUSE, CAT, RED), seen(HOUSE)) == "old_photo"
    assert refusal(played(HOUSE, CAT), seen(Board())) == "old_photo"


@pytest.mark.parametrize("plays", [(HOUSE,), (HOUSE, CAT, RED)])
def test_a_photo_of_another_game_is_recognised(plays):
    other = board_of(
        down("H4", "JUMPING"), drawn("C4", "ADIEU"), down("C5", "XED"), drawn("I10", "LOW"), down("K11", "AX")
    )
    assert refusal(played(*plays), seen(other)) == "other_game"


def test_a_poor_photo_is_blamed_rather_than_the_players():
    assert (
        refusal(played(), replace(seen(drawn("B2", "HOUSE")), advice=Advice("hold_still"))) == "unclear_photo"
    )


def test_hidden_squares_are_unknown_not_empty():
    covered = ["I9", "I10", "I11"]
    assert refusal(played(HOUSE, CAT), seen(HOUSE, hidden=covered)) == "board_covered"
    proposal = infer_move(played(), seen(HOUSE, hidden=["A1", "A2", "B1"]))
    assert (proposal.then[0], proposal.status) == ((Play(0, HOUSE),), "check")


def test_a_tile_that_was_hidden_joins_its_play_afterwards():
    game, memory = unattended(played(), seen(HOUSE, hidden=["J8"]))
    proposal = infer_move(game, seen(board_of(HOUSE, CAT)), memory=memory)
    assert (proposal.then[0], proposal.repairs) == ((Play(1, CAT),), mends("hidden", "J8", "E"))
    assert proposal.applied(game).totals == played(HOUSE, CAT).totals


def test_a_tile_missed_when_joining_is_no_play_afterwards():
    first = seen(HOUSE, doubts={"K8": {".": 0, "?": -1}})
    game, memory = played().after(Join(first.board)), Memory().after(first, first.board, confirmed=False)
    proposal = infer_move(game, seen(board_of(HOUSE, CAT, drawn("K8", "?"))), memory=memory)
    assert proposal.then[0] == (Play(0, CAT),)
    assert proposal.repaired(game).board == drawn("F8", "HOUSE?")


def test_a_later_photo_corrects_a_misread_tile():
    game, memory = unattended(played(), seen(HOUSE, doubts={"I8": {"Z": 0, "S": -1}}))
    proposal = infer_move(game, seen(board_of(HOUSE, CAT)), memory=memory)
    assert (proposal.status, proposal.repairs) == ("check", mends("misread", "I8", "S"))


def test_a_later_photo_removes_a_phantom_blank():
    game, memory = unattended(played(), seen(HOUSE, doubts={"K8": {"?": 0, ".": -1}}))
    assert infer_move(game, seen(board_of(HOUSE, CAT)), memory=memory).repaired(game).board == HOUSE


def test_a_score_that_rests_on_a_doubtful_tile_is_not_sure():
    doubts = {"I8": {"S": 0, "Z": -1}}
    game, memory = unattended(played(), seen(HOUSE, doubts=doubts))
    assert infer_move(game, seen(board_of(HOUSE, CAT), doubts=doubts), memory=memory).status == "check"
    elsewhere = seen(board_of(HOUSE, down("F9", "AT")), doubts=doubts)
    assert infer_move(game, elsewhere, memory=memory).status == "sure"


def test_a_tile_that_the_players_corrected_is_not_questioned_again():
    misread = {"I8": {"Z": 0, "S": -9}}
    memory = Memory().after(seen(HOUSE, doubts=misread), HOUSE, confirmed=True)
    proposal = infer_move(played(HOUSE), seen(board_of(HOUSE, CAT), doubts=misread), memory=memory)
    assert (proposal.status, proposal.repairs) == ("sure", ())


def test_a_square_that_the_players_called_empty_is_not_a_blank_next_time():
    stain = {"I12": {"?": 0, ".": -2}}
    memory = Memory().after(seen(HOUSE, doubts=stain), HOUSE, confirmed=True)
    reading = seen(board_of(HOUSE, CAT), doubts=stain)
    assert len(infer_move(played(HOUSE), reading).then[0][0].tiles) == 4
    assert infer_move(played(HOUSE), reading, memory=memory).then[0] == (Play(1, CAT),)


def test_a_check_names_its_reasons():
    assert infer_move(played(), seen(HOUSE)).reasons == ()
    assert infer_move(played(HOUSE), seen(HOUSE)).reasons == ("unchanged",)
    reading = seen(HOUSE, doubts={"J8": {"E": 0, "F": -1}}, hidden=["A1"])
    assert infer_move(played(), reading).reasons == ("close_letter", "unseen_square")


def test_each_way_to_split_and_order_two_plays_is_offered():
    other = down("F9", "AT")
    proposal = infer_move(played(HOUSE), seen(board_of(HOUSE, CAT, other)))
    assert proposal.then == ((Play(1, CAT), Play(0, other)), (Play(1, other), Play(0, CAT)))


def test_a_correction_that_takes_a_tile_from_the_last_rack_opens_the_game_again():
    finished = gone_out().after(End())
    game = Repair("surplus", len(finished.turns) - 2, {Square.parse("O9"): None}).apply(finished)
    assert (game.finished, game.misfits) == (False, ())
