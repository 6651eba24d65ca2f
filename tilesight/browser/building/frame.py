"""What stands round the page: the HTML, the host's scripts, texts and icons."""

import json
import re
import tempfile
import tomllib
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from tilesight.browser.building import Files
from tilesight.browser.building.fetching import npm_package, run
from tilesight.browser.building.front_end import script_and_style
from tilesight.i18n import LANGUAGES, Translator
from tilesight.i18n.translator import flatten, from_folder
from tilesight.page import browsers
from tilesight.page.configuration import streamlit_options
from tilesight.page.kit import assets

PACKAGE = Path(str(files("tilesight")))
WEB = PACKAGE / "browser" / "web"
ICON_SIZES = (180, 192, 512)
# What index.html may have to say before any other script is loaded.
REFUSALS = (
    *("needs_https", "in_an_app", "too_old", "locked_down", "no_storage", "not_loaded"),
    *("open_in_chrome", "copy_link", "copied", "not_copied", "try_again"),
)


def scripts_and_style() -> Files:
    return {
        **{f"assets/{name}": file.read_bytes() for name, file in assets.scripts().items()},
        **{f"host/{file.relative_to(WEB).as_posix()}": file.read_bytes() for file in WEB.glob("*/*.js")},
        "host/style.css": assets.style().encode() + (WEB / "install/host.css").read_bytes(),
        "host/install/texts.js": f"export default {json.dumps(_host_texts())};".encode(),
    }


def catalogue(language: str) -> bytes:
    """The page's texts, with the phone's wording in place of that which speaks of a computer."""
    own = ((key, text) for key, text in flatten(own_texts(language)) if not key.startswith("host."))
    return json.dumps({**from_folder(language), **dict(own)}, ensure_ascii=False).encode()


def own_texts(language: str) -> dict[str, Any]:
    return tomllib.loads((PACKAGE / "i18n/locales" / language / "phone/host.toml").read_text("utf-8"))


def first_page() -> bytes:
    texts = _host_texts()
    refusals = json.dumps({code: {key: words[key] for key in REFUSALS} for code, words in texts.items()})
    needs_scripts = "<br>".join(escape(words["needs_scripts"]) for words in texts.values())
    return _filled(
        "install/index.html", refusals=refusals, needs_scripts=needs_scripts, is_recent=browsers.IS_RECENT
    )


def app_page(streamlits_page: str) -> bytes:
    script, style = script_and_style(streamlits_page)
    return _filled(
        "tab/app.html", streamlit_script=script, streamlit_style=style, fill_gaps=browsers.FILL_GAPS
    )


def manifest() -> bytes:
    paper = streamlit_options()["theme.light.backgroundColor"]
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        for size in ICON_SIZES[1:]
    ]
    app = {"name": "Tilesight", "short_name": "Tilesight", "start_url": ".", "display": "standalone"}
    return json.dumps(app | {"background_color": paper, "theme_color": paper, "icons": icons}).encode()


def icons() -> Files:
    """On a full square of the icon's own colour, with a margin: each home screen cuts its own shape."""
    svg = assets.icon()
    colour = re.findall(r'fill="(#\w+)"', svg)[0]
    inner = svg.replace("<svg", '<svg x="12" y="12" width="76" height="76"', 1)
    square = f'<rect width="100" height="100" fill="{colour}"/>'
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        framed = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{square}{inner}</svg>'
        (work / "icon.svg").write_text(framed, encoding="utf-8")
        script, resvg = Path(__file__).with_name("icons.mjs"), npm_package("@resvg/resvg-wasm")
        run(["node", script, resvg, work, *map(str, ICON_SIZES)], "The icons could not be drawn")
        return {file.name: file.read_bytes() for file in work.glob("*.png")}


def _filled(name: str, **values: str) -> bytes:
    theme = {shade: streamlit_options()[f"theme.{shade}.backgroundColor"] for shade in ("light", "dark")}
    head = Template((WEB / "install/head.html").read_text(encoding="utf-8")).substitute(theme)
    return Template((WEB / name).read_text(encoding="utf-8")).substitute(values, head=head.strip()).encode()


def _host_texts() -> dict[str, dict[str, str]]:
    texts = {code: own_texts(code) for code in LANGUAGES}
    return {
        code: own["host"] | {"check": own["nav"]["check"], "too_old": browsers.too_old(Translator(code))}
        for code, own in texts.items()
    }
