"""The Python that runs on the phone: the standard library, the packages and our own, trimmed and compiled."""

import io
import json
import re
import struct
import zipfile
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path, PurePosixPath

from tilesight.browser.building import Files
from tilesight.browser.building.bytecode import compiled
from tilesight.browser.building.fetching import WHEELS, npm_package, unzipped, wheel
from tilesight.browser.building.matching import matching_only

OWN_PACKAGES = ("engine", "samples", "tilesight", "vision")
ON_DEMAND = (".jpg", ".onnx")
"""Endings of our large files, which Python reads from the cache when it needs them."""

_UNUSED_STANDARD = re.compile(
    r"(_pyrepl|unittest|xmlrpc|wsgiref|dbm)/"
    r"|(_pydecimal|_pydatetime|_pyio|pydoc|doctest|pdb|bdb|mailbox|imaplib|smtplib|ftplib|poplib|optparse"
    r"|pickletools|trace|plistlib|wave|_osx_support|_aix_support|_android_support)\.py"
)
_UNUSED_PACKAGES = re.compile(
    r"numpy/(.*/)?(tests|testing|f2py|distutils|random|fft|include|_pyinstaller|conftest.py|pkgconfig)(/|$)"
    r"|numpy/.*_tests\.|numpy/_core/(_simd|lib/)"
    r"|charset_normalizer/(cli/|__main__)"
    r"|streamlit/(static|hello|testing|\.agents)/"
    r"|[^/]*\.dist-info/(?!METADATA)"
    r"|.*\.(pyi|pxd|typed|md|proto)$"
)
_READ_THEIR_SOURCE = ("anyio/__init__.py", "anyio/abc/__init__.py")  # to import their parts only when used
_NOT_FOR_THE_PHONE = re.compile(
    r"tilesight/(server|cli|browser/(building|web|build\.py)|__main__|page/.*\.(js|css)$)"
    r"|tilesight/i18n/locales/.*\.toml"  # each language's texts come by themselves
    r"|engine/data/(english|german)-words(\.graph|-notices)"  # they come like the other word lists
    r"|samples/boards|.*__pycache__|.*py\.typed"
)


def standard_library() -> bytes:
    """Not compressed: the download is, and inflating each module would slow every start."""
    library = unzipped(npm_package("pyodide") / "python_stdlib.zip")
    used = {path: content for path, content in library.items() if not _UNUSED_STANDARD.match(path)}
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for path, data in sorted(_without_sources(used, "/lib/python314.zip").items()):
            archive.writestr(zipfile.ZipInfo(path), data)
    return content.getvalue()


def packages() -> bytes:
    used: Files = {}
    for name in WHEELS:
        whole = matching_only(wheel(name)) if name == "networkx" else wheel(name)
        used |= {path: content for path, content in whole.items() if not _UNUSED_PACKAGES.match(path)}
    reads_itself = {path: used.pop(path) for path in _READ_THEIR_SOURCE}
    return _pack(_without_sources(used, "/app") | _with_sources(reads_itself))


def own_files() -> Iterator[tuple[str, bytes]]:
    for package in OWN_PACKAGES:
        folder = Path(str(files(package)))
        for file in sorted(folder.rglob("*")):
            path = file.relative_to(folder.parent).as_posix()
            if file.is_file() and not _NOT_FOR_THE_PHONE.match(path):
                yield path, file.read_bytes()


def own_pack(own: Files) -> bytes:
    """Streamlit wants the page's source, and a traceback reads better with the rest."""
    return _pack(_with_sources(own | {"cv2.py": b"from tilesight.browser.opencv import *"}))


def _with_sources(tree: Files) -> Files:
    sources = {f"/app/{path}": content for path, content in tree.items() if path.endswith(".py")}
    bytecode = {}
    for path, content in compiled(sources).items():
        source = PurePosixPath(path).relative_to("/app")
        bytecode[f"{source.parent}/__pycache__/{source.stem}.cpython-314.opt-2.pyc"] = content
    return tree | bytecode


def _without_sources(tree: Files, folder: str) -> Files:
    sources = {f"{folder}/{path}": content for path, content in tree.items() if path.endswith(".py")}
    bytecode = {f"{path.removeprefix(f'{folder}/')}c": code for path, code in compiled(sources).items()}
    return {path: content for path, content in tree.items() if not path.endswith(".py")} | bytecode


def _pack(tree: Files) -> bytes:
    """As `web/workers/packs.js` reads it."""
    paths = sorted(tree)
    index = json.dumps([[path, len(tree[path])] for path in paths]).encode()
    return b"".join([struct.pack("<I", len(index)), index, *(tree[path] for path in paths)])
