"""The phone app of an earlier release, built from the history."""

import os
import shutil
import subprocess
import sys
from pathlib import Path


def released_site(commit: str, work: Path) -> Path | None:
    """In `work`, or `None` if this copy of the project has no such commit."""
    archive, source, site = work / f"{commit}.zip", work / commit, work / f"site of {commit}"
    command = ["git", "archive", "-0", "-o", str(archive), commit]
    if subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True).returncode:
        return None
    shutil.unpack_archive(archive, source)
    command = [sys.executable, "-m", "tilesight.browser.build", str(site), "--word-lists"]
    environment = os.environ | {"PYTHONPATH": str(source)}
    subprocess.run(command, cwd=source, env=environment, check=True, stdout=subprocess.DEVNULL)
    return site
