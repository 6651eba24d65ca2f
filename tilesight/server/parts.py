"""What `app.py` and the `tilesight` command both hand to `st.App`."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import streamlit as st
from starlette.middleware import Middleware

import samples
import vision
from engine import TileSet
from tilesight.page import first_page, routes
from tilesight.server.access import Guard
from tilesight.server.computer import this_computer
from tilesight.server.welcome import announce
from tilesight.store.scratch import remove_leftovers

__all__ = ["MIDDLEWARE", "ROUTES", "lifespan"]

MIDDLEWARE = [Middleware(Guard)]
ROUTES = [first_page.ROUTE, *routes.ROUTES]


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    threading.Thread(target=_warm_up, name="warm-up").start()
    site = this_computer()
    remove_leftovers(site.data)
    site.port = st.get_option("server.port")
    announce(site, phone=site.phone)
    yield


def _warm_up() -> None:
    """Load the nets while the players still type their names."""
    demo = samples.demo_game()
    with suppress(vision.VisionError):
        vision.read_board(vision.load_photo(demo.photos[0]), TileSet.for_language(demo.language))
