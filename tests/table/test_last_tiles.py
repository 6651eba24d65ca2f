import json

from engine import End, Leave, Pass, Points
from tests.engine.helpers import nearly_over, new_game, play
from tilesight.table.last_tiles import LastTiles
from tilesight.table.rack_entry import Entered
from tilesight.table.racks import RackDraft

LAST_PLAY = play(0, "O8", "AT", down=True)


def after_answers(game, *racks):
    answers = LastTiles.begin(game)
    for faces in racks:
        answers = answers.with_entry(tuple(map(Entered, faces))).answered()
    return answers


def test_who_went_out_is_not_asked_and_the_last_player_finds_the_rest():
    game = nearly_over("ATQEXI", (0, 0, 0), players=3).after(LAST_PLAY)
    first = "EIQX"[: game.rack_sizes[1]]
    answers = after_answers(game, first)
    assert (LastTiles.begin(game).waiting, answers.asked) == ((1, 2), None)
    assert first + "".join(answers.draft.racks[2]) == "EIQX"
    assert (answers.draft.out, answers.loose) == (0, 0)


def test_a_last_rack_that_the_board_counts_otherwise_is_filled_in_and_asked_about():
    game = nearly_over("ATQEXI", (0, 0, 0), players=3).after(LAST_PLAY)
    answers = after_answers(game, "EIQX"[: game.rack_sizes[1] - 1])
    assert (answers.asked, answers.loose) == (2, 0)


def test_tiles_that_nobody_owns_up_to_are_loose():
    game = nearly_over("ATQEXI", (0, 0, 0), players=3).after(LAST_PLAY)
    assert after_answers(game, "Q", "").loose == 3


def test_with_tiles_in_the_bag_only_those_missing_from_the_racks_are_loose():
    assert after_answers(new_game(), "AEIOUST", "AEIOUST").loose == 0
    assert after_answers(new_game(), "AEIOUST", "AEIOU").loose == 2


def test_an_empty_rack_beside_a_bag_with_tiles_goes_out_only_if_the_bag_is_said_to_be_empty():
    answers = after_answers(new_game(), "Q", "")
    assert (answers.draft.out, answers.claimed_out) == (None, 1)
    points = [
        answers.with_bag(empty=empty).draft.finish(new_game(), now=0).turns[-1].points
        for empty in (False, True)
    ]
    assert points == [(-10, 0), (-10, 10)]
    assert after_answers(new_game(), "", "").claimed_out is None


def test_a_player_who_has_left_is_not_asked_and_has_not_gone_out():
    game = new_game(Leave(1), players=3)
    answers = after_answers(game, "Q", "Z")
    assert (LastTiles.begin(game).waiting, answers.claimed_out, answers.draft.out) == ((0, 2), None, None)


def test_answers_are_resumed_with_their_doubts_until_a_tile_moves():
    game = new_game(play(0, "H8", "CAT"))
    answers = after_answers(game, "Q").with_entry((Entered("E", True, ("E", "F")), Entered("?")))
    data = json.loads(json.dumps(answers.to_data()))
    assert LastTiles.resume(game, data) == answers
    assert LastTiles.resume(game.after(Points(0, 5)), data).draft.racks == answers.draft.racks
    assert LastTiles.resume(later := game.after(play(1, "K8", "S")), data) == LastTiles.begin(later)


def test_nobody_goes_out_of_a_game_that_ended_by_passes():
    game = new_game(play(0, "H8", "CAT"), *(Pass(player) for player in (1, 0) * 2))
    answers = after_answers(game, "Q", "")
    assert (answers.draft.out, answers.claimed_out) == (None, None)
    # With the bag empty, nothing but the passes keeps an empty rack from going out.
    late = nearly_over("ATQE", (0, 0))
    passed = late.after(*(Pass(player) for player in (0, 1) * 2))
    drafts = [after_answers(each, "Q", "").draft for each in (late, passed)]
    assert [draft.finish(draft.game, now=0).turns[-1].points for draft in drafts] == [(-10, 10), (-10, 0)]


def test_a_player_who_was_thought_out_can_name_tiles():
    answers = LastTiles.begin(nearly_over("ATQE", (0, 0)).after(LAST_PLAY))
    assert answers.asked is None
    done = answers.ask_again(0).with_entry((Entered("Z"),)).answered()
    assert done.draft.finish(done.draft.game, now=0).turns[-1].points == (-10, -11)


def test_with_two_players_the_rack_left_is_known_and_a_lost_tile_can_be_taken_off():
    game = nearly_over("ATQE", (0, 0)).after(LAST_PLAY)
    draft = RackDraft.begin(game)
    assert (draft.out, draft.racks) == (0, ((), ("E", "Q")))
    assert draft.finish(game, now=5.0).events[-1] == End(out=0, time=5.0)
    assert draft.with_rack(1, ("E",)).finish(game, now=5.0).turns[-1].points == (1, -1)


def test_corrected_racks_keep_the_time_of_the_end_and_later_points():
    game = new_game(End([["Q"], []], time=5.0), Points(1, 2, "agreed"))
    corrected = RackDraft.begin(game).with_rack(0, ("N",)).finish(game, now=99.0)
    assert (corrected.totals, corrected.events[0].time, corrected.misfits) == ((-1, 2), 5.0, ())
