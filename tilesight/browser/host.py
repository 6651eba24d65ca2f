"""Starts the page inside the browser's Python worker."""

import asyncio
import gc
import json
from collections.abc import Awaitable, Callable, Iterator
from functools import cache, cached_property, lru_cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

from tilesight.browser import shortcuts

APP = Path(__file__).parents[2]
WORD_LISTS, TEXTS = "word-lists", "texts"
# Streamlit's guard against other sites has nothing to guard where no request leaves the tab.
PHONE_OPTIONS = {"server.enableXsrfProtection": False, "global.developmentMode": False}
_FOR_A_PHOTO = (
    "numpy",
    "vision.reading",
    "vision.tiles.whole_board",
    "vision.moves.proposal",
    "tilesight.page.routes",
)
_YIELDING_S = 0.001  # unlike 0, lets all that is waiting go first

_background: set[asyncio.Task[None]] = set()


def start(
    data: str, link: str, ask_vision: Callable[..., Any], drop_files: Callable[[], None]
) -> Callable[..., Awaitable[None]]:
    """Returns the function that serves one ASGI call. The order of the imports matters."""
    gc.disable()  # until the start is finished: imports make many objects, and free none
    shortcuts.before_imports()
    from tilesight.browser import asgi, line, pictures, threadless

    line.connect(ask_vision)
    pictures.install()
    threadless.install()
    shortcuts.after_imports()
    _open_site(Path(data))
    return partial(asgi.serve, _page(link, drop_files))


async def _finish_start(drop_files: Callable[[], None], _request: object) -> Any:
    """Once the page is drawn, imports what a photo will need, between the taps."""
    from starlette.responses import Response

    await _between_taps(map(import_module, _FOR_A_PHOTO))
    drop_files()  # from memory; a later import reads the browser's cache
    gc.freeze()
    gc.enable()
    return Response()


def _open_site(data: Path) -> None:
    from engine.wordlist import free
    from tilesight.i18n import translator
    from tilesight.site import Site, install_site
    from tilesight.store import database, reserve
    from tilesight.store.scratch import remove_leftovers

    class Phone(Site):
        def in_background(self, steps: Iterator[object]) -> None:
            _background.add(task := asyncio.ensure_future(_between_taps(steps)))
            task.add_done_callback(_background.discard)

    # Or each start would read every photo, or every game's entry. Damage shows when it is met.
    database.CHECKED_WHOLE_BYTES, database.CHECKED_IN_ANY_FILE = 0, "tables"
    reserve.RESERVE_BYTES = 0  # a browser gives no room back at once
    free.supply, free.supply_notices = _word_list, _word_list_notices
    translator.supply = _texts
    remove_leftovers(data)
    install_site(Phone(data))


def _page(link: str, drop_files: Callable[[], None]) -> Any:
    import streamlit as st
    from starlette.routing import Route
    from streamlit import config

    from tilesight.browser import screens
    from tilesight.page.configuration import streamlit_options
    from tilesight.page.main import show, show_fault

    config.get_config_options(force_reparse=True, options_from_flags=streamlit_options() | PHONE_OPTIONS)
    routes = [
        *screens.install(link),
        Route("/api/rest-of-start", partial(_finish_start, drop_files)),
        Route("/api/{rest:path}", _PagesRoutes()),
    ]
    return st.App(show, routes=routes, on_script_error=show_fault)


class _PagesRoutes:
    """They import most features, and the first screen needs none of them."""

    @cached_property
    def _router(self) -> Any:
        from starlette.routing import Router

        from tilesight.page.routes import ROUTES

        return Router(ROUTES)

    async def __call__(self, *call: object) -> None:
        await self._router(*call)


async def _between_taps(steps: Iterator[object]) -> None:
    await asyncio.sleep(_YIELDING_S)
    for _ in steps:
        await asyncio.sleep(_YIELDING_S)


def _texts(language: str) -> dict[str, Any]:
    try:
        return _downloaded_texts(language)
    except OSError:
        return {}


@cache
def _downloaded_texts(language: str) -> dict[str, Any]:
    return dict(json.loads((APP / TEXTS / f"{language}.json").read_bytes()))


def _word_list(language: str) -> bytes | None:
    try:
        return _downloaded(f"{language}.graph")
    except OSError:
        return None


def _word_list_notices(language: str) -> str | None:
    try:
        return (APP / WORD_LISTS / f"{language}.txt").read_text(encoding="utf-8")
    except OSError:
        return None


@lru_cache(maxsize=1)
def _downloaded(name: str) -> bytes:
    return (APP / WORD_LISTS / name).read_bytes()
