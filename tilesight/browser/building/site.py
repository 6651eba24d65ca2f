"""Gathers a release, and writes it as `web/install/releases.js` expects it."""

import gzip
import json
import lzma
import os
import shutil
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from engine import TileSet, tile_set_keys
from engine.wordlist import free
from tilesight import __version__
from tilesight.browser import host
from tilesight.browser.building import Files, frame, python_packs, runtimes
from tilesight.browser.building.fetching import NPM, WHEELS, BuildError, cache_folder, check_node, made_once
from tilesight.browser.building.front_end import front_end
from tilesight.browser.building.licences import licences
from tilesight.i18n import LANGUAGES, language_for
from tilesight.page.kit import assets

RELEASE = "release.json"
# The versions that "Check this phone" reports.
PARTS = {"tilesight": __version__} | {
    name: (NPM | WHEELS)[name] for name in ("pyodide", "onnxruntime-web", "@techstark/opencv-js", "streamlit")
}
# What the first visit needs before there is a service worker. These are also published as they are.
PLAIN = (
    *(f"host/install/{name}.js" for name in ("install", "language", "patience", "releases", "texts", "xz")),
    "host/style.css",
    *("manifest.webmanifest", "licences.txt", *(f"icon-{size}.png" for size in frame.ICON_SIZES)),
)
# Browsers unpack only gzip by themselves, and release 0.1.0 fetches its successor in that form. With xz
# the large files are up to a third smaller.
_BY_GZIP = partial(gzip.compress, compresslevel=6, mtime=0)
_BY_XZ = partial(lzma.compress, preset=4, check=lzma.CHECK_NONE)
_WORTH_XZ_BYTES = 700_000


def build_site(folder: Path, word_lists: Collection[str] | None = None) -> int:
    """Returns the bytes of a first visit, without the word list."""
    check_node()
    if folder.exists() and not (folder / RELEASE).exists() and _visible(folder):
        raise BuildError(f"{folder} holds other files. Name a new or empty folder.")
    lists = dict(_word_lists(word_lists))
    release, marks = _app(), {}
    for language in LANGUAGES:
        release[path := f"app/{host.TEXTS}/{language}.json"] = frame.catalogue(language)
        marks[path] = {"texts": language} if language != language_for(None) else {}
    for language, (graph, notices) in lists.items():
        for ending, content in (("graph", graph), ("txt", notices.encode())):
            release[path := f"app/{host.WORD_LISTS}/{language}.{ending}"] = content
            # Release 0.1.0 knows only `language`. It came with the shipped lists, so it fetches them anew.
            marks[path] = {"list": language} | ({} if language in free.SHIPPED else {"language": language})
    release["licences.txt"] = licences({})  # those of the word lists travel with them
    plain = {path: release[path] for path in PLAIN} | {
        "index.html": frame.first_page(),
        "sw.js": release.pop("host/install/sw.js"),
        "licences.txt": licences({language: notices for language, (_, notices) in lists.items()}),
    }
    entries = write_release(folder, release, marks)
    for path, content in plain.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return download_bytes(entries)


def download_bytes(entries: Mapping[str, Mapping[str, Any]], *languages: str) -> int:
    wanted = (
        entry for entry in entries.values() if entry.get("list", entry.get("texts")) in (None, *languages)
    )
    return sum(entry.get("xz", entry["packed"]) for entry in wanted)


def write_release(
    folder: Path, release: Files, marks: Mapping[str, Mapping[str, str]]
) -> dict[str, dict[str, Any]]:
    """`marks` name the language of the files that not every phone needs."""
    (folder / "files").mkdir(parents=True, exist_ok=True)
    (folder / RELEASE).touch()  # marks the folder as ours, should the build be cut short
    entries: dict[str, dict[str, Any]] = {}
    for path, content in sorted(release.items()):
        name = sha256(content).hexdigest()[:32]
        packed = len(_publish(content, _BY_GZIP, folder / "files" / name))
        entries[path] = {"hash": name, "size": len(content), "packed": packed, **marks.get(path, {})}
        if len(content) > _WORTH_XZ_BYTES:
            smaller = _publish(content, _BY_XZ, folder / "files" / f"{name}.xz")
            entries[path] |= {"xz": len(smaller), "xzHash": sha256(smaller).hexdigest()[:32]}
    version = sha256(json.dumps(entries).encode()).hexdigest()[:12]
    (folder / RELEASE).write_text(
        json.dumps({"version": version, "parts": PARTS, "files": entries}), encoding="ascii"
    )
    wanted = {entry["hash"] for entry in entries.values()}
    for file in (folder / "files").iterdir():
        if file.stem not in wanted:
            file.unlink()
    return entries


def _app() -> Files:
    own = dict(python_packs.own_files())
    large = {path: own.pop(path) for path in list(own) if path.endswith(python_packs.ON_DEMAND)}
    others = made_once(_from_packages, assets.icon().encode())
    return {
        "app.html": frame.app_page(others.pop("index.html").decode()),
        "app.pack": python_packs.own_pack(own),
        "manifest.webmanifest": frame.manifest(),
        **{f"app/{path}": content for path, content in large.items()},
        "host/install/xz.js": runtimes.xz_decoder(),
        **frame.scripts_and_style(),
        **others,
    }


def _from_packages() -> Files:
    runtime = runtimes.pyodide() | runtimes.onnxruntime() | runtimes.opencv()
    runtime |= {
        "python_stdlib.zip": python_packs.standard_library(),
        "packages.pack": python_packs.packages(),
    }
    return {f"runtime/{path}": content for path, content in runtime.items()} | front_end() | frame.icons()


def _word_lists(wanted: Collection[str] | None) -> Iterator[tuple[str, tuple[bytes, str]]]:
    keys = {TileSet.for_language(key).language: key for key in reversed(tile_set_keys())}
    for language in sorted({*(keys if wanted is None else wanted), *free.SHIPPED}):
        if language not in keys:
            raise BuildError(
                f"No tile set has the language {language!r}. Choose from {', '.join(sorted(keys))}."
            )
        print(f"Word list: {language}", flush=True)
        if exported := free.export_free_list(keys[language]):
            yield language, exported
        elif wanted or language == "cs":
            raise BuildError(f"No dictionary for {language!r} is installed. Install tilesight[dictionaries].")


def _publish(content: bytes, compress: Callable[[bytes], bytes], target: Path) -> bytes:
    cached = cache_folder() / "compressed" / target.name
    if not cached.exists():
        cached.parent.mkdir(exist_ok=True)
        (unfinished := cached.with_suffix(f".{os.getpid()}")).write_bytes(compress(content))
        unfinished.replace(cached)
    return shutil.copyfile(cached, target).read_bytes()


def _visible(folder: Path) -> bool:
    return any(not file.name.startswith(".") for file in folder.iterdir())
