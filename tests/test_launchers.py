"""The double-click launcher for macOS, and the workflow's last words, among false programs."""

import os
import re
import shutil
import subprocess
import sys
import textwrap

import cv2
import pytest

from tests.serving import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere real programs would be found")
LINK = "https://name.github.io/tilesight/"


def install(folder, programs):
    folder.mkdir(parents=True, exist_ok=True)
    for name, script in programs.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)


@pytest.mark.parametrize(
    ("working", "broken", "said"),
    [
        (["python3", "python3.12", "python3.11"], [], "python3.12 start.py --phone"),
        (["python3.11"], ["python3.14", "python3"], "python3.11 start.py --phone"),
        (["python3"], [], "python3 start.py --phone"),
        ([], ["python3"], "Tilesight braucht Python 3.11"),
    ],
)
def test_the_macs_launcher_takes_the_newest_python_that_works(tmp_path, working, broken, said):
    programs = {name: f'echo {name} "$@"' for name in working} | dict.fromkeys(broken, "exit 1")
    install(tmp_path, programs | {name: f'{shutil.which(name)} "$@"' for name in ("dirname", "cat")})
    command = ["/bin/sh", ROOT / "start-macos.command"]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, input="\n", capture_output=True, text=True)
    assert said in done.stdout


def run_step(name, folder, **environment):
    workflow = (ROOT / ".github" / "workflows" / "site.yml").read_text("utf-8")
    script = re.search(rf"- name: {name}\n.*?run: \|\n((?: {{10}}[^\n]*\n)+)", workflow, re.DOTALL)[1]
    files = {"RUNNER_TEMP": ".", "GITHUB_OUTPUT": "output", "GITHUB_STEP_SUMMARY": "summary"}
    environment |= files | {"PATH": f"{folder}:{os.environ['PATH']}"}
    subprocess.run(["bash", "-e", "-c", textwrap.dedent(script)], cwd=folder, env=environment, check=True)


def test_the_workflow_ends_with_the_link_and_its_qr_code(tmp_path):
    install(tmp_path, {"gh": f"echo {LINK}"})
    install(tmp_path / ".venv" / "bin", {"python": f'{sys.executable} "$@"'})
    (tmp_path / "site").mkdir()
    run_step("Draw the link's QR code", tmp_path)
    assert (tmp_path / "output").read_text() == f"link={LINK}\n"
    run_step("Show the link", tmp_path, LINK=LINK, ARCHIVE="archive")
    summary = (tmp_path / "summary").read_text()
    (picture,) = re.findall(rf"!\[.*\]\({LINK}(.+)\)", summary)
    assert cv2.QRCodeDetector().detectAndDecode(cv2.imread(str(tmp_path / "site" / picture)))[0] == LINK
    assert f"<{LINK}>" in summary
    assert "(archive)" in summary


def test_without_pages_the_workflow_offers_the_archive_and_says_what_to_turn_on(tmp_path):
    install(tmp_path, {"gh": "echo 'Not Found'; exit 1"})
    run_step("Draw the link's QR code", tmp_path, ARCHIVE="archive")
    assert not (tmp_path / "output").exists()
    assert all(part in (tmp_path / "summary").read_text() for part in ("(archive)", "Settings"))
