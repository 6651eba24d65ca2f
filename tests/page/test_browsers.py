"""The oldest browsers that we name, against MDN's compatibility data; and what an older one is told."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from tests.games import DEMO, new_game
from tests.programs import lacking
from tests.serving import ROOT
from tests.test_docs import PAGES
from tests.test_scripts import node_with_tools
from tilesight.browser.building import fetching
from tilesight.browser.building.front_end import front_end
from tilesight.i18n import Translator
from tilesight.page import browsers

# Newer features that do no harm, each looked up where it is used.
HARMLESS_IN_STREAMLIT = {
    "javascript.builtins.Iterator.toArray": "browsers.FILL_GAPS supplies it",
    "javascript.builtins.Promise.withResolvers": "the bundle supplies it",
    "api.URLPattern": "the bundle supplies it",
    "api.Element.checkVisibility": "asked for first",
    "api.Navigator.scheduling": "asked for first",
    "api.Navigator.userAgentData": "asked for first",
    "api.Window.cookieStore": "asked for first",
    "api.Window.showOpenFilePicker": "asked for first",
    "javascript.builtins.Error.captureStackTrace": "asked for first",
    "api.Response.bytes": "protobuf's own method of that name",
    "javascript.builtins.Set.intersection": "a rectangle's own method",
    "javascript.builtins.Set.difference": "a number's own method",
    "javascript.builtins.Set.union": "a rectangle's own method",
}
HARMLESS_IN_OURS = {
    "api.ImageDecoder": "asked for first",
    "api.Performance.memory": "asked for first",
    "css.properties.justify-content.safe": "without it a row starts at its edge",
    "css.properties.zoom": "without it a cheer is smaller",
}
TOO_NEW = {
    "a.js": "new Map().keys().map(f); Object.groupBy(a, f); s.union(b); URL.parse(c); new URLPattern()",
    "b.css": "a { color: light-dark(red, blue); field-sizing: content } a:popover-open {}",
}
OLD_ENOUGH = "Object.keys(a).map(f); a.toSorted(); navigator.wakeLock?.request(); URL.parse?.(b); /a/v"
WITHOUT_V_FLAG = """window.RegExp = new Proxy(RegExp, { apply(plain, _, [source, flags]) {
    if (flags?.includes("v")) throw new SyntaxError("Invalid flags");
    return plain(source, flags); } });"""
WITHOUT = """(names) => { for (const [owner, name] of names) {
    delete globalThis[owner]?.prototype?.[name];
    if (owner !== name) delete globalThis[owner]?.[name]; } }"""


def compare(sources):
    question = json.dumps({"oldest": browsers.OLDEST, "sources": sources, "probes": list(browsers.PROBES)})
    command = [node_with_tools(), Path(__file__).with_name("compatibility.mjs")]
    return json.loads(subprocess.check_output(command, input=question.encode()))


def harmful(sources, harmless):
    return {
        feature: files for feature, files in compare(sources)["lacking"].items() if feature not in harmless
    }


@pytest.fixture(scope="module")
def samples():
    return compare(TOO_NEW | {"c.js": OLD_ENOUGH})


def test_the_comparison_finds_newer_features_and_no_others(samples):
    assert {feature.split(".")[-1] for feature in samples["lacking"]} == {
        *("map", "groupBy", "union", "parse_static", "URLPattern"),
        *("light-dark", "field-sizing", "content", "popover-open"),
    }


def test_a_browser_passes_the_probes_from_exactly_the_version_that_we_name(samples):
    assert samples["probes"] == browsers.OLDEST


def test_our_scripts_and_styles_need_nothing_newer():
    folders = (ROOT / "tilesight" / "page", ROOT / "tilesight" / "browser" / "web")
    files = [file for folder in folders for kind in ("*.js", "*.css") for file in folder.rglob(kind)]
    assert not harmful({str(file): file.read_text("utf-8") for file in files}, HARMLESS_IN_OURS)


def test_streamlits_bundle_needs_nothing_newer():
    if not fetching.is_fetched():
        lacking("the phone app's parts have not been fetched")
    files = {name: content for name, content in front_end().items() if name.endswith((".js", ".css"))}
    assert not harmful({name: content.decode() for name, content in files.items()}, HARMLESS_IN_STREAMLIT)


def test_the_manual_names_these_versions():
    lists = [
        found
        for page in PAGES
        for found in re.findall(r"iOS ([\d.]+), Chrome (\d+)\D{1,16}(\d+)", page.read_text("utf-8"))
    ]
    assert set(lists) == {tuple(map(str, browsers.OLDEST.values()))[:3]}


def test_a_turn_is_scored_without_the_builtins_that_the_oldest_browsers_lack(device, server, samples):
    script = f"({WITHOUT})({json.dumps(samples['newerBuiltins'])});"
    phone = device(game=server.new_game(new_game()), script=script)
    assert phone.page.evaluate("[Object.groupBy, [].keys().map]") == [None, None]
    phone.send_photo(DEMO.photos[0])
    phone.sees_move("TILES", 10)
    phone.tap("Commit")
    phone.sees_totals(10, 0)


def test_the_served_page_tells_a_browser_that_it_is_too_old(browser, server):
    with browser.new_context(locale="de") as context:
        context.add_init_script(WITHOUT_V_FLAG)
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{server.port}/?key={server.key()}")
        assert browsers.too_old(Translator("de")) in page.inner_text("body")
