import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

import vision
from benchmarks.videos import film, write_video
from engine import Board, Play
from tests.vision.positions import STUDIO, down, drawn, played, seen
from tilesight.cli import main, video
from tilesight.table import Seat, Table
from tilesight.watch import Watcher
from training.render.camera import Viewpoint
from training.render.scene import Obstacle

RATE = 5
HOUSE, CAT, REE = drawn("F8", "HOUSE"), down("I9", "CAT"), drawn("J11", "REE")


def board_of(*plays):
    return Board(item for play in plays for item in play.items())


class Filming:
    def __init__(self, rules=None, **options):
        self.table = Table(played(rules=rules))
        self.watcher = Watcher(self.table, **options)
        self.time, self.outcomes = 0.0, []

    def show(self, *plays, seconds=1.4, studio=STUDIO, obstacles=(), light=1.0):
        photo = (studio.photo(board_of(*plays), obstacles) * light).astype(np.uint8)
        for frame in film([photo], studio.size, RATE, seconds):
            self.time += 1 / RATE
            self.outcomes += self.watcher.feed(self.time, frame)

    def lay(self, *plays, seconds=1.4, **scene):
        """A hand comes and goes, and then these tiles lie there."""
        self.show(*plays, seconds=0.4, obstacles=[Obstacle("hand", 8, 9)])
        self.show(*plays, seconds=seconds, **scene)

    @property
    def plays(self):
        return [event.tiles for event in self.table.game.events]

    @property
    def proposed(self):
        return [event.tiles for event in self.table.propose().then[0]] if self.table.open_photo else []


def test_tiles_laid_one_by_one_are_one_turn():
    filming = Filming(unattended=True)
    for word in ("..U", "H.U", "HOU", "HOUS", "HOUSE"):
        filming.lay(drawn("F8", word))
    assert (filming.plays, filming.proposed) == ([], [HOUSE])
    for word in ("C", "CA", "CAT"):
        filming.lay(HOUSE, down("I9", word))
    filming.watcher.finish()
    assert filming.plays == [HOUSE, CAT]


def test_a_word_tried_and_taken_back_is_no_turn():
    filming = Filming(unattended=True)
    filming.lay(down("H6", "WORD"))
    filming.lay()
    assert filming.proposed == []
    filming.lay(HOUSE)
    filming.lay(HOUSE, down("F9", "AT"))
    filming.lay(HOUSE, CAT)
    filming.watcher.finish()
    assert filming.plays == [HOUSE, CAT]


def test_the_next_players_hook_is_not_added_to_the_last_word():
    filming = Filming(unattended=True)
    filming.lay(HOUSE, seconds=8)
    filming.lay(HOUSE, down("K8", "S"))
    filming.lay(HOUSE, down("K8", "SO"))
    filming.watcher.finish()
    assert filming.plays == [HOUSE, down("K8", "SO")]


def test_at_a_table_that_lays_words_in_one_go_a_lengthened_word_is_a_new_turn():
    plays = [
        HOUSE,
        CAT,
        REE,
        down("L12", "G"),
        drawn("C8", "DOG"),
        down("C9", "OG"),
        down("C11", "S"),
        drawn("L13", "O"),
    ]
    filming = Filming(unattended=True)
    for count in range(len(plays)):
        filming.lay(*plays[: count + 1])
    filming.watcher.finish()
    assert filming.plays == plays


def test_nothing_is_proposed_while_a_hand_rests_on_the_board():
    filming = Filming()
    filming.show(HOUSE, seconds=4, obstacles=[Obstacle("hand", 3, 12)])
    assert filming.proposed == []
    filming.show(HOUSE)
    assert filming.proposed == [HOUSE]


@pytest.mark.parametrize("auto_confirm, committed", [(False, []), (True, [HOUSE])])
def test_the_next_play_confirms_only_when_the_players_chose_so(auto_confirm, committed):
    filming = Filming(auto_confirm=auto_confirm)
    filming.lay(HOUSE)
    filming.lay(HOUSE, CAT)
    assert filming.plays == committed
    assert board_of(*filming.plays, *filming.proposed) == board_of(HOUSE, CAT)


def test_a_proposal_to_check_waits_for_a_person():
    filming, two_zs = Filming(auto_confirm=True), drawn("F8", "JAZZ")
    filming.lay(two_zs)
    filming.lay(two_zs, down("G9", "ND"))
    assert filming.plays == []


def test_a_tap_confirms_and_the_watcher_goes_on_from_there():
    filming = Filming()
    filming.lay(HOUSE)
    filming.table.commit(*filming.table.propose().then[0], photo=filming.table.open_photo)
    filming.lay(HOUSE, drawn("K8", "S"))
    assert (filming.plays, filming.proposed) == ([HOUSE], [drawn("K8", "S")])


@pytest.mark.parametrize("discarded", [False, True])
def test_an_undone_turn_comes_back_and_only_a_person_commits_it_again(discarded):
    filming = Filming(auto_confirm=True)
    filming.lay(HOUSE)
    filming.lay(HOUSE, CAT)
    photo, person = filming.table.game.events[0].photo, Seat(filming.table)
    filming.table.undo()
    filming.lay(HOUSE, CAT)
    draft = person.shown().draft
    assert (filming.plays, draft.tiles, draft.photo) == ([], HOUSE, photo)
    if discarded:
        person.discard(draft)
    else:
        person.commit(person.shown())
    filming.show(HOUSE, CAT)
    filming.lay(HOUSE, CAT, REE)
    assert filming.plays == ([] if discarded else [HOUSE, CAT])


def test_a_move_that_is_proposed_already_keeps_its_photo():
    filming = Filming()
    filming.table.submit(vision.Photo(STUDIO.photo(HOUSE)))
    photo = filming.table.open_photo
    filming.lay(HOUSE)
    assert filming.table.open_photo == photo


def test_a_mark_that_the_players_said_is_no_tile_is_not_proposed_again(monkeypatch):
    filming, marked = Filming(), seen(HOUSE, doubts={"K8": {"?": 0, ".": -7}})
    monkeypatch.setattr(filming.watcher.lookout, "feed", lambda *_, small: marked)
    filming.show(seconds=0.2)
    assert filming.proposed == [drawn("F8", "HOUSE?")]
    filming.table.commit(Play(0, HOUSE), photo=filming.table.open_photo)
    filming.show(seconds=0.2)
    assert filming.table.open_photo is None


def test_a_play_that_the_rules_forbid_is_explained_and_stops_nothing():
    filming = Filming(replace(played().rules, shortest_word=3), unattended=True)
    filming.table.commit(Play(0, HOUSE))
    filming.lay(HOUSE, drawn("J9", "AT"))
    assert filming.watcher.trouble is None, "the word may be half laid"
    filming.show(HOUSE, drawn("J9", "AT"), seconds=10)
    assert (filming.watcher.trouble.code, filming.proposed) == ("word_too_short", [])
    filming.lay(HOUSE, CAT)
    assert (filming.watcher.trouble, filming.proposed) == (None, [CAT])


def test_a_bump_a_turned_board_and_other_light_are_survived():
    filming = Filming(unattended=True)
    filming.lay(HOUSE)
    filming.show(HOUSE, studio=replace(STUDIO, shift=(40, 25)))
    filming.lay(HOUSE, CAT, studio=replace(STUDIO, viewpoint=Viewpoint(seat=np.pi / 2)))
    filming.lay(HOUSE, CAT, REE, light=0.5)
    filming.watcher.finish()
    assert filming.plays == [HOUSE, CAT, REE]


def watched(capsys, source, *flags):
    status = main(["watch", str(source), "--lang", "en", "--json", *flags])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_video_prints_each_turn_when_the_next_begins(capsys, tmp_path):
    photos = [STUDIO.photo(board_of(*plays)) for plays in ([], [HOUSE], [HOUSE, CAT])]
    write_video(tmp_path / "game.mp4", film(photos, STUDIO.size, RATE), STUDIO.size, RATE)
    status, answers = watched(capsys, (tmp_path / "game.mp4").rename(tmp_path / "večer 1.mp4"))
    assert (status, [answer["moves"][0]["word"] for answer in answers]) == (0, ["HOUSE", "SCAT"])
    assert 5.5 < answers[0]["time"] < answers[1]["time"] < 8


def test_a_file_that_is_no_video_is_refused(capsys, tmp_path):
    (tmp_path / "notes.mp4").write_text("no video")
    for name in ("notes.mp4", "absent.mp4"):
        status, (answer,) = watched(capsys, tmp_path / name)
        assert (status, answer["status"]) == (1, "refused")


def test_an_unplugged_camera_keeps_the_game_and_says_so(capsys, monkeypatch):
    photo, clock = STUDIO.photo(HOUSE), iter(np.arange(0, 99, 0.2))

    class Camera:
        def __init__(self, number):
            self.left = 10

        def grab(self):
            self.left -= 1
            return self.left >= 0

        def retrieve(self):
            return True, photo

        isOpened = set = release = lambda *_: True

    monkeypatch.setattr(cv2, "VideoCapture", Camera)
    monkeypatch.setattr(video, "monotonic", lambda: next(clock))
    status, (turn, trouble) = watched(capsys, 0)
    assert (status, turn["moves"][0]["word"]) == (1, "HOUSE")
    assert "Plug it in" in trouble["error"]
