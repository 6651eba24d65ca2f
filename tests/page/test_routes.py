import io
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import ExifTags, Image

import vision
from tests.games import DEMO, demo_after, new_game


def put(server, game_id, content, photo_id=None, **headers):
    path = f"/api/games/{game_id}/photos/{photo_id or uuid.uuid4().hex}"
    return server.request("PUT", path, content, server.cookie() | headers)


def test_a_stored_photo_loses_its_metadata(server):
    exif, marked, game_id = Image.Exif(), io.BytesIO(), server.new_game(new_game())
    exif[ExifTags.Base.Artist] = "the photographer's home"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (50.0, 5.0, 15.0)}
    Image.open(DEMO.photos[0]).save(marked, "JPEG", exif=exif, comment="the photographer's home")
    assert put(server, game_id, marked.getvalue() + b"the photographer's home").status == 200
    table = server.stored(game_id)
    assert not Image.open(io.BytesIO(table.jpeg(table.open_photo))).getexif()
    assert b"photographer" not in server.store.database.path.read_bytes()


def test_a_photo_sent_many_times_arrives_once(server):
    game_id, photo_id = server.new_game(new_game()), uuid.uuid4().hex
    with ThreadPoolExecutor(4) as pool:
        answers = list(
            pool.map(lambda _: put(server, game_id, DEMO.photos[0].read_bytes(), photo_id), range(4))
        )
    assert {answer.status for answer in answers} == {200}
    assert server.stored(game_id).open_photo == photo_id


def test_photos_for_many_tables_at_once_are_not_mixed_up(server):
    games = [server.new_game(demo_after(count)) for count in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda game_id, photo: put(server, game_id, photo.read_bytes()), games, DEMO.photos))
    proposed = [server.stored(game_id).propose().then[0][0].tiles for game_id in games]
    assert proposed == [turn.tiles for turn in DEMO.turns[:4]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "leer"),
        (b"Liebe Oma, " * 50, "kein Bild"),
        (DEMO.photos[0].read_bytes()[:20_000], "abgeschnitten"),
    ],
    ids=["empty", "text", "cut off"],
)
def test_a_file_that_is_no_picture_is_refused_in_the_devices_language(server, content, cause):
    game_id = server.new_game(new_game())
    answer = put(server, game_id, content, **{"Accept-Language": "de"})
    assert (answer.status, cause in answer.message) == (422, True)
    assert server.stored(game_id).open_photo is None


def test_an_oversized_upload_is_refused_before_it_is_sent(server):
    announced = {"Content-Length": str(vision.MAX_PHOTO_BYTES + 1)}
    answer = put(server, server.new_game(new_game()), None, **announced)
    assert (answer.status, "larger than" in answer.message) == (413, True)


def test_unknown_games_photos_and_scripts_are_not_found(server):
    game_id = server.new_game(new_game())
    paths = ["/api/games/none/photos/none", f"/api/games/{game_id}/photos/none", "/assets/none.js"]
    assert [server.request("GET", path, headers=server.cookie()).status for path in paths] == [404] * 3


def test_one_camera_watches_a_game_at_a_time(server):
    path, frame = f"/api/games/{server.new_game(new_game())}/frames?camera=", DEMO.photos[0].read_bytes()
    answers = [server.request("POST", path + camera, frame, server.cookie()) for camera in "aab"]
    assert [answer.status for answer in answers] == [200, 200, 409]


def test_a_file_that_is_no_backup_is_refused_and_leaves_nothing_behind(server):
    answer = server.request("PUT", "/api/backup", b"not a backup", server.cookie())
    assert (answer.status, "nothing was restored" in answer.message) == (422, True)
    assert not list(server.data.glob(".backup-*/*"))
