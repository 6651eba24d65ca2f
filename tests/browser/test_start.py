"""What a start imports. On a phone, imports are half of its time."""

import subprocess
import sys

import pytest

from tests.games import demo_photo, new_game
from tests.serving import ROOT
from tilesight.table import Table
from tilesight.table.unattended import commit_open_photo

DRAW = """
import sys, traceback
from pathlib import Path
from types import SimpleNamespace

class Witness:
    def find_spec(name, *_):
        if name in sys.argv[3:]:
            ours = [at for at in traceback.extract_stack() if at.filename.startswith(str(Path.cwd()))]
            print(name, "by", *(f"{at.filename}:{at.lineno}" for at in ours if "site-" not in at.filename))

sys.meta_path.insert(0, Witness)
import tilesight.browser.pictures, tilesight.browser.screens
sys.modules["tilesight.page.routes"] = SimpleNamespace(ROUTES=[])  # the phone imports them later
from tests.page.screens import Screen
from tilesight.site import Site, install_site

install_site(Site(Path(sys.argv[1])))
assert sys.argv[2] in Screen().parts
"""
NOT_YET = ("numpy", "cv2", "tilesight.watch.viewfinder", "engine.gcg", "engine.analysis")
NOT_IN_A_GAME = ("tilesight.club", "tilesight.store.joining", "tilesight.page.ending")


@pytest.mark.parametrize("shown", ["camera", "shell"])
def test_the_first_screen_needs_no_photos_libraries_evening_or_records(store, shown):
    if shown == "camera":
        table = Table.open(store, store.create_game(new_game()))
        table.submit(demo_photo(1))
        commit_open_photo(table)
    command = [sys.executable, "-c", DRAW, store.database.path.parent, shown, *NOT_YET]
    command += NOT_IN_A_GAME * (shown == "camera")
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert not done.returncode, done.stderr[-3000:]
    if done.stdout:
        pytest.fail(done.stdout)
