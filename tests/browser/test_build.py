import ast
import gzip
import inspect
import io
import json
import re
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
import streamlit

import vision
from tests.games import DEMO
from tests.serving import ROOT
from tilesight.browser import line, opencv, screens
from tilesight.browser.building import frame, python_packs, runtimes
from tilesight.browser.building.fetching import WHEELS, npm_package
from tilesight.browser.building.site import download_bytes
from tilesight.browser.pictures import BrowserCodec, Room
from tilesight.i18n import LANGUAGES
from tilesight.i18n.translator import catalogue, flatten
from vision.pictures.bare_jpeg import bare_jpeg
from vision.pictures.header import read_header

ON_THE_PHONE = {path: content for path, content in python_packs.own_files() if path.endswith(".py")}
# What the phone's host replaces or does not offer.
NATIVE_ONLY = (
    "vision/pictures/native_codec.py",
    "vision/nets.py",
    "vision/tiles/overlay.py",
    "vision/tiles/tesseract.py",
)
# Imported only where the phone has a stand-in, or with a fallback.
NEVER_REACHED = {"platformdirs"}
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


def test_every_module_that_the_phone_imports_is_on_it(node):
    library = zipfile.ZipFile(io.BytesIO(python_packs.standard_library())).namelist()
    whole = zipfile.ZipFile(npm_package("pyodide") / "python_stdlib.zip").namelist()
    trimmed = {re.split("[./]", path)[0] for path in whole} - {re.split("[./]", path)[0] for path in library}
    there = sys.stdlib_module_names - trimmed | {*python_packs.OWN_PACKAGES, "cv2"}
    there |= {name.replace("-", "_") for name in WHEELS}
    for path, source in ON_THE_PHONE.items():
        for name in re.findall(
            r"^ *(?:from (\w+)[\w.]* import |import (\w+)[\w.]*(?: as \w+)?$)", source.decode(), re.M
        ):
            module = "".join(name)
            assert module in there | NEVER_REACHED or path in NATIVE_ONLY, f"{path} imports {module}"


def test_the_samples_colours_are_those_that_opencv_sees():
    script = (frame.WEB / "workers/decoding.js").read_text("utf-8")
    path, colours = (json.loads(re.search(f"{name} = (.*);", script)[1]) for name in ("SAMPLE", "COLOURS"))
    halves = cv2.imread(str(ROOT / path.removeprefix("app/")))[..., ::-1].reshape(2, -1, 3)
    np.testing.assert_allclose(halves.mean(axis=1).ravel(), colours, atol=0.5)


def test_the_silent_check_tells_a_right_reading_from_a_wrong_one(monkeypatch):
    assert screens.reads_sample_right()
    load = vision.load_photo
    monkeypatch.setattr(vision, "load_photo", lambda _path: load(DEMO.photos[1]))
    assert not screens.reads_sample_right()


def test_a_memory_limit_is_lowered_and_nothing_else_changes():
    types, memory = b"\0asm\1\0\0\0\1\4\1\x60\0\0", b"\5\7\1\1\x80\2"
    lowered = runtimes.with_most_memory(types + memory + b"\x80\x80\4rest", 512)
    assert lowered == types + memory + b"\x80\xc0\0rest"


def test_a_picture_too_large_for_a_phones_memory_is_refused_undecoded():
    header = replace(read_header(DEMO.photos[0].read_bytes()), width=16_320, height=12_240)
    with pytest.raises(vision.VisionError, match="110 megapixels"):
        BrowserCodec().decode(b"", header, 8)


def test_only_the_photo_that_was_just_read_is_not_decoded_again(monkeypatch):
    decoded, codec = [], BrowserCodec()

    def ask(_job, _how, data, room):
        decoded.append(data)
        return None, cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)

    monkeypatch.setattr(line, "ask", ask)
    first, second = (bare_jpeg(path.read_bytes(), vision.load_photo(path)) for path in DEMO.photos[:2])
    with_comment = first[:2] + b"\xff\xfe\0\3!" + first[2:]
    for data in (second, with_comment, first, second):
        pixels = codec.decode(data, read_header(data), 1)
        np.testing.assert_array_equal(pixels, vision.load_photo(data).pixels)
    assert decoded == [second, with_comment, second]


def test_a_photos_buffer_is_used_again_only_once_no_part_of_it_is_held():
    room = Room()
    held = room(12).view("|u1").reshape(2, 2, 3)[1]
    held[:] = 7
    (second := room(12))[:] = 9
    assert (held == 7).all()
    del second
    assert room(6).tolist() == [9] * 6
    assert len(room(24)) == 24


def test_both_hosts_are_tested_with_one_streamlit():
    assert WHEELS["streamlit"] == streamlit.__version__


def test_the_hosts_texts_agree_in_all_languages_and_replace_only_what_exists():
    def placeholders(language):
        return {key: set(re.findall(r"{\w+}", text)) for key, text in flatten(frame.own_texts(language))}

    english = placeholders("en")
    assert all(placeholders(language) == english for language in LANGUAGES)
    assert {key for key in english if not key.startswith(("host.", "nav.", "friend."))} <= catalogue(
        "de"
    ).keys()
    scripts = "".join(file.read_text("utf-8") for file in frame.WEB.glob("*/*"))
    used = re.findall(r'\b(?:t|note|say)\("(\w+)"', scripts)
    assert {f"host.{key}" for key in used} - {"host.check"} <= english.keys()


def test_the_site_is_small_and_carries_its_licences(site):
    files = json.loads((site / "release.json").read_bytes())["files"]
    assert max(download_bytes(files, language) for language in LANGUAGES) < 24_000_000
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
