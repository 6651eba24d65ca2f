"""The file system under the phone's games, with Pyodide's own SQLite and no browser."""

import json
import shutil
import subprocess
from pathlib import Path

from tilesight.browser.building.fetching import npm_package
from tilesight.browser.building.frame import WEB

HERE = Path(__file__).parent


def test_the_games_folder_loses_nothing(node, tmp_path):
    shutil.copytree(WEB / "workers", web := tmp_path / "web")
    (web / "package.json").write_text('{"type": "module"}')
    command = [node, HERE / "games_folder.mjs", npm_package("pyodide"), web, HERE / "games_folder_cases.py"]
    done = subprocess.run(command, capture_output=True, text=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-2000:]
    outcomes = json.loads(done.stdout)
    assert set(outcomes.values()) == {"passed"}, "\n".join(outcomes.values())
