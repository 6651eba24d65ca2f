"""A proposal is the whole change: the repairs to earlier turns, and the new turn."""

from dataclasses import replace

import pytest

import vision
from engine import IllegalMoveError, Play, Square, Tile
from tests.table.shots import shot_of
from tests.vision.positions import down, drawn, played, seen
from tilesight.i18n import LANGUAGES
from tilesight.table import Table
from tilesight.table.unattended import commit_open_photo

HOUSE, HAT, CAT = drawn("F8", "HOUSE"), down("F9", "AT"), down("I9", "CAT")
MOUSE = drawn("F8", "MOUSE")


def send(screen, *plays, **doubts):
    board = plays[0]
    for play in plays[1:]:
        board = board.with_tiles(play)
    screen.send_photo(shot_of(seen(board, **doubts)).to_jpeg())
    return screen


def after_glare(host, **address):
    """HOUS is committed, and the next photo shows HOUSE and HAT."""
    table, screen = host.open(played(), **address)
    send(screen, HOUSE, hidden=["J8"]).tap(screen.main_button)
    return table, send(screen, HOUSE, HAT)


def test_the_page_says_the_repair_the_new_turn_and_the_totals_and_commit_takes_all(host):
    table, screen = after_glare(host)
    assert (
        "Hidden in an earlier photo: E (J8). Turn 1 by A becomes HOUSE (16 points) instead of HOUS"
        in screen.text
    )
    assert "HAT 8" in screen.text
    assert "Totals afterwards: A 16 · B 8" in screen.text
    assert screen.buttons["decline-hidden-J8"].look == "quiet"
    assert screen.tap(screen.main_button).totals == played(HOUSE, HAT).totals == (16, 8)
    assert "Last change · turn 1 corrected to A: HOUSE, 16 points; B: HAT, 8 points" in screen.text
    assert table.open_photo is None


def test_one_undo_takes_the_whole_change_back_and_asks_again_also_after_a_restart(phone):
    table, screen = after_glare(phone)
    before = table.game
    screen.tap(screen.main_button).tap("Undo")
    assert table.game == before
    assert len(Table.open(phone.site.store, table.id).shown("").repairs) == 1
    assert screen.tap("Redo").totals == (16, 8)
    assert screen.tap("Undo").tap(screen.main_button).totals == (16, 8)


def test_a_declined_hidden_tile_is_a_new_one_and_can_be_accepted_after_all(phone):
    _, screen = after_glare(phone)
    screen.tap("No, leave it as it was")
    assert screen.main_button.label == "Commit"
    assert {len(split["plays"]) for split in screen.parts["splits"]["readings"]} == {2}
    screen.send("splits", {"id": screen.parts["splits"]["readings"][-1]["id"]})
    assert screen.reload().tap("Correct it after all").tap(screen.main_button).totals == (16, 8)


def test_a_persons_correction_outlasts_their_answer(phone):
    table, screen = phone.open(played(MOUSE))
    send(screen, HOUSE, CAT).lay(down("I9", "CUT")).tap("No, leave it as it was").tap("Commit")
    assert table.game.board == MOUSE.with_tiles(down("I9", "CUT"))


def test_a_question_stays_while_the_photos_contradict_the_game(host):
    table, screen = host.open(played(MOUSE))
    assert "The board has H (F8), not M (F8)" in send(screen, HOUSE, CAT).text
    screen.tap("No, leave it as it was").tap("Commit").reload()
    send(screen, HOUSE, CAT, drawn("J11", "REE"))
    assert "The photo still differs from the game. The board has H (F8), not M (F8)" in screen.text
    assert screen.main_button.label == "Commit", "the main button does not overrule a no"
    screen.tap("Correct it after all").tap("Correct and commit")
    assert table.game.totals == played(HOUSE, CAT, drawn("J11", "REE")).totals


def test_a_question_that_was_passed_by_comes_back(phone):
    _, screen = phone.open(played(MOUSE))
    send(screen, HOUSE, CAT).tap("Discard").tap("By hand").lay(CAT).tap("Commit")
    assert send(screen, HOUSE, CAT, drawn("J11", "REE")).main_button.label == "Correct and commit"


def test_a_photo_that_only_repairs_is_no_pass(phone):
    table, screen = phone.open(played(MOUSE))
    assert "The photo shows no new turn" in send(screen, HOUSE).text
    assert screen.tap(screen.main_button).totals == played(HOUSE).totals
    assert (len(table.game.turns), table.open_photo) == (1, None)


def test_a_tap_for_another_change_than_the_one_now_shown_does_nothing(laptop):
    table, screen = after_glare(laptop)
    commit = screen.main_button
    laptop.screen(table).tap("No, leave it as it was")
    screen.tap(commit)
    assert len(table.game.turns) == 1


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_kind_of_repair_has_its_words(phone, monkeypatch, language):
    def at(**faces):
        return {Square.parse(name): face and Tile(face) for name, face in faces.items()}

    game = played(drawn("F8", "HOU?E"), HAT, rules=replace(played().rules, swap_blanks=True))
    repairs = [
        vision.Repair("misread", 0, at(F8="M")),
        vision.Repair("hidden", 0, at(K8="S")),
        vision.Repair("surplus", 0, at(J8=None)),
        vision.Repair("moved", 1, at(F10=None, F7="T")),
        vision.Repair("dropped", 1, at(F9=None, F10=None)),
        vision.Repair("missed", 1, at(K8="S")),
        vision.Repair("swapped", 0, at(I8="S")),
    ]
    for repair in repairs:
        table = phone.table(game)
        proposal = vision.Proposal(status="check", reading=seen(game.board), repairs=(repair,))
        monkeypatch.setattr(vision, "infer_move", lambda *_, proposal=proposal, **__: proposal)
        screen = send(phone.screen(table, language=language), HOUSE)
        assert min(repair.tiles).name in screen.text or repair.kind == "moved"
        assert screen.tap(screen.main_button).totals == repair.apply(game).totals
        assert table.game.board == repair.apply(game).board != game.board
        assert table.undo() == game


def test_a_repair_is_not_kept_when_the_new_turn_fails(monkeypatch):
    table = Table(game := played(MOUSE))
    table.submit(shot_of(reading := seen(HOUSE.with_tiles(CAT))), reading=reading)
    illegal = replace(table.infer(reading), then=((Play(1, drawn("A1", "CAT")),),))
    assert illegal.repairs
    monkeypatch.setattr(vision, "infer_move", lambda *_, **__: illegal)
    with pytest.raises(IllegalMoveError):
        commit_open_photo(table)
    assert (table.game, table.revision) == (game, 0)


def test_only_a_correction_counts_as_a_persons_word(phone):
    table, screen = phone.open(played())
    send(screen, HOUSE).tap("Commit")
    send(screen, HOUSE, CAT).lay(down("I9", "CUT")).tap("Commit")
    evidence = [phone.site.store.photo(table.id, event.photo).evidence for event in table.game.events]
    assert evidence == ["unattended", "confirmed"]


@pytest.mark.parametrize("swapped", [False, True])
def test_a_letter_in_place_of_a_blank_is_a_swap_or_was_misread_as_the_players_say(phone, swapped):
    table, screen = phone.open(game := played(drawn("F8", "HOUsE")))
    screen.send_photo(shot_of(seen(HOUSE.with_tiles(HAT))).to_jpeg())
    screen.tap("swap-I8" if swapped else "I8 was S all along: score that turn again").tap(screen.main_button)
    true = played(HOUSE, HAT).totals
    assert screen.totals == ((game.totals[0], true[1]) if swapped else true)
    assert table.game.rules.swap_blanks == swapped
