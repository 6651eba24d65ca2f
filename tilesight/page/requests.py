"""What our routes share: finding the game, reading the body, and wording a refusal."""

import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import wraps

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from engine import TilesightError
from tilesight.errors import TableError
from tilesight.i18n import LANGUAGE_COOKIE, Translator, language_for
from tilesight.site import current_site
from tilesight.store.database import StorageError
from tilesight.table import Seat, Table
from tilesight.table.arrival import Sender

_PHOTO_ID = re.compile(r"[0-9a-f]{32}")
STATUS = {
    "not_allowed": 403,
    "no_such_game": 404,
    "no_such_photo": 404,
    "other_camera": 409,
    "upload_too_large": 413,
}


Endpoint = Callable[[Request], Awaitable[Response]]


def explaining(endpoint: Endpoint) -> Endpoint:
    @wraps(endpoint)
    async def explained(request: Request) -> Response:
        try:
            return await endpoint(request)
        except TilesightError as error:
            status = 507 if isinstance(error, StorageError) else STATUS.get(error.code, 422)
            return JSONResponse({"message": translator(request).error(error)}, status)
        except ClientDisconnect:
            return Response(status_code=400)

    return explained


async def requested_seat(request: Request, *, to_change: bool = False) -> Seat:
    site, cookies = current_site(), request.cookies
    table = await run_in_threadpool(site.table, request.path_params["game"], cookies)
    seat = site.seat(table, cookies, request.query_params.get("device", ""), translator(request).language)
    if to_change:
        seat.check()
    return seat


async def requested_table(request: Request, *, to_change: bool = False) -> Table:
    return (await requested_seat(request, to_change=to_change)).table


def photo_id_of(request: Request) -> str:
    """The id that the browser has picked for a new photo."""
    if not _PHOTO_ID.fullmatch(photo_id := str(request.path_params["photo"])):
        raise TableError("no_such_photo")
    return photo_id


def sender_of(request: Request) -> Sender:
    """From the query of `Page.upload_url`, to which the outbox adds the photo's age in milliseconds."""

    def number(name: str) -> int | None:
        text = request.query_params.get(name, "")
        return int(text) if text.isdecimal() and len(text) < 13 else None

    taken = time.time() - (number("age") or 0) / 1000
    return Sender(request.query_params.get("device", ""), number("revision"), taken, bool(number("queued")))


async def body(request: Request, limit: int) -> AsyncIterator[bytes]:
    too_large = TableError("upload_too_large", megabytes=limit // 1_000_000)
    if announced_bytes(request) > limit:
        raise too_large
    received = 0
    async for chunk in request.stream():
        if (received := received + len(chunk)) > limit:
            raise too_large
        yield chunk


def announced_bytes(request: Request) -> int:
    return int(request.headers.get("content-length", 0))


def translator(request: Request) -> Translator:
    chosen, browser = request.cookies.get(LANGUAGE_COOKIE), request.headers.get("accept-language")
    return Translator(language_for(chosen or browser))
