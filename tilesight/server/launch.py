"""Starts the server for the `tilesight` command."""

import contextlib
from pathlib import Path
from typing import ClassVar

from engine import TilesightError
from tilesight.page.configuration import streamlit_options
from tilesight.server import network
from tilesight.server.computer import Computer, default_data_folder
from tilesight.site import install_site
from tilesight.store.database import StorageError, disk_errors

FIRST_PORT = 8501
PORTS_TO_TRY = 50


class LaunchError(TilesightError):
    MESSAGES: ClassVar[dict[str, str]] = {
        "port_busy": "Port {port} cannot be used. Close the program that holds it, "
        "or choose another with --port.",
    }


def serve(*, port: int | None, data: Path | None, phone: bool, https: bool) -> None:
    """Serve the page until the process is interrupted."""
    site = Computer(data or default_data_folder(), phone=phone, https=https)
    address = "0.0.0.0" if phone else "127.0.0.1"
    config = streamlit_options()
    config |= {"server.address": address, "server.port": _choose_port(site, address, port)}
    if https:
        from tilesight.server.certificate import certificate_for

        with disk_errors(site.data):
            site.certificate = certificate_for(site.data, network.addresses())
        config |= {"server.sslCertFile": str(site.certificate), "server.sslKeyFile": str(site.certificate)}
    site.grant({})  # opens the secret's file now, while a failure can still be told in plain words
    install_site(site)

    import streamlit as st

    from tilesight.page.main import show, show_fault
    from tilesight.server.parts import MIDDLEWARE, ROUTES, lifespan

    app = st.App(show, routes=ROUTES, middleware=MIDDLEWARE, lifespan=lifespan, on_script_error=show_fault)
    with contextlib.suppress(KeyboardInterrupt):
        app.run(config=config)


def _choose_port(site: Computer, address: str, wanted: int | None) -> int:
    """The wanted port, or else last time's, so that bookmarks keep working."""
    usual: int | None = site.store.setting("port")
    first = wanted or usual or FIRST_PORT
    for port in range(first, first + (1 if wanted else PORTS_TO_TRY)):
        # macOS lets a server bind all addresses beside one that holds the loopback address alone.
        if network.is_free(address, port) and network.is_free("127.0.0.1", port):
            if usual is None:
                # On a full disk the app must still start, so that a game can be deleted.
                with contextlib.suppress(StorageError):
                    site.store.set_setting("port", port)
            return port
    raise LaunchError("port_busy", port=first)
