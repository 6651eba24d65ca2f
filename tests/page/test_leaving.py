from engine import Play
from tests.games import new_game, tiles
from tests.page.screens import Screen


def test_a_player_leaves_and_undo_brings_them_back(site):
    game = new_game("Ann", "Ben", "Cy").after(Play(0, tiles("H8", "CAT")))
    screen = Screen(game=site.store.create_game(game)).menu("leave").tap("Ben")
    assert "Ben has left" in screen.text and "Cy to play" in screen.text
    assert "leave-1" not in screen.menu("leave").buttons
    assert "Ben to play" in screen.tap("back").tap("back").tap("undo").text
