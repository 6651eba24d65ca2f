"""The file of "Send this game"."""

from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tilesight.errors import TableError
from tilesight.exports import file_name
from tilesight.page.requests import explaining
from tilesight.site import current_site
from tilesight.store.sent_game import SUFFIX, pack


@explaining
async def get_file(request: Request) -> Response:
    site = current_site()
    table = await run_in_threadpool(site.table, request.path_params["game"], request.cookies)
    if not site.grant(request.cookies).may_change(table.place):
        raise TableError("not_allowed")
    content = await run_in_threadpool(pack, site.store, table.id, photos="photos" in request.query_params)
    disposition = f"attachment; filename*=utf-8''{quote(file_name(table.game, SUFFIX))}"
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return Response(content, media_type="application/octet-stream", headers=headers)


ROUTES = [Route("/api/games/{game}/file", get_file)]
