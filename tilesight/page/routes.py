"""Our own routes, for what does not suit Streamlit's socket: photos and files.

A refusal is JSON with a `message` in the device's language.
"""

import os
import threading

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

import vision
from tilesight.errors import TableError
from tilesight.exports import Result, results_csv
from tilesight.page.camera import routes as camera_routes
from tilesight.page.evening import routes as evening_routes
from tilesight.page.kit import assets
from tilesight.page.people import routes as people_routes
from tilesight.page.requests import (
    body,
    explaining,
    photo_id_of,
    requested_seat,
    requested_table,
    sender_of,
    translator,
)
from tilesight.page.review import routes as rack_routes
from tilesight.page.settings import routes as backup_routes
from tilesight.rights import Act
from tilesight.site import current_site
from tilesight.table.arrival import SetAsideError

STRAIGHT_SIZE_PX = 960
# More photos at once than there are cores would only take more memory.
_cores = threading.BoundedSemaphore(os.cpu_count() or 2)


@explaining
async def put_photo(request: Request) -> Response:
    """The browser names the photo, and repeats the request until it is answered."""
    seat, photo_id = await requested_seat(request, to_change=True), photo_id_of(request)
    sender = sender_of(request)  # before the upload, whose time is no part of the age
    content = b"".join([chunk async for chunk in body(request, vision.MAX_PHOTO_BYTES)])

    def receive() -> SetAsideError | None:
        if current_site().store.has_received(seat.table.id, photo_id):
            return None
        with _cores:
            photo = vision.load_photo(content)
            try:
                seat.to_change().submit(photo, photo_id=photo_id, sender=sender, file=content)
            except SetAsideError as error:
                return error
        return None

    set_aside = await run_in_threadpool(receive)
    return JSONResponse({"message": seat.explain(set_aside)} if set_aside else {})


@explaining
async def get_photo(request: Request) -> Response:
    table, photo_id = await requested_table(request), request.path_params["photo"]
    if "straight" in request.query_params:
        jpeg = await run_in_threadpool(table.straightened, photo_id, size=STRAIGHT_SIZE_PX)
    else:
        jpeg = await run_in_threadpool(table.jpeg, photo_id)
    return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})


@explaining
async def get_results(request: Request) -> Response:
    site = current_site()
    if not site.grant(request.cookies).may(Act.SET_UP):
        raise TableError("not_allowed")

    def gather() -> bytes:
        results = [Result(game.place_name, game.started, game.summary) for game in site.store.summaries()]
        return results_csv((result for result in results if result.game.finished), translator(request))

    headers = {
        "Content-Disposition": 'attachment; filename="tilesight-results.csv"',
        "Cache-Control": "no-store",
    }
    return Response(await run_in_threadpool(gather), media_type="text/csv", headers=headers)


async def get_script(request: Request) -> Response:
    if script := assets.scripts().get(f"{request.path_params['name']}.js"):
        # Named here, since Windows may know .js files as plain text, which browsers refuse to run.
        return Response(
            script.read_bytes(), media_type="text/javascript", headers={"Cache-Control": "no-cache"}
        )
    return Response(status_code=404)


ROUTES = [
    Route("/api/games/{game}/photos/{photo}", put_photo, methods=["PUT"]),
    Route("/api/games/{game}/photos/{photo}", get_photo),
    *camera_routes.ROUTES,
    *evening_routes.ROUTES,
    *people_routes.ROUTES,
    *rack_routes.ROUTES,
    *backup_routes.ROUTES,
    Route("/api/results", get_results),
    Route("/assets/{name:path}.js", get_script),
]
