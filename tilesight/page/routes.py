"""Our own routes, for what does not suit Streamlit's socket: photos, results and backups.

A refusal is JSON with a `message` in the device's language.
"""

import os
import shutil
import threading
from contextlib import closing
from datetime import date

from starlette.background import BackgroundTask
from starlette.concurrency import iterate_in_threadpool, run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

import vision
from tilesight.errors import TableError
from tilesight.exports import Result, results_csv
from tilesight.page.camera import routes as camera_routes
from tilesight.page.evening import routes as evening_routes
from tilesight.page.kit import assets
from tilesight.page.people import routes as people_routes
from tilesight.page.requests import (
    announced_bytes,
    body,
    explaining,
    photo_id_of,
    requested_seat,
    requested_table,
    sender_of,
    translator,
)
from tilesight.page.review import routes as rack_routes
from tilesight.site import Site, current_site
from tilesight.store.backup import BackupError, restoring, write_backup
from tilesight.store.database import StorageError, disk_errors
from tilesight.store.scratch import Scratch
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
    store = _as_host(request).store

    def gather() -> bytes:
        results = [Result(game.place_name, game.started, game.summary) for game in store.summaries()]
        return results_csv((result for result in results if result.game.finished), translator(request))

    headers = {
        "Content-Disposition": 'attachment; filename="tilesight-results.csv"',
        "Cache-Control": "no-store",
    }
    return Response(await run_in_threadpool(gather), media_type="text/csv", headers=headers)


@explaining
async def get_backup(request: Request) -> Response:
    scratch = _scratch(request)
    path = scratch.folder / "backup"
    try:
        await run_in_threadpool(write_backup, current_site().store, path)
    except StorageError:
        scratch.close()
        raise
    name = f"tilesight-{date.today()}.sqlite"
    headers = {"Cache-Control": "no-store"}
    return FileResponse(path, filename=name, headers=headers, background=BackgroundTask(scratch.close))


@explaining
async def put_backup(request: Request) -> Response:
    site, count = current_site(), 0
    with closing(_scratch(request)) as scratch:
        path = scratch.folder / "backup"
        # The file itself, and its games once more in our own database.
        if 2 * announced_bytes(request) > (free := shutil.disk_usage(scratch.folder).free):
            raise BackupError("backup_too_large")
        with disk_errors(site.data), path.open("wb") as file:
            async for chunk in body(request, free // 2):
                file.write(chunk)
        async for added in iterate_in_threadpool(restoring(site.store, path)):
            if added:
                count += added
                await run_in_threadpool(site.reload_games)
    return JSONResponse({"message": translator(request)("backup.restored", count=count)})


async def get_script(request: Request) -> Response:
    if script := assets.scripts().get(f"{request.path_params['name']}.js"):
        # Named here, since Windows may know .js files as plain text, which browsers refuse to run.
        return Response(
            script.read_bytes(), media_type="text/javascript", headers={"Cache-Control": "no-cache"}
        )
    return Response(status_code=404)


def _as_host(request: Request) -> Site:
    site = current_site()
    if not site.grant(request.cookies).host:
        raise TableError("not_allowed")
    return site


def _scratch(request: Request) -> Scratch:
    """Room for a backup, which is for the host alone."""
    site = _as_host(request)
    with disk_errors(site.data):
        return Scratch(site.store.database.path.parent)


ROUTES = [
    Route("/api/games/{game}/photos/{photo}", put_photo, methods=["PUT"]),
    Route("/api/games/{game}/photos/{photo}", get_photo),
    *camera_routes.ROUTES,
    *evening_routes.ROUTES,
    *people_routes.ROUTES,
    *rack_routes.ROUTES,
    Route("/api/backup", put_backup, methods=["PUT"]),
    Route("/api/backup", get_backup),
    Route("/api/results", get_results),
    Route("/assets/{name:path}.js", get_script),
]
