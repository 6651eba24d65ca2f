"""Reading a rack from a photo. Only the sender gets the answer, and nothing is stored."""

from collections import Counter

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

import vision
from tilesight.page.requests import body, explaining, requested_table
from tilesight.table import rack_entry

LIKELIEST_SHOWN = 4


@explaining
async def post_rack(request: Request) -> Response:
    game = (await requested_table(request, to_change=True)).game
    content = b"".join([chunk async for chunk in body(request, vision.MAX_PHOTO_BYTES)])

    def read() -> rack_entry.Entry:
        # The board alone says what is unseen: the doubts must not betray another player's rack.
        reading = vision.read_rack(vision.load_photo(content), game.rules.tiles, unseen=Counter(game.unseen))
        return tuple(
            rack_entry.Entered(
                face, place in reading.unsure, tuple(reading.likeliest(place)[:LIKELIEST_SHOWN])
            )
            for place, face in enumerate(reading.tiles)
        )

    tiles = rack_entry.to_data(await run_in_threadpool(read))
    return JSONResponse({"tiles": tiles}, headers={"Cache-Control": "no-store"})


ROUTES = [Route("/api/games/{game}/rack", post_rack, methods=["POST"])]
