"""Saving and restoring a backup."""

import shutil
from contextlib import closing
from datetime import date

from starlette.background import BackgroundTask
from starlette.concurrency import iterate_in_threadpool, run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from tilesight.errors import TableError
from tilesight.page.requests import announced_bytes, body, explaining, translator
from tilesight.page.settings.arrival import report
from tilesight.rights import Act
from tilesight.site import current_site
from tilesight.store.backup import BackupError, restoring, write_backup
from tilesight.store.database import disk_errors
from tilesight.store.scratch import Scratch


@explaining
async def get_backup(request: Request) -> Response:
    asked = request.query_params.get("part", "")
    part = int(asked) if asked.isdecimal() and len(asked) < 9 else None
    scratch = _scratch(request)
    path = scratch.folder / "backup"
    try:
        with disk_errors(path):
            suffix = await run_in_threadpool(write_backup, current_site().store, path, part=part)
    except BaseException:
        scratch.close()
        raise
    name = f"tilesight-{date.today()}{f'-photos-{part}' if part else ''}{suffix}"
    headers = {"Cache-Control": "no-store"}
    return FileResponse(path, filename=name, headers=headers, background=BackgroundTask(scratch.close))


@explaining
async def put_backup(request: Request) -> Response:
    site = current_site()
    with closing(_scratch(request)) as scratch:
        path = scratch.folder / "backup"
        # The file itself, and its games once more in our own database.
        if 2 * announced_bytes(request) > (free := shutil.disk_usage(scratch.folder).free):
            raise BackupError("backup_too_large")
        with disk_errors(site.data), path.open("wb") as file:
            async for chunk in body(request, free // 2):
                file.write(chunk)
        try:
            async for arrival in iterate_in_threadpool(restoring(site.store, path)):
                await run_in_threadpool(site.reload_games, arrival.games)
        finally:
            await run_in_threadpool(site.reload_games)
    lines = report(arrival, translator(request))
    return JSONResponse({"message": " ".join(lines), "lines": lines})


def _scratch(request: Request) -> Scratch:
    site = current_site()
    if not site.grant(request.cookies).may(Act.SET_UP):
        raise TableError("not_allowed")
    with disk_errors(site.data):
        return Scratch(site.store.database.path.parent)


ROUTES = [Route("/api/backup", put_backup, methods=["PUT"]), Route("/api/backup", get_backup)]
