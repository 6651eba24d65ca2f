"""Games by the rules through the page: from the draw to the winner, and putting things right."""

from dataclasses import replace

from playwright.sync_api import expect

from engine import End, Pass, TileSet, gcg
from tests.engine.helpers import nearly_over, new_game, play
from tilesight.rights import Role

ENGLISH = TileSet.for_language("en")


def chip(phone, group, label):
    phone.settle()
    phone.page.get_by_label(group, exact=True).locator("button", has_text=label).first.click()


def select(phone, label, option):
    phone.settle()
    field = phone.page.get_by_role("combobox", name=label).last
    # Scrolling closes the list, and its event comes a frame late.
    field.scroll_into_view_if_needed()
    phone.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    field.click()
    phone.page.get_by_role("option", name=option, exact=True).click()


def fill(phone, label, text):
    phone.settle()
    field = phone.page.get_by_label(label, exact=True)
    field.fill(text)
    field.press("Enter")


def unfold(phone, title):
    phone.settle()
    phone.page.locator("summary", has_text=title).click()


def by_hand(phone):
    # The game's own board is still there for a moment, and would swallow the first tap.
    phone.tap("By hand")
    phone.sees("Enter the move of")
    phone.settle()


def enter(phone, square, letters, word, score, *, down=False, then="Commit"):
    by_hand(phone)
    phone.lay(square, letters, down=down)
    phone.sees_move(word, score)
    phone.tap(then)


def answer(phone, name, faces=""):
    """The player who is asked taps these tiles, and says that there are no more."""
    expect(phone.page.get_by_role("heading", name="Which tiles do you have left?")).to_contain_text(name)
    rack = phone.page.locator('[class*="st-key-faces-rack-"] button')
    for face in faces:
        phone.settle()
        phone.page.locator(f'[data-tap="pool-{face}"]').click()
        expect(rack.last).to_have_text(face)
    phone.tap("That is all" if faces else "I have none left")


def download(phone, label):
    with phone.page.expect_download() as started:
        phone.tap(label)
    return started.value.suggested_filename, started.value.path().read_bytes()


def test_three_players_from_the_draw_to_the_winner(device, server):
    phone = device(table=server.new_table())
    for number, name in enumerate(("Ann", "Ben", "Cy"), start=1):
        fill(phone, f"Player {number}", name)
    unfold(phone, "Who begins?")
    chip(phone, "The first turn", "Draw tiles")
    for name, face in (("Ann", "D"), ("Ben", "B"), ("Cy", "B"), ("Ben", "A"), ("Cy", "?")):
        phone.sees(f"Which tile did {name} draw?")
        phone.tap(face)
    phone.sees("Draw again: Ben, Cy")
    phone.sees("Cy begins")
    phone.tap("Start game")

    enter(phone, "H8", "CAT", "CAT", 10)
    phone.sees("Ann to play")
    enter(phone, "K8", "S", "CATS", 6)
    for name in ("Ben", "Cy", "Ann") * 2:
        phone.sees(f"{name} to play")
        phone.tap("Pass")
    phone.sees("Everyone has passed twice")
    phone.tap("Enter the tiles left")
    for name, faces in (("Ann", "E"), ("Ben", ""), ("Cy", "Q")):
        answer(phone, name, faces)
    phone.tap("Finish all the same")
    phone.sees("Ann wins")
    phone.sees_totals(5, 0, 0)

    phone.tap("Correct the tiles left")
    phone.page.locator('[data-tap="change-rack-2"]').click()
    phone.page.locator(".st-key-faces-rack-2 button").click()
    answer(phone, "Cy", "N")
    phone.tap("Finish all the same")
    phone.sees("Cy wins")
    phone.reload()
    phone.sees_totals(5, 0, 9)


def test_challenged_plays_through_to_the_winner(device, server):
    # So few tiles that the game is short: two racks of three, and three in the bag.
    few = tuple((letter, "CATZOOSQE".count(letter), ENGLISH.value(letter)) for letter in "ACEOQSTZ")
    game = new_game(tiles=replace(ENGLISH, tiles=few, blanks=0), rack=3, challenge_cost=10)
    phone = device(game=server.new_game(game))
    enter(phone, "H8", "TCA", "TCA", 60, then="Challenge")
    phone.tap("Look it up")
    phone.sees("not in this list")
    phone.sees("Word list: SCOWL 80")
    phone.tap("Take the play back")
    phone.sees("Ben to play")
    phone.sees_totals(0, 0)
    phone.tap("Pass")
    phone.sees("Ann to play")
    enter(phone, "H8", "CAT", "CAT", 60)

    phone.sees("Ben to play")
    enter(phone, "K8", "ZOO", "ZOO", 77, down=True)
    phone.sees("Ben has laid the last tile")
    expect(phone.page.get_by_text("this list")).to_have_count(0)
    phone.tap("Challenge")
    phone.page.get_by_test_id("stCheckbox").get_by_text("CATZ").click()
    expect(phone.page.get_by_role("checkbox", name="CATZ")).not_to_be_checked()
    phone.tap("Look it up")
    expect(phone.page.locator(".ts-verdict > span")).to_have_text(["✓ in this list"])
    phone.tap("The play stands")
    phone.sees_totals(50, 77)

    phone.tap("Count and finish")
    phone.sees("Ben wins")
    phone.sees_totals(38, 89)


def test_tiles_on_no_rack_are_shown_before_three_players_finish(device, server):
    game = nearly_over("ATQEXI", (0, 50, 0), players=3).after(play(0, "O8", "AT", down=True))
    phone = device(game=server.new_game(game))
    phone.sees("Ann has laid the last tile")
    phone.tap("Enter the tiles left")
    answer(phone, "Ben", "Q")
    answer(phone, "Cy", "E")
    phone.sees("2 tiles are neither on the board nor on a rack")
    expect(phone.button("Count and finish")).to_have_count(0)
    phone.tap("Cy has them")
    phone.tap("Count and finish")
    phone.sees_totals(game.totals[0] + 20, 40, -10)


def test_a_turn_is_split_the_order_follows_and_all_can_be_undone(device, server):
    phone = device(game=server.new_game(new_game(play(0, "H8", "CATS"), play(1, "H9", "O"))), view="edit")
    phone.tap("1. Ann: CATS H8 (+12)")
    chip(phone, "What is to be done?", "Split in two")
    chip(phone, "Which tiles came in the second turn?", "K8")
    phone.sees("2. Ben: CATS H8 (+6)")
    phone.tap("Save the change")
    phone.sees("1 turn no longer fits")
    phone.tap("Give it to Ann; the later turns follow on")
    phone.sees_totals(14, 6)

    phone.tap("1. Ann: CAT H8 (+10)")
    phone.square("H8").click()
    phone.pick("R")
    phone.sees("Totals afterwards: Ann 8 · Ben 4")
    phone.tap("Save the change")
    phone.sees_totals(8, 4)

    unfold(phone, "Add or take points by hand")
    chip(phone, "For whom?", "Ann")
    chip(phone, "Add or take?", "Take")
    fill(phone, "Points", "3")
    fill(phone, "Reason", "![x](y) *peeked*")
    phone.tap("Record the points")
    phone.sees("4. Ann: ![x](y) *peeked* (-3)")
    for totals in ((8, 4), (14, 6), (10, 10), (12, 4)):
        phone.tap("Undo")
        phone.sees_totals(*totals)


def test_a_preset_is_remembered_and_values_change_mid_game(device, server):
    phone = device(table=server.new_table())
    select(phone, "Language of the tiles", "German")
    unfold(phone, "Rules and tiles")
    chip(phone, "Rules", "Learners")
    phone.sees("Learners · ")
    phone.tap("Start game")
    phone.sees("to play")
    rules = server.stored(phone.game_id).game.rules
    assert (rules.tiles.key, rules.check_words) == ("de", True)

    phone.menu("New game")
    phone.sees("Learners · ")

    phone.open(game=server.new_game(new_game(play(0, "H8", "TAT"), lang="de")), view="options")
    phone.page.get_by_text("Our tiles carry other numbers").click()
    fill(phone, "T", "3")
    phone.sees("Totals afterwards: Ann 14")
    phone.tap("Score again")
    phone.sees_totals(14, 0)


def test_learners_see_the_verdict_of_their_own_list_before_they_commit(device, server):
    game = server.new_game(new_game(lang="it", preset="learners"))
    phone = device(game=game, view="words")
    words = {"name": "*Nostre* parole.txt", "mimeType": "text/plain", "buffer": "città\ncasa\n".encode()}
    phone.page.locator('[data-testid="stFileUploader"] input').set_input_files(words)
    phone.tap("Use this list")
    phone.sees("In use: your list *Nostre* parole")
    phone.open(game=game)
    by_hand(phone)
    phone.lay("H8", "CITTA")
    phone.sees("✓ in this list")
    phone.sees("Word list: *Nostre* parole")


def test_a_game_is_exported_imported_stepped_through_counted_and_deleted(device, server):
    game = new_game(play(0, "H8", "READINg"), Pass(1), End([[], ["Q"]]))
    table = server.new_table()
    phone = device(role=Role.TABLE, at=table, game=server.new_game(game, table=table), view="export")
    assert b"READINg" in download(phone, "Score sheet (CSV)")[1]
    assert b"Ann wins" in download(phone, "Page to print")[1]
    unfold(phone, "Advanced")
    name, data = download(phone, "Game record (GCG)")
    assert (name, gcg.loads(data).game) == ("tilesight-Ann-Ben.gcg", game)

    phone.menu("Past games")
    expect(phone.button("Review")).to_have_count(1)
    unfold(phone, "Advanced")
    record = {"name": name, "mimeType": "text/plain", "buffer": data}
    phone.page.locator('[data-testid="stFileUploader"] input').set_input_files(record)
    phone.tap("Import this game")
    phone.sees("1. Ann: READINg H8 (+66)")
    assert server.stored(phone.game_id).game == game
    phone.tap("Next ›")
    phone.sees("2. Ben: Pass")
    expect(phone.page.locator(".ts-chart > img")).to_be_visible()

    phone.menu("Statistics")
    expect(phone.page.locator(".ts-stats").first.locator("dd")).to_have_text(
        ["1 of 1", "66", "READINg (66)", "1"]
    )
    phone.menu("Past games")
    phone.button("Delete").first.click()
    phone.tap("Delete for good")
    expect(phone.button("Delete for good")).to_have_count(0)
    expect(phone.button("Review")).to_have_count(1)
    assert [saved.kind for saved in server.store.games(place=table)] == ["played"]
