import ast
import gzip
import inspect
import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import cv2
import numpy as np
import pytest
import streamlit

from tilesight.browser import opencv
from tilesight.browser.building import frame, python_packs
from tilesight.browser.building.fetching import WHEELS
from tilesight.i18n import LANGUAGES
from tilesight.i18n.translator import catalogue, flatten

ON_THE_PHONE = {path: content for path, content in python_packs.own_files() if path.endswith(".py")}
# What the phone's host replaces or does not offer.
NATIVE_ONLY = (
    "vision/pictures/codec.py",
    "vision/nets.py",
    "vision/tiles/overlay.py",
    "vision/tiles/tesseract.py",
)
# Streamlit's elements whose scripts the site holds. Before adding one, see front_end.LEFT_OUT.
DRAWABLE = """App button caption checkbox columns components container context dialog download_button
    empty error
    expander file_uploader form form_submit_button fragment get_option html info link_button markdown
    menu_button multiselect number_input pills popover progress query_params radio rerun segmented_control
    selectbox session_state set_page_config slider spinner stop success tabs text text_area text_input toast
    toggle warning"""


def uses(module):
    for path, source in ON_THE_PHONE.items():
        for node in ast.walk(ast.parse(source)) if path not in NATIVE_ONLY else ():
            named = node.func if isinstance(node, ast.Call) else node
            if isinstance(named, ast.Attribute) and ast.unparse(named.value) == module:
                yield path, named.attr, node


def build(*arguments, **options):
    command = [sys.executable, "-m", "tilesight.browser.build", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, **options)


def test_the_phone_has_every_opencv_call_with_its_arguments():
    found = list(uses("cv2"))
    assert len(found) > 30
    for path, name, node in found:
        assert hasattr(opencv, name), f"{path} uses cv2.{name}: add it to tilesight/browser/opencv.py"
        offered = getattr(opencv, name)
        if isinstance(offered, int):
            assert offered == getattr(cv2, name)
        elif isinstance(node, ast.Call) and inspect.isfunction(offered):
            inspect.signature(offered).bind(*node.args, **{word.arg: None for word in node.keywords})


@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_points_are_projected_as_opencv_projects_them(kind):
    matrix = np.array([[2, 0.1, 5], [0.2, 3, -7], [0.01, 0, -1]])
    points = np.array([[[0, 0]], [[31.5, -4]], [[100, 9]]], kind)  # the last lies on the horizon
    ours, theirs = opencv.perspectiveTransform(points, matrix), cv2.perspectiveTransform(points, matrix)
    assert ours.dtype == theirs.dtype
    np.testing.assert_allclose(ours, theirs, rtol=1e-6)


def test_the_page_uses_nothing_that_the_site_leaves_out():
    assert {name for _, name, _ in uses("st")} <= set(DRAWABLE.split())
    assert not {name for _, name, _ in uses("np")} & {"random", "fft", "testing"}


def test_both_hosts_are_tested_with_one_streamlit():
    assert WHEELS["streamlit"] == streamlit.__version__


def test_the_hosts_texts_agree_in_all_languages_and_replace_only_what_exists():
    def placeholders(language):
        content = frame.catalogues()[f"tilesight/i18n/locales/{language}/~phone.toml"]
        return {
            key: set(re.findall(r"{\w+}", text)) for key, text in flatten(tomllib.loads(content.decode()))
        }

    english = placeholders("en")
    assert all(placeholders(language) == english for language in LANGUAGES)
    assert {key for key in english if not key.startswith("host.")} <= catalogue("de").keys()
    scripts = "".join(file.read_text("utf-8") for file in frame.WEB.iterdir())
    assert {f"host.{key}" for key in re.findall(r'\b(?:t|note)\("(\w+)"', scripts)} <= english.keys()


def test_the_site_is_small_and_carries_its_licences(site):
    files = json.loads((site / "release.json").read_bytes())["files"]
    assert sum(file["packed"] for file in files.values()) < 29_500_000
    licences = (site / "licences.txt").read_text("utf-8-sig")
    for text in (
        "Mozilla Public License",
        "Apache License",
        "SIL OPEN FONT",
        "NumPy Developers",
        "SCOWL",
        *WHEELS,
    ):
        assert text in licences
    czech = gzip.decompress((site / "files" / files["app/word-lists/cs.txt"]["hash"]).read_bytes()).decode()
    assert "GENERAL PUBLIC LICENSE" in czech
    assert str(Path.home()).encode() not in gzip.decompress(
        (site / "files" / files["app.pack"]["hash"]).read_bytes()
    )


def test_the_manifest_names_the_app_and_its_icons(site):
    manifest = json.loads((site / "manifest.webmanifest").read_bytes())
    assert (manifest["name"], manifest["start_url"], manifest["display"]) == ("Tilesight", ".", "standalone")
    for icon in manifest["icons"]:
        assert "{}x{}".format(*cv2.imread(str(site / icon["src"])).shape) == icon["sizes"]


def test_a_build_without_node_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    done = build(tmp_path / "site")
    assert done.returncode == 1
    assert "needs Node.js" in done.stderr
    assert not (tmp_path / "site").exists()


def test_a_build_leaves_a_folder_of_other_files_alone(node, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    done = build(tmp_path)
    assert done.returncode == 1
    assert "holds other files" in done.stderr
    assert (tmp_path / "index.html").read_text() == "mine"
