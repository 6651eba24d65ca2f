"""`python -m tests.page.question_pictures` makes the picture of docs/players/questions.md."""

import time
from dataclasses import replace

from engine import Board, Square, Tile, edits
from tests.games import DEMO, demo_after, demo_photo
from tests.page.devices import Device
from tests.page.pictures import DOCS, save_side_by_side, shot, with_a_browser
from tilesight.store import HOME_PLACE
from tilesight.table.positions import Position, Seen


def lengthened(server, game):
    """Hands-free has seen TILE for half a minute, and then TILES."""
    table, whole = server.stored(server.new_game(game, table=HOME_PLACE)), Board(DEMO.turns[0].tiles)
    table.submit(demo_photo(1))
    position = Position(
        photo=table.open_photo, tiles=whole.without([max(whole)]), since=time.time(), stood=30
    )
    table.rearrange(lambda desk: replace(desk, seen=Seen(positions=(position,))))
    return table.id


def make_picture(browser, server):
    def game(turns):
        return replace(demo_after(turns), players=("Alice", "Ben"))

    def asked(game_id, photo, question):
        phone = Device(browser, server, game=game_id)
        if photo:
            phone.send_photo(DEMO.photos[photo - 1])
        phone.page.wait_for_selector(question)
        return shot(phone)

    misread = edits.replace_tile(game(2), Square.parse("F8"), Tile("M"))
    shots = [
        asked(server.new_game(misread, table=HOME_PLACE), 3, ".ts-repair"),
        asked(lengthened(server, game(0)), None, ".ts-readings"),
        asked(server.new_game(game(3), table=HOME_PLACE), 2, ".ts-question"),
    ]
    save_side_by_side(shots, DOCS / "players" / "questions.webp")


if __name__ == "__main__":
    with_a_browser(make_picture)
