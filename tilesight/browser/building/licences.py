"""The licences of all that the site holds, as one text."""

import json
import re
from collections.abc import Iterator, Mapping
from importlib.metadata import distribution

from tilesight.browser.building.fetching import NPM, WHEELS, npm_package, wheel

# What comes without a licence file: its name, its makers, where its source is, and its licence.
_NAMED = (
    (
        f"Pyodide {NPM['pyodide']}",
        "the Pyodide contributors and Mozilla",
        "github.com/pyodide/pyodide",
        "MPL-2.0",
    ),
    ("CPython 3.14, in Pyodide", "the Python Software Foundation", "python.org", "Python-2.0.1"),
    ("Emscripten and musl", "the Emscripten authors; Rich Felker, et al.", "emscripten.org", "MIT"),
    ("libffi and Expat, in Pyodide", "Anthony Green, Red Hat and others; the Expat maintainers", "", "MIT"),
    ("zlib, in Pyodide", "Jean-loup Gailly and Mark Adler", "zlib.net", "Zlib"),
    ("bzip2, in Pyodide", "Julian Seward", "sourceware.org/bzip2", "bzip2-1.0.6"),
    ("mpdecimal, in Pyodide", "Stefan Krah", "bytereef.org/mpdecimal", "BSD-2-Clause"),
    ("Zstandard, in Pyodide", "Meta Platforms, Inc.", "github.com/facebook/zstd", "BSD-3-Clause"),
    (f"ONNX Runtime Web {NPM['onnxruntime-web']}", "Microsoft", "github.com/microsoft/onnxruntime", "MIT"),
    (f"OpenCV.js {NPM['@techstark/opencv-js']}", "the OpenCV authors", "opencv.org", "Apache-2.0"),
    (f"Streamlit {WHEELS['streamlit']}", "Snowflake Inc.", "github.com/streamlit/streamlit", "Apache-2.0"),
    (
        "xz-decompress, with walloc",
        "Steve Sanderson and others; Igalia, S.L.",
        "npmjs.com/xz-decompress",
        "MIT",
    ),
    ("Material Symbols", "Google", "github.com/google/material-design-icons", "Apache-2.0"),
    ("Source Sans and Source Code", "Adobe", "github.com/adobe-fonts", "OFL-1.1"),
)
_PREFACE = """Tilesight's phone app is made of the parts below. The build leaves out what it does not use,
compiles Python to bytecode, lowers the runtimes' memory limits, splits OpenCV.js into two files, and edits
three lines of Pyodide; tilesight/browser/building/runtimes.py in Tilesight's source has each change.
The libraries inside Streamlit's front end and ONNX Runtime are listed in the files NOTICES and
ThirdPartyNotices.txt of their sources."""
_LICENCE_FILE = re.compile(r"\.dist-info/(licenses/|LICENSE)")


def licences(word_lists: Mapping[str, str]) -> bytes:
    sections = (f"{'=' * 78}\n{title}\n{'=' * 78}\n\n{text.strip()}" for title, text in _sections(word_lists))
    # The mark tells a browser the encoding where a plain host does not.
    return "\n\n\n".join([_PREFACE, *sections]).encode("utf-8-sig")


def _sections(word_lists: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    yield "Tilesight", distribution("tilesight").read_text("licenses/LICENSE") or ""
    for name, makers, source, licence in _NAMED:
        found_at = f" Source: https://{source}" * bool(source)
        yield name, f"Copyright {makers.rstrip('.')}. Licence: {licence}, whose text is below.{found_at}"
    for name, version in WHEELS.items():
        for path, content in sorted(wheel(name, ".dist-info/").items()):
            if _LICENCE_FILE.search(path):
                yield f"{name} {version}: {path.split('/', 1)[1]}", content.decode(errors="replace")
    for language, notices in word_lists.items():
        yield f"Word list ({language})", notices
    for licence in sorted({row[-1] for row in _NAMED}):
        entry = json.loads((npm_package("spdx-license-list") / "licenses" / f"{licence}.json").read_bytes())
        yield licence, entry["licenseText"]
