"""A new blank is asked about. It stands once named or seen again, and until then yields to a clear letter."""

from dataclasses import replace

import pytest

from engine import Rules
from tests.vision.positions import down, drawn, names, played, seen
from tests.vision.test_infer import CAT, HOUSE, mends
from tests.vision.test_repairs import AT, advice, kinds, same_game, scored, showing
from vision import Memory, infer_move

WITH_BLANK, NAMED = drawn("F8", "HOU?E"), drawn("F8", "HOUsE")
PAL = down("J5", "PAL")


def blurred(reading):
    reading.tile_outputs[..., 0] = 9
    return reading


def test_a_new_blank_is_asked_about_however_clear():
    proposal = infer_move(played(), seen(WITH_BLANK))
    assert (proposal.status, proposal.reasons, proposal.advice) == ("check", ("new_blank",), ())
    assert names(proposal.blanks) == names(proposal.unsure) == ["I8"]


def test_a_word_through_a_blank_is_sure_in_its_second_photo_but_not_if_that_hides_it():
    assert scored(seen(WITH_BLANK), showing(WITH_BLANK, CAT))[1].status == "sure"
    hidden = showing(WITH_BLANK, drawn("K8", "S"), hidden=["I8"])
    assert "earlier_tile" in scored(seen(WITH_BLANK), hidden)[1].reasons


@pytest.mark.parametrize(
    "second", [None, showing(WITH_BLANK, AT, hidden=["I8"]), blurred(showing(WITH_BLANK, AT))]
)
def test_a_blank_that_one_photo_showed_well_yields_to_a_clear_letter(second):
    plays = [HOUSE, AT, CAT] if second else [HOUSE, CAT]
    game, proposal, _ = scored(*filter(None, [seen(WITH_BLANK), second, showing(*plays)]))
    assert proposal.repairs == mends("misread", "I8", "S")
    assert same_game(game, played(*plays))


def test_a_blank_yields_to_a_letter_that_may_be_one_of_two():
    proposal = scored(seen(WITH_BLANK), showing(HOUSE, AT, doubts={"I8": {"S": 0, "Z": -1}}))[1]
    assert proposal.repairs == mends("misread", "I8", "S")


def test_a_scrap_of_paper_that_is_gone_was_no_tile():
    game, proposal, _ = scored(seen(drawn("F8", "HOUSE?")), showing(HOUSE, AT))
    assert (kinds(proposal), same_game(game, played(HOUSE, AT))) == (["surplus"], True)


def test_a_named_blank_stands():
    memory = Memory().after(seen(WITH_BLANK), NAMED, confirmed=False)
    proposal = infer_move(played(NAMED), showing(HOUSE, AT), memory=memory)
    assert (proposal.repairs, advice(proposal)) == ((), ["swapped_blank"])


def test_a_blank_of_two_photos_stands_and_a_letter_in_its_place_is_asked_about_each_time():
    photos = [
        seen(WITH_BLANK),
        showing(WITH_BLANK, AT),
        showing(HOUSE, AT, PAL),
        showing(HOUSE, AT, PAL, CAT),
    ]
    for count in (3, 4):
        proposal = scored(*photos[:count])[1]
        assert (proposal.repairs, proposal.reasons) == ((), ("swapped_blank",))


def test_a_true_swap_keeps_its_score_and_is_no_question_afterwards():
    start = played(rules=replace(Rules.for_language("en"), swap_blanks=True))
    photos = [
        seen(WITH_BLANK),
        showing(WITH_BLANK, AT),
        showing(HOUSE, AT, PAL),
        showing(HOUSE, AT, PAL, CAT),
    ]
    game, proposal, _ = scored(*photos[:3], game=start)
    assert (kinds(proposal), game.turns[0].score) == (["swapped"], played(WITH_BLANK).totals[0])
    assert scored(*photos, game=start)[1].status == "sure"


def test_a_letter_that_was_seen_well_stays_one_however_often_a_sheen_takes_its_ink():
    wiped = [showing(WITH_BLANK, *plays) for plays in ([AT], [AT, PAL], [AT, PAL, CAT])]
    game, proposal, _ = scored(seen(HOUSE), *wiped)
    assert (proposal.status, same_game(game, played(HOUSE, AT, PAL, CAT))) == ("sure", True)


def test_a_blank_that_was_entered_as_a_letter_is_put_right():
    assert kinds(infer_move(played(HOUSE), showing(WITH_BLANK, AT))) == ["misread"]
