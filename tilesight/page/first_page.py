"""Streamlit's HTML, with a word for a browser that is too old to run it and would show a blank page."""

import json
from html import escape
from importlib.resources import files
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tilesight.page import browsers
from tilesight.page.kit import assets
from tilesight.page.requests import translator

STYLE = "font:1.1rem/1.5 sans-serif;max-width:28rem;margin:20vh auto;padding:0 1.5rem"
_STREAMLITS_ICON = 'rel="shortcut icon" href="./favicon.png"'


def get_first_page(request: Request) -> Response:
    t = translator(request)
    notice = (
        f'<main lang="{t.language}" style="{STYLE}"><h1>Tilesight</h1>{escape(browsers.too_old(t))}</main>'
    )
    # It runs before Streamlit's script, which is a module, and leaves that one no place to draw in.
    refuse = f"document.body.innerHTML = {json.dumps(notice)};"
    script = f"<script>if ({browsers.IS_RECENT}) {browsers.FILL_GAPS} else {refuse}</script>"
    html = (files("streamlit") / "static" / "index.html").read_text(encoding="utf-8")
    # Not by `set_page_config`, which would import NumPy before the first drawing.
    html = html.replace(_STREAMLITS_ICON, f'rel="icon" href="data:image/svg+xml,{quote(assets.icon())}"')
    return HTMLResponse(html.replace("</body>", f"{script}</body>"), headers={"Cache-Control": "no-cache"})


ROUTE = Route("/", get_first_page)
