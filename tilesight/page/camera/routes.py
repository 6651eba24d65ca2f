"""The routes for live video: hands-free, the viewfinder, and the tap that commits on the way to it."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

import vision
from tilesight.page.requests import (
    body,
    explaining,
    photo_id_of,
    requested_seat,
    requested_table,
)
from tilesight.site import current_site
from tilesight.table import one_tap
from tilesight.table.arrival import SetAsideError
from tilesight.watch.cameras import CAMERAS, SCANS

MAX_FRAME_BYTES = 10_000_000


@explaining
async def post_frame(request: Request) -> Response:
    """Hands-free. The answer's `small` says that the next frame only has to show movement."""
    seat, query = await requested_seat(request, to_change=True), request.query_params
    content, site, table = await _frame(request), current_site(), seat.table

    def watch() -> dict[str, object]:
        confirm = query.get("confirm") == "1" or one_tap.is_chosen(site.store, table.place)
        report = CAMERAS.feed(
            table,
            query.get("camera", ""),
            vision.load_photo(content),
            small=query.get("small") == "1",
            confirm=confirm,
            reader=site.reader,
        )
        answer: dict[str, object] = {"small": report.small}
        if report.trouble:
            answer["message"] = seat.explain(report.trouble)
        elif report.covered:
            answer["message"] = seat.t("live.covered")
        return answer

    return JSONResponse(await run_in_threadpool(watch))


@explaining
async def post_scan(request: Request) -> Response:
    """The viewfinder. The browser names the photo that will be taken, so a lost answer takes no second."""
    seat, photo_id = await requested_seat(request, to_change=True), photo_id_of(request)
    content, site, table = await _frame(request), current_site(), seat.table

    def look() -> dict[str, object]:
        if site.store.has_received(table.id, photo_id):
            return {"taken": True}
        frame = vision.load_photo(content)
        try:
            sight = SCANS.feed(table, photo_id, frame, device=seat.device, reader=site.reader)
        except SetAsideError as error:
            return {"taken": True, "message": seat.explain(error)}
        message = seat.explain(sight.trouble) if sight.trouble else None
        drawn = {"hint": sight.hint, "board": sight.board, "obscured": sight.obscured}
        return {**drawn, "taken": sight.taken, "message": message}

    return JSONResponse(await run_in_threadpool(look))


@explaining
async def post_confirmation(request: Request) -> Response:
    table = await requested_table(request, to_change=True)
    committed = await run_in_threadpool(one_tap.commit_shown, table, request.query_params.get("shown", ""))
    return JSONResponse({"committed": committed})


async def _frame(request: Request) -> bytes:
    return b"".join([chunk async for chunk in body(request, MAX_FRAME_BYTES)])


ROUTES = [
    Route("/api/games/{game}/frames", post_frame, methods=["POST"]),
    Route("/api/games/{game}/scans/{photo}", post_scan, methods=["POST"]),
    Route("/api/games/{game}/confirmation", post_confirmation, methods=["POST"]),
]
