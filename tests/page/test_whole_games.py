"""Games by the rules through the page: from the draw to the winner, and putting things right."""

from dataclasses import replace

from playwright.sync_api import expect

from engine import End, Pass, TileSet, gcg
from tests.engine.helpers import nearly_over, new_game, play
from tests.games import tiles
from tests.page.accessibility import faults
from tests.page.fields import chip, download, fill, select, unfold
from tests.page.screens import Screen
from tilesight.rights import Role

ENGLISH = TileSet.for_language("en")


def enter(screen, square, letters, *, down=False, then="commit"):
    return screen.tap("By hand").lay(tiles(square, letters, down=down)).tap(then)


def answer(screen, name, faces=""):
    """The player who is asked taps these tiles, and says that there are no more."""
    assert f"{name} Which tiles do you have left?" in screen.text
    for face in faces:
        screen.tap(f"pool-{face}")
    screen.tap("That is all" if faces else "I have none left")


def test_three_players_from_the_draw_to_the_winner(site):
    screen = Screen()
    for name in ("Ann", "Ben", "Cy"):
        screen.fill("A new name", name)
    screen.choose("The first turn", "Draw tiles")
    for name, face in (("Ann", "D"), ("Ben", "B"), ("Cy", "B"), ("Ben", "A"), ("Cy", "?")):
        assert f"Which tile did {name} draw?" in screen.text
        screen.tap(face)
    assert "Draw again: Ben, Cy" in screen.text and "Cy begins" in screen.text
    screen.tap("start")

    enter(screen, "H8", "CAT")
    enter(screen, "K8", "S")
    for name in ("Ben", "Cy", "Ann") * 2:
        assert f"{name} to play" in screen.text
        screen.tap("Pass")
    assert "Everyone has passed twice" in screen.text
    screen.tap("Enter the tiles left")
    for name, faces in (("Ann", "E"), ("Ben", "A"), ("Cy", "Q")):
        answer(screen, name, faces)
    screen.tap("finish")
    assert "Ann wins" in screen.text and screen.totals == (5, -1, 0)

    screen.menu("end").tap("change-rack-2").tap("Q")
    answer(screen, "Cy", "N")
    screen.tap("finish").reload()
    assert "Cy wins" in screen.text and screen.totals == (5, -1, 9)


def test_challenged_plays_through_to_the_winner(site):
    # So few tiles that the game is short: two racks of three, and three in the bag.
    few = tuple((letter, "CATZOOSQE".count(letter), ENGLISH.value(letter)) for letter in "ACEOQSTZ")
    game = new_game(tiles=replace(ENGLISH, tiles=few, blanks=0), rack=3, challenge_cost=10)
    screen = Screen(game=site.store.create_game(game))
    enter(screen, "H8", "TCA", then="Challenge").tap("Look it up")
    assert "not in this list" in screen.text and "By the free word list" in screen.text
    assert screen.main_button.name == "withdraw"
    assert screen.tap("Take the play back").totals == (0, 0)
    assert "Ben to play" in screen.text
    screen.tap("Pass")
    enter(screen, "H8", "CAT")
    enter(screen, "K8", "ZOO", down=True)
    assert "Ben has laid the last tile" in screen.text and "this list" not in screen.text

    screen.tap("Challenge").fill("CATZ", False).tap("Look it up")
    assert "in this list" in screen.text and "not in this list" not in screen.text
    assert screen.main_button.name == "stands"
    assert screen.tap("The play stands").totals == (50, 77)
    assert screen.tap("Count and finish").totals == (38, 89)
    assert "Ben wins" in screen.text


def test_tiles_on_no_rack_are_shown_before_three_players_finish(site):
    game = nearly_over("ATQEXI", (0, 50, 0), players=3).after(play(0, "O8", "AT", down=True))
    screen = Screen(game=site.store.create_game(game)).tap("Enter the tiles left")
    answer(screen, "Ben", "Q")
    screen.tap("held-2-2-X").tap("held-2-1-I").tap("That is all")
    assert "2 tiles are neither on the board nor on a rack" in screen.text
    assert screen.buttons["finish"].look != "main"
    assert screen.tap("Cy has them").tap("Count and finish").totals == (game.totals[0] + 20, 40, -10)


def test_a_turn_is_split_the_order_follows_and_all_can_be_undone(site):
    game = new_game(play(0, "H8", "CATS"), play(1, "H9", "O"))
    screen = Screen(game=site.store.create_game(game), view="edit").tap("1. Ann: CATS H8 (+12)")
    screen.choose("What is to be done?", "Split in two").choose("Which tiles came in the second turn?", "K8")
    assert "2. Ben: CATS H8 (+6)" in screen.text
    assert "1 turn no longer fits" in screen.tap("Save the change").text
    assert screen.tap("Give it to Ann; the later turns follow on").totals == (14, 6)

    screen.tap("1. Ann: CAT H8 (+10)").lay(tiles("H8", "RAT"))
    assert "Totals afterwards: Ann 8 · Ben 4" in screen.text
    assert screen.tap("Save the change").totals == (8, 4)

    screen.choose("For whom?", "Ann").choose("Add or take?", "Take").fill("Points", 3).tap("add-points")
    assert "4. Ann: Points by hand (-3)" in screen.text
    screen.fill("Points", 2).fill("Reason (if you like)", "![x](y) <b>peeked").tap("add-points")
    assert "![x](y) <b>peeked (+2)" in screen.text
    for totals in ((5, 4), (8, 4), (14, 6), (10, 10), (12, 4)):
        assert screen.tap("Undo").totals == totals


def test_values_change_mid_game(site):
    screen = Screen(game=site.store.create_game(new_game(play(0, "H8", "TAT"), lang="de")), view="options")
    assert "Totals afterwards: Ann 14" in screen.fill("Our tiles carry other numbers", True).fill("T", 3).text
    assert screen.tap("Score again").totals == (14, 0)


def test_learners_see_the_verdict_of_their_own_list_before_they_commit(site):
    game = site.store.create_game(new_game(preset="learners"))
    screen = Screen(game=game, view="words").upload("*Nostre* parole.txt", "città\ncasa\n".encode())
    assert "In use: your list *Nostre* parole" in screen.tap("Use this list").text
    screen.open(game=game).tap("By hand").lay(tiles("H8", "CITTA"))
    assert "✓ in this list" in screen.text and "By your list *Nostre* parole" in screen.text


def test_an_imported_game_is_shown_and_deleted(site):
    game = new_game(play(0, "H8", "READINg"), Pass(1), End([[], ["Q"]]))
    screen = Screen(view="history").upload("game.gcg", gcg.dumps(game).data).tap("Import this game")
    assert site.store.saved_game(screen.address["game"]).game == game
    assert "1. Ann: READINg H8 (+66)" in screen.text
    screen.menu("history").tap("Delete").tap("Delete for good")
    assert not site.store.games()


def test_fields_and_files_pass_between_the_browser_and_the_page(device, server):
    game = new_game(play(0, "H8", "READINg"), Pass(1), End([[], ["Q"]]))
    table = server.new_table()
    phone = device(role=Role.TABLE, at=table, game=server.new_game(game, table=table), view="export")
    assert b"READINg" in download(phone, "Score sheet (CSV)")[1]
    name, data = download(phone, "Save the file")
    assert (name, gcg.loads(data).game) == ("tilesight-Ann-Ben.gcg", game)

    phone.menu("Past games")
    unfold(phone, "Advanced")
    record = {"name": name, "mimeType": "text/plain", "buffer": data}
    phone.page.locator('[data-testid="stFileUploader"] input').set_input_files(record)
    phone.sees("This game is here already")

    phone.menu("New game")
    select(phone, "Language of the tiles", "German")
    unfold(phone, "Rules and tiles")
    chip(phone, "Rules", "Learners")
    phone.sees("Learners · ")
    assert faults(phone.page) == []
    fill(phone, "A new name", "Typed")
    # What is typed last counts, though nobody pressed Enter.
    phone.page.get_by_label("A new name").fill("Last")
    phone.page.locator('[data-tap="start"]').click()
    expect(phone.page.locator(".ts-total").first).to_contain_text("Typed")
    started = server.stored(phone.game_id).game
    assert (started.players[-1], started.rules.tiles.key, started.rules.check_words) == ("Last", "de", True)
