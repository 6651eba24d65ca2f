"""A game for one, racks that are tapped in, and missed whole racks as puzzles."""

from engine import End, Pass, Play
from tests.games import edited, new_game, tiles
from tests.page.screens import Screen


def tap_in(screen, letters):
    screen.tap("tap-rack")
    for letter in letters:
        screen.tap(f"pool-{letter}")
    return screen.tap("keep-rack")


def held(screen):
    return "".join(button.label for name, button in screen.buttons.items() if name.startswith("held-"))


def test_the_best_play_and_the_share_come_with_the_commit_and_not_before(site):
    screen = tap_in(Screen(game=site.store.create_game(new_game("Ann"))), "READING")
    screen.tap("by-hand").lay(tiles("H8", "READ"))
    assert "72" not in screen.text + Screen(**screen.address, view="review").text
    said = screen.tap(screen.main_button).reload().buttons["solo-result"].label
    assert said.endswith("(+72). You scored 10. 13% so far: 10 of 72 points")
    assert len(screen.tap("solo-result").parts["review-board"]["marked"]) == 7

    assert held(screen.tap("back").tap("tap-rack")) == "GIN"
    screen.tap("back").tap("by-hand").lay(tiles("L8", "Y"))
    screen.tap(screen.main_button).tap("to-racks")
    assert "Ann: 1 of 2 racks known" in screen.text


def test_a_rack_is_tapped_in_between_people_and_never_begins_with_the_tiles_kept(site):
    game_id = site.store.create_game(new_game("Ann", "Ben"))
    assert "tap-rack" not in Screen(game=game_id).buttons
    site.store.people.set_keeps_racks(site.store.people.named("Ann").id, True)
    screen = tap_in(Screen(game=game_id), "DEEDING")
    edited(site.table(game_id, {}), lambda game: game.after(Play(0, tiles("H8", "DEED")), Pass(1)))
    assert not held(screen.run().tap("tap-rack"))
    edited(site.table(game_id, {}), lambda game: game.after(End(((), ()))))
    assert "Ann: 1 of 1 racks known" in Screen(game=game_id, view="racks").text


def test_a_missed_whole_rack_comes_back_until_it_is_solved(site):
    missed = Play(0, tiles("H8", "READ"), rack=tuple("READING"))
    site.store.create_game(new_game("Ann", "Ben").after(missed, End(((), ()))))
    ann, ben = (site.store.people.named(name).id for name in ("Ann", "Ben"))
    assert "to solve" not in Screen(view="person", person=ben).text

    screen = Screen(view="person", person=ann).tap("A D E G I N R")
    assert "62 points more" in screen.tap("to-better").text
    screen.tap("to-person").tap("A D E G I N R")
    assert "Not in the word list: RAEDING" in screen.lay(tiles("H8", "RAEDING")).text
    assert "Solved" not in screen.lay(tiles("H8", "GRAND")).text
    screen.tap("to-person").tap("A D E G I N R")
    assert "Solved!" in screen.lay(tiles("H8", "GRAINED")).text
    assert "to solve" not in screen.tap(screen.main_button).text
    assert (screen.address["person"], "game" in screen.address) == (ann, False)
