from engine import BLANK, End, Play, Square
from tests.games import new_game, tiles
from tests.page.screens import Screen


def test_a_blank_in_a_best_word_is_named_on_the_winners_screen(site):
    game = new_game().after(Play(0, tiles("H8", "C.T") | {Square.parse("I8"): BLANK}), End(((), ())))
    screen = Screen(game=site.store.create_game(game))
    assert screen.parts["recap"]["players"][0]["best"] == "C?T · 8"
    screen.tap("blank-I8-A")
    assert screen.parts["recap"]["players"][0]["best"] == "CaT · 8"
    assert "blank-I8-A" not in screen.buttons
