"""Presets, challenges, remedies and records through the page."""

from dataclasses import replace

from engine import End, FailedChallenge, Game, Pass, Points, Rules, Square, SwapBlank
from tests.engine.helpers import new_game, play
from tests.page.screens import Screen


def stored(site, screen):
    return site.store.saved_game(screen.address["game"]).game


def test_a_preset_is_remembered_and_nothing_of_it_sticks_to_the_next(site):
    screen = Screen().choose("Language of the tiles", "German").choose("Rules", "Classic German edition")
    assert stored(site, screen.tap("start")).rules == Rules.for_language("de", preset="classic")
    assert "The old tile values" in screen.open(view="new").text
    screen.choose("Rules for clubs", "German competition")
    assert "going out gains what the other loses" in screen.text
    assert stored(site, screen.tap("start")).rules == Rules.for_language("de", preset="german-competition")


def test_the_options_of_clubs_and_the_house_rule_are_chosen_in_a_running_game(site):
    game = new_game(play(0, "H8", "CaT"), End([[], list("DEEEEEE")]), Points(0, -16, "why"))
    screen = Screen(game=site.store.create_game(game), view="options")
    screen.fill("A blank may be swapped for its letter", True).fill("Points that the player gains", 5)
    screen.fill("Those points count for each word challenged", True).fill("The challenger loses a turn", True)
    screen.fill("Failed challenges that cost no turn yet", 2).fill("Level totals are a draw", True)
    assert "A draw: Ann" in screen.tap("Score again").text
    assert stored(site, screen).rules == replace(
        game.rules,
        swap_blanks=True,
        challenge_bonus=5,
        challenge_bonus_per_word=True,
        challenge_loses_turn=True,
        free_challenges=2,
        level_is_draw=True,
    )


def test_the_czech_preset_ends_after_three_rounds_and_a_stored_game_keeps_its_own_end():
    today = new_game(lang="cs", preset="czech-competition")
    earlier = today.to_dict()
    earlier["rules"] |= {"scoreless_turns": 0}
    for game, passes in ((today, 6), (Game.from_dict(earlier), 4)):
        while not game.ending:
            game = game.after(Pass(game.on_turn))
        assert len(game.turns) == passes


def test_a_cross_word_is_challenged_with_its_blank_named_and_a_settled_play_says_so(site):
    options = {"preset": "czech-competition", "challenge_bonus": 5, "challenge_bonus_per_word": True}
    game = new_game(play(0, "H8", "C?T"), play(1, "K8", "SO", down=True), **options)
    screen = Screen(game=site.store.create_game(game), view="challenge")
    assert "Ben gains 10 points. That is failed challenge number 1 for Ann" in screen.text
    assert "Which letter is the blank in C?TS, on I8?" in screen.text
    assert "Ben gains 5 points." in screen.fill("SO", False).text
    screen.tap("A")
    assert (screen.field("CaTS").value, screen.field("SO").value) == (True, False)
    assert "Ann to play" in screen.tap("The play stands").text
    assert stored(site, screen).turns[-1].challenged[0].text == "CATS"

    assert "Ann has challenged CaTS already" in screen.tap("Challenge").text
    assert not screen.field("CaTS").value
    assert "Ann has challenged SO already" in screen.tap("The play stands").tap("Challenge").text
    assert "The play stands" not in [button.label for button in screen.buttons.values()]
    assert "Ann loses a turn" in screen.fill("Challenge it again", True).text
    assert "Ben to play" in screen.tap("The play stands").text
    assert [type(event) for event in stored(site, screen).events[2:]] == [FailedChallenge] * 3


def test_the_first_remedy_after_other_player_keeps_that_correction(site):
    game = new_game(play(0, "H8", "CaT"), play(1, "K8", "S"), play(0, "H9", "O"), swap_blanks=True)
    screen = Screen(game=site.store.create_game(game), view="edit", turn=2)
    screen.choose("What is to be done?", "Other player").choose("Whose turn was it?", "Ann")
    assert "no longer fit" in screen.tap("Save the change").text
    assert screen.tap(
        next(name for name in screen.buttons if name.startswith(("passes", "order")))
    ).totals == (13, 4)

    screen.tap("4. Ben: CO H8 (+4)").choose("What is to be done?", "Insert before")
    screen.fill("A blank was swapped for its letter", True).tap("Save the change")
    assert "4. Ben: Blank swapped for A" in screen.text
    assert stored(site, screen).events[3] == SwapBlank(1, Square.parse("I8"), "A")


def test_a_record_whose_names_may_be_in_another_code_page_says_so(site):
    record = "#player1 a Jiří\n#player2 b Ann\n>a: 8H CAT +10 10\n".encode("cp1250")
    assert "If “Jiøí” is spelled wrongly" in Screen(view="history").upload("game.gcg", record).text
