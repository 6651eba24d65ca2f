"""Who gets in, tried on real servers."""

import sys

import pytest

from tests.games import DEMO, new_game
from tests.serving import ROOT, Server
from tilesight.rights import Role
from tilesight.server import parts
from tilesight.server.keys import Keys

PHOTO = "a" * 32
SOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGlsZXNpZ2h0IHRlc3RzIQ==",
    "Sec-WebSocket-Protocol": "streamlit",
}
PARAMETERS = {"game": "GAME", "photo": PHOTO, "name": "kit/index", "evening": "EVENING", "suffix": "csv"}
OUR_ROUTES = [
    (method, route.path_format) for route in parts.ROUTES for method in sorted(route.methods - {"HEAD"})
]
ROUTES = [
    ("GET", "/"),
    ("GET", "/index.html"),
    ("GET", "/favicon.png"),
    ("GET", "/static/js/index.js"),
    ("GET", "/_stcore/health"),
    ("GET", "/_stcore/host-config"),
    ("GET", "/_stcore/metrics"),
    ("GET", "/_stcore/stream"),
    ("PUT", "/_stcore/upload_file/session/file"),
    ("POST", "/_stcore/agent/interact"),
    ("GET", "/media/file.csv"),
    ("GET", f"/api/games/GAME/photos/{PHOTO}?straight=0"),
    *((method, path.format(**PARAMETERS)) for method, path in OUR_ROUTES),
]


# Runs a module as `python -m` does, but stops and reports whatever would leave this machine.
WATCHED = """
import runpy, sys
def watch(event, arguments):
    address = arguments[1] if event in ("socket.connect", "socket.sendto") else arguments
    leaving = event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname")
    if leaving and address[0] not in ("127.0.0.1", "::1", "localhost"):
        print("reached out to", address, flush=True)
        raise OSError
sys.addaudithook(watch)
runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
"""


@pytest.fixture(
    scope="module", params=["tilesight --port {port}", "streamlit run app.py --server.port {port}"]
)
def local(request, tmp_path_factory):
    """A server started without --phone, in either way."""
    command = [sys.executable, "-c", WATCHED, *request.param.split()]
    with Server(tmp_path_factory.mktemp("local") / "data", command=command) as running:
        yield running


@pytest.fixture(scope="module")
def game(server):
    game_id = server.new_game(new_game())
    path = f"/api/games/{game_id}/photos/{PHOTO}"
    assert server.request("PUT", path, DEMO.photos[0].read_bytes(), server.cookie()).status == 200
    return server.store.saved_game(game_id)


def statuses(server, headers, game_id="none"):
    def ask(method, path):
        upgrade = SOCKET if path.endswith("stream") else {}
        return server.request(method, path.replace("GAME", game_id), headers=headers | upgrade).status

    return {f"{method} {path}": ask(method, path) for method, path in ROUTES}


@pytest.mark.parametrize("key", [None, "", "host-0-" + "0" * 32, "view-1-é".encode().decode("latin-1")])
def test_without_the_secret_no_route_answers(server, game, key):
    headers = {} if key is None else {"Cookie": f"{Role.HOST.cookie}={key}"}
    assert set(statuses(server, headers, game.id).values()) == {403}


def test_with_the_secret_the_page_its_socket_and_pictures_answer(server, game):
    answers = statuses(server, server.cookie(), game.id)
    assert (
        answers["GET /"]
        == answers[f"GET /api/games/GAME/photos/{PHOTO}"]
        == answers["GET /api/backup"]
        == 200
    )
    assert answers["GET /_stcore/stream"] == 101


def test_the_manual_lists_every_route():
    manual = (ROOT / "docs" / "developers" / "access.md").read_text("utf-8")
    assert not [route for route in OUR_ROUTES if f"`{' '.join(route)}" not in manual]


def test_the_link_trades_its_secret_for_a_cookie(server):
    answer = server.request("GET", f"/?table=3&key={server.key()}")
    assert (answer.status, answer.headers["Location"]) == (303, "/?table=3")
    assert {"HttpOnly", "SameSite=lax"} <= set(answer.headers["Set-Cookie"].split("; "))


def test_a_wrong_link_is_told_in_the_browsers_language_to_scan_again(server):
    answer = server.request("GET", "/?key=wrong", headers={"Accept-Language": "cs"})
    assert (answer.status, answer.headers["Set-Cookie"]) == (403, None)
    assert "Naskenujte QR kód" in answer.body.decode()


def test_the_scoreboards_key_changes_nothing_and_takes_no_backup(server, game):
    answers = statuses(server, server.cookie(Role.VIEW, game.place), game.id)
    assert {status for route, status in answers.items() if not route.startswith("GET")} == {403}
    assert (answers["GET /"], answers["GET /api/backup"]) == (200, 403)


def test_a_key_keeps_its_role_in_any_cookie(server, game):
    headers = {"Cookie": f"{Role.HOST.cookie}={server.key(Role.VIEW, game.place)}"}
    assert server.request("GET", "/api/backup", headers=headers).status == 403


def test_a_tables_key_reaches_only_that_table(server, game):
    own = statuses(server, server.cookie(Role.TABLE, game.place), game.id)
    other = statuses(server, server.cookie(Role.TABLE, server.new_table()), game.id)
    assert own[f"GET /api/games/GAME/photos/{PHOTO}"] == 200
    assert {status for route, status in other.items() if "GAME" in route} == {404}
    assert own["GET /api/backup"] == own["PUT /api/backup"] == own["GET /api/results"] == 403
    assert own["GET /api/evenings/EVENING.csv"] == 403


def test_playing_at_one_table_and_watching_another_does_not_add_up(server, game):
    cookies = [server.cookie(Role.TABLE, server.new_table()), server.cookie(Role.VIEW, game.place)]
    answers = statuses(server, {"Cookie": "; ".join(cookie["Cookie"] for cookie in cookies)}, game.id)
    assert answers[f"PUT /api/games/GAME/photos/{PHOTO}"] == answers["POST /api/games/GAME/frames"] == 403


@pytest.mark.parametrize(
    "headers", [{"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}]
)
def test_another_site_reaches_nothing_even_with_the_cookie(server, local, game, headers):
    assert set(statuses(server, server.cookie() | headers, game.id).values()) == {403}
    assert set(statuses(local, headers).values()) == {403}


def test_by_default_this_computer_needs_no_secret(local):
    answers = statuses(local, {})
    assert (answers["GET /"], answers["GET /assets/kit/index.js"], answers["GET /_stcore/stream"]) == (
        200,
        200,
        101,
    )


def test_the_terminal_says_where_the_page_is(local):
    assert f"open http://localhost:{local.port}/" in local.output


def test_by_default_a_foreign_host_name_reaches_nothing(local):
    assert set(statuses(local, {"Host": f"rebound.test:{local.port}"}).values()) == {403}


def test_the_server_contacts_nothing_outside(local):
    statuses(local, {})
    statuses(local, {"Origin": "http://elsewhere.test"})
    assert "reached out" not in local.output


def test_the_page_cannot_be_framed_nor_load_from_outside(local):
    headers = local.request("GET", "/").headers
    assert headers["X-Frame-Options"] == "DENY"
    assert headers["Content-Security-Policy"].startswith("default-src 'self'")


def test_keys_last_across_restarts_until_they_are_renewed(tmp_path):
    old = Keys(tmp_path / "secret").key(Role.TABLE, 2)
    restarted = Keys(tmp_path / "secret")
    assert restarted.check(old) == (Role.TABLE, 2)
    assert restarted.check(old.replace("table-2", "table-3")) is None
    restarted.renew()
    assert restarted.check(old) is Keys(tmp_path / "secret").check(old) is None
