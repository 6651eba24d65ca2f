"""An evening's files, for its organiser alone."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from engine.tournament import tsh
from tilesight.club import files
from tilesight.club.keeping import Organiser, games_of
from tilesight.errors import TableError
from tilesight.page.requests import explaining, translator
from tilesight.rights import Act
from tilesight.site import current_site

# As text/plain, a phone would add ".txt" to the name.
_TYPES = {"html": "text/html", "csv": "text/csv", "t": "application/octet-stream"}


@explaining
async def get_file(request: Request) -> Response:
    site, suffix, t = current_site(), request.path_params["suffix"], translator(request)
    if not (grant := site.grant(request.cookies)).may(Act.ORGANISE):
        raise TableError("not_allowed")
    if suffix not in _TYPES:
        return Response(status_code=404)

    def answer() -> Response:
        now = Organiser(site.store, grant, request.path_params["evening"]).now
        if suffix == "html":
            content = files.printable_page(now, games_of(site.store, now), t)
        elif suffix == "csv":
            content = files.standings_csv(now, t)
        else:
            content = tsh.dumps(now.for_tsh).data
        disposition = f'attachment; filename="{files.file_name(now, suffix)}"'
        headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
        return Response(content, media_type=_TYPES[suffix], headers=headers)

    return await run_in_threadpool(answer)


ROUTES = [Route("/api/evenings/{evening}.{suffix}", get_file)]
