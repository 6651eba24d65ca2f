"""Gathers a release, and writes it as `web/releases.js` expects it."""

import gzip
import json
import shutil
from collections.abc import Collection, Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from engine import TileSet, tile_set_keys
from engine.wordlist import free
from tilesight.browser import host
from tilesight.browser.building import Files, frame, python_packs, runtimes
from tilesight.browser.building.fetching import BuildError, cache_folder, check_node, made_once
from tilesight.browser.building.front_end import front_end
from tilesight.browser.building.licences import licences

RELEASE = "release.json"
# What the first visit needs before there is a service worker. These are also published as they are.
PLAIN = (
    *("host/install.js", "host/language.js", "host/releases.js", "host/texts.js", "host/style.css"),
    *("manifest.webmanifest", "licences.txt", *(f"icon-{size}.png" for size in frame.ICON_SIZES)),
)


def build_site(folder: Path, word_lists: Collection[str] | None = None) -> int:
    """Returns the bytes of a first visit, without a word list beyond English and German."""
    check_node()
    if folder.exists() and not (folder / RELEASE).exists() and _visible(folder):
        raise BuildError(f"{folder} holds other files. Name a new or empty folder.")
    lists = dict(_word_lists(word_lists))
    release, languages = _app(), {}
    for language, (graph, notices) in lists.items():
        for ending, content in (("graph", graph), ("txt", notices.encode())):
            release[path := f"app/{host.WORD_LISTS}/{language}.{ending}"] = content
            languages[path] = language
    # The licences of the lists that are fetched later travel with them.
    release["licences.txt"] = licences({language: free.notices(language) for language in free.SHIPPED})
    plain = {path: release[path] for path in PLAIN} | {
        "index.html": frame.first_page(),
        "sw.js": (frame.WEB / "sw.js").read_bytes(),
        "licences.txt": licences({code: free.notices(code) for code in (*free.SHIPPED, *lists)}),
    }
    entries = write_release(folder, release, languages)
    for path, content in plain.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_bytes(content)
    return sum(entry["packed"] for entry in entries.values() if "language" not in entry)


def write_release(folder: Path, release: Files, languages: Mapping[str, str]) -> dict[str, dict[str, Any]]:
    (folder / "files").mkdir(parents=True, exist_ok=True)
    (folder / RELEASE).touch()  # marks the folder as ours, should the build be cut short
    entries: dict[str, dict[str, Any]] = {}
    for path, content in sorted(release.items()):
        name = sha256(content).hexdigest()[:32]
        packed = shutil.copyfile(_compressed(name, content), folder / "files" / name).stat().st_size
        entries[path] = {"hash": name, "size": len(content), "packed": packed}
        if path in languages:
            entries[path]["language"] = languages[path]
    version = sha256(json.dumps(entries).encode()).hexdigest()[:12]
    (folder / RELEASE).write_text(json.dumps({"version": version, "files": entries}), encoding="ascii")
    wanted = {entry["hash"] for entry in entries.values()}
    for file in (folder / "files").iterdir():
        if file.name not in wanted:
            file.unlink()
    return entries


def _app() -> Files:
    own = dict(python_packs.own_files())
    large = {path: own.pop(path) for path in list(own) if path.endswith(python_packs.ON_DEMAND)}
    others = made_once(_from_packages, (frame.ASSETS / "icon.svg").read_bytes())
    return {
        "app.html": frame.app_page(others.pop("index.html").decode()),
        "app.pack": python_packs.own_pack(own | frame.catalogues()),
        "manifest.webmanifest": frame.manifest(),
        **{f"app/{path}": content for path, content in large.items()},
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
    for language in sorted({*(keys if wanted is None else wanted)} - free.SHIPPED.keys()):
        if language not in keys:
            raise BuildError(
                f"No tile set has the language {language!r}. Choose from {', '.join(sorted(keys))}."
            )
        print(f"Word list: {language}", flush=True)
        if exported := free.export_free_list(keys[language]):
            yield language, exported
        elif wanted or language == "cs":
            raise BuildError(f"No dictionary for {language!r} is installed. Install tilesight[dictionaries].")


def _compressed(name: str, content: bytes) -> Path:
    path = cache_folder() / "compressed" / name
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        (partial := path.with_suffix(".part")).write_bytes(gzip.compress(content, mtime=0))
        partial.replace(path)
    return path


def _visible(folder: Path) -> bool:
    return any(not file.name.startswith(".") for file in folder.iterdir())
