"""Tilesight installed outside the checkout. Only its dependencies are borrowed, so no network is needed."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.games import DEMO, demo_after
from tests.serving import ROOT, Server

SHIPPED = ("engine", "vision", "tilesight", "samples", "pyproject.toml", "README.md", "LICENSE", ".gitignore")
OFFLINE = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check")


def run(*command, cwd):
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8", check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(source, folder):
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", folder, source, cwd=folder)
    return next(folder.glob("*.whl"))


def git_url(source, folder):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for step in (("init",), ("add", "."), (*identity, "commit", "--no-verify", "-m", "Test")):
        run("git", *step, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.fixture(scope="module", params=[wheel, git_url])
def command(request, tmp_path_factory):
    """The installed `tilesight` program."""
    folder = tmp_path_factory.mktemp("installed")
    (source := folder / "source").mkdir()
    for name in SHIPPED:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, source)
    requirement = request.param(source, folder)

    venv.create(home := folder / "environment", symlinks=os.name != "nt")
    places = sysconfig.get_paths("venv", {"base": str(home), "platbase": str(home)})
    python = shutil.which("python", path=places["scripts"])
    # A folder named in a .pth file is searched, but its own .pth files, which lead to the checkout, are not.
    Path(places["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    run(python, "-m", "pip", "install", *OFFLINE, "--ignore-installed", requirement, cwd=folder)
    shutil.rmtree(source, ignore_errors=True)
    for package in ("engine", "vision", "tilesight", "samples"):
        found = run(python, "-X", "utf8", "-c", f"import {package}; print({package}.__file__)", cwd=folder)
        assert Path(found.strip()).is_relative_to(home)
    return shutil.which("tilesight", path=places["scripts"])


def scores(command, photos, language, cwd):
    lines = run(command, "score", *photos, "--lang", language, "--json", cwd=cwd).splitlines()
    return [move["score"] for line in lines for move in json.loads(line)["moves"]]


def test_it_scores_the_demonstration_game(command, tmp_path):
    assert scores(command, DEMO.photos, DEMO.language, tmp_path) == [turn.score for turn in DEMO.turns]


def test_the_readmes_example_runs(command, tmp_path):
    (example,) = re.findall(r"```python\n(.+?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)
    assert len(example.splitlines()) < 10
    printed = run(shutil.which("python", path=Path(command).parent), "-c", example, cwd=tmp_path)
    assert printed.startswith("Ann TILES 10 sure\n")
    assert f"\n{demo_after(4).totals} #" in printed


def test_it_scores_a_real_game(command, shared, tmp_path):
    folder = shared / "photos" / "games" / "de-01"
    turns = json.loads((folder / "game.json").read_text("utf-8"))["turns"][:5]
    photos = [folder / turn["photo"] for turn in turns]
    assert scores(command, photos, "de", tmp_path) == [turn["score"] for turn in turns]


def test_it_serves_the_page_with_its_demonstration_game(command, device, tmp_path):
    with Server(tmp_path / "data", command=[command, "--port", "{port}"], cwd=tmp_path) as server:
        laptop = device(server=server, laptop=True, locale="de")
        laptop.tap("Beispielpartie ausprobieren")
        laptop.tap(f"Beispielfoto 1 von {len(DEMO.photos)}")
        laptop.sees_move("TILES", 10)
        laptop.tap("Eintragen")
        laptop.sees_totals(10, 0)
