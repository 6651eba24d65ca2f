"""When photos fail or were forgotten: just the points, and catching up."""

import uuid

import pytest

from engine import Board, Game, Pass, Play, Scored, gcg
from tests.games import DEMO, demo_after, new_game, tiles
from tests.table.shots import NO_BOARD, shot, shot_of
from tilesight.table import catching_up
from tilesight.table.draft import Draft, DraftPlay
from vision import VisionError


def send(screen, number):
    screen.send_photo(shot(number).to_jpeg())
    return screen


def points(screen, name, number):
    if "points" not in screen.buttons:
        screen.unfold("points")
    return screen.tap("points", typed={f"Points for {name}": str(number)})


def test_a_number_and_one_tap_make_a_turn_when_the_photo_fails(host):
    table, screen = host.open(demo_after(1))
    assert "points" not in screen.buttons
    assert "Type the points first" in send(screen, NO_BOARD).tap("points").text
    assert points(screen, "B", 13).totals == (10, 13)
    assert (table.game.wordless, table.open_photo) == ((1,), None)
    assert screen.field("Points for A").value is None
    assert screen.tap("Undo").totals == (10, 0)


@pytest.mark.parametrize("typed", ["-4", "12.5", "100000"])
def test_what_is_no_score_makes_no_turn(phone, typed):
    table, screen = phone.open(new_game())
    assert "whole number" in points(screen, "A", typed).text
    assert not table.game.events


def test_a_whole_game_of_points_has_no_board_and_ends_with_the_racks(phone):
    table, screen = phone.open(new_game())
    points(points(points(screen, "A", 30), "B", 35), "A", 0)
    assert [type(event) for event in table.game.events] == [Scored, Scored, Pass]
    assert screen.main_button.name == "points"
    assert "board" not in screen.parts and "Bag" not in screen.text
    screen.tap("End game").tap("I have none left")
    screen.tap(next(name for name in screen.buttons if name.endswith("-Q"))).tap("That is all")
    assert "A wins" in screen.tap(screen.main_button).text
    assert screen.totals == (40, 25)
    for view in screen.menu_views:
        screen.open(game=table.id, view=view)


@pytest.mark.parametrize(
    "error", [VisionError("other_size", count=13), *map(VisionError, ["larger_board", "other_layout"])]
)
def test_a_refused_board_is_offered_its_points(host, error):
    _, screen = host.open(new_game())
    screen.send_photo(shot_of(error).to_jpeg())
    assert "You can still keep this game" in screen.text and not screen.parts["camera"]["prominent"]
    assert screen.tap(screen.main_button, typed={"Points for A": "48"}).totals == (48, 0)
    assert screen.main_button.name == "points" and "You can still" not in screen.text


def test_the_points_of_a_past_turn_can_be_changed_or_given_their_word(phone):
    table, screen = phone.open(new_game().after(Scored(0, 30)), view="edit", turn=1)
    assert screen.tap("save-edit", typed={"Points": "33"}).totals == (33, 0)
    screen.tap("turn-0").choose("Kind of turn", "Word laid").lay(tiles("H8", "CAT")).tap("save-edit")
    assert (screen.totals, table.game.wordless) == ((10, 0), ())


@pytest.mark.parametrize("typed", [13, 31])
def test_a_later_photo_gives_the_turn_its_word(phone, typed):
    table, screen = phone.open(demo_after(1).after(Scored(1, typed)))
    assert "SIGHT" in send(screen, 3).text
    assert ("31" in screen.text) == (typed == 31)
    screen.tap(screen.main_button)
    assert [(turn.word, turn.score) for turn in table.game.turns] == [
        (turn.word, turn.score) for turn in demo_after(3).turns
    ]
    assert screen.tap("Undo").totals == (10, typed)


def test_after_five_forgotten_photos_the_plays_are_tapped_in_order(phone):
    table, screen = phone.open(demo_after(1))
    send(screen, 6)
    true = demo_after(6)
    for turn in true.turns[1:-1]:
        assert "commit" not in screen.buttons
        laid = turn.event.tiles
        screen.tap(f"next-{min(laid)}-{max(laid)}").reload()
    assert screen.tap("blank-I4-A").tap("Commit").totals == true.totals
    assert [turn.word for turn in table.game.turns] == [turn.word for turn in true.turns]
    assert screen.tap("Undo").main_button.name == "commit"
    assert "Which came first, by B" in screen.tap("Another order").text


def test_points_get_their_word_among_forgotten_plays(phone):
    _, screen = phone.open(demo_after(2).after(Scored(0, 20)))
    assert "Turn 3 by A was PHOTO" in send(screen, 6).text
    for turn in DEMO.turns[3:5]:
        screen.tap(f"next-{min(turn.tiles)}-{max(turn.tiles)}")
    assert screen.tap("A").tap("Commit").totals == demo_after(6).totals


def test_a_pass_between_forgotten_plays(phone):
    table, screen = phone.open(demo_after(1))
    send(screen, 4).choose("Played by", "A")
    for turn in DEMO.turns[1:3]:
        screen.tap(f"next-{min(turn.tiles)}-{max(turn.tiles)}")
    screen.tap("Commit")
    assert [event.player for event in table.game.events if isinstance(event, Play)] == [0, 0, 1, 0]


def test_every_play_of_real_games_is_on_offer_and_mostly_among_the_likely(shared):
    offered = []
    for path in sorted((shared / "records").rglob("*.gcg"))[::7]:
        try:
            game = gcg.loads(path.read_bytes()).game
        except gcg.RecordError:
            continue
        plays = [
            turn.event for at, turn in enumerate(game.turns) if turn.breakdown and at not in game.withdrawn
        ]
        for start in range(0, len(plays) - 6, 6):
            base = Game(game.players, game.rules)
            for play in plays[:start]:
                base = base.after(Play(base.on_turn, play.tiles))
            draft = Draft(plays=tuple(DraftPlay(Board(play.tiles)) for play in plays[start : start + 6]))
            for play in plays[start : start + 5]:
                if draft.ordered < len(draft.plays) - 1:
                    [found] = [c for c in catching_up.candidates(base, draft) if c.tiles == play.tiles]
                    draft = catching_up.with_next(base, draft, found.tiles)
                    offered.append(found.likely)
                    assert not draft.preview(base).problem
    assert sum(offered) > 0.9 * len(offered) > 20


def choose_together(screen, *numbers):
    path, _, query = screen.parts["camera"]["url"].partition("?")
    for number in numbers:
        address = f"{path}/{uuid.uuid4().hex}?{query}&queued=1"
        assert screen.request("PUT", address, shot(number).to_jpeg()).status == 200
    return screen.run()


def test_photos_chosen_together_are_scored_in_turn(host):
    table, screen = host.open(new_game())
    assert choose_together(screen, 1, 2, 3, 4).totals == demo_after(4).totals
    assert (table.revision, table.desk.photos) == (4, frozenset())
    assert all(host.site.store.has_photo(table.id, event.photo) for event in table.game.events)


def test_they_stop_only_to_ask_and_outlast_a_restart(phone):
    table, screen = phone.open(new_game())
    assert "The board is unchanged" in choose_together(screen, 1, NO_BOARD, 2, 2, 3, 4).text
    table.reload()
    assert "still waiting" in screen.menu("end").text
    assert screen.tap("Same photo").totals == demo_after(4).totals
