"""What the manual names is there: modules, classes and their members, and files."""

import importlib
import inspect
import pkgutil
import re
from collections import defaultdict
from functools import cache

import pytest

from tests.serving import ROOT
from tests.test_docs import PAGES

PACKAGES = ("engine", "vision", "tilesight", "samples")
FILE_ENDINGS = ("py", "js", "mjs", "css", "md", "sqlite", "json", "toml", "html")
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


@cache
def our_files():
    rooms = [ROOT / room for room in (*PACKAGES, "benchmarks", "training", "tests", "docs", ".ci")]
    files = [*ROOT.iterdir(), *(file for room in rooms for file in room.rglob("*.*"))]
    return [file.relative_to(ROOT).as_posix() for file in files]


@cache
def owners():
    """Our modules and classes, by each name that a page may call them."""
    found = defaultdict(list)
    for package in PACKAGES:
        inside = pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.")
        for name in (package, *(each.name for each in inside if not each.name.endswith("__main__"))):
            module = importlib.import_module(name)
            found[name].append(module)
            for title, member in inspect.getmembers(module, inspect.isclass):
                if member.__module__ == name:
                    found[title].append(member)
    return found


def has(owner, member):
    """Also a field with no default, or one that `__init__` sets."""
    if hasattr(owner, member) or member in getattr(owner, "__dataclass_fields__", ()):
        return True
    return inspect.isclass(owner) and re.search(rf"self\.{member}\b", inspect.getsource(owner))


def missing_names(text):
    missing = []
    for name in re.findall(
        r"(?<![\w./-])\w+(?:\.\w+)+(?![\w/-])", " ".join(re.findall(r"`([^`\n]+)`", text))
    ):
        parts = name.split(".")
        known = [n for n in range(1, len(parts) + 1) if ".".join(parts[:n]) in owners()]
        if known and known[-1] < len(parts) and parts[-1] not in FILE_ENDINGS:
            owner, member = ".".join(parts[: known[-1]]), parts[known[-1]]
            missing += [name] * (not any(has(each, member) for each in owners()[owner]))
    return missing


def missing_files(text):
    names = re.findall(r"`((?:[\w-]+/)*[\w-]+\.(?:py|mjs|css)|(?:[a-z_]+/){2,})`", text)
    return [name for name in names if not any(f"/{name}" in f"/{file}" for file in our_files())]


@each_page
def test_every_name_and_file_is_there(page):
    text = page.read_text("utf-8")
    assert not missing_names(text) + missing_files(text)


def test_the_check_finds_what_is_gone():
    text = "`Game.after` `Game.gone` `engine.gcg.loads` `engine.gcg.gone()` `kit/taps.py` `kit/gone.py`"
    assert missing_names(text) + missing_files(text) == ["Game.gone", "engine.gcg.gone", "kit/gone.py"]
