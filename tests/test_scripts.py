"""Runs the scripts' own tests under Node, and tries the checks of `.ci/scripts.py` on faulty files."""

import runpy
import shutil
import subprocess

import pytest

from tests.programs import lacking, program
from tests.serving import ROOT

CHECKS = runpy.run_path(str(ROOT / ".ci" / "scripts.py"))
NODE_TESTS = sorted((ROOT / "tests").rglob("*.test.mjs"))


def node_with_tools():
    node = program("Node.js", "node")
    return node if CHECKS["TOOLS"].is_dir() else lacking("`npm install` has not been run")


@pytest.mark.parametrize("file", NODE_TESTS, ids=lambda file: file.relative_to(ROOT / "tests").as_posix())
def test_under_node(file):
    done = subprocess.run(
        [program("Node.js", "node"), "--test", file], cwd=ROOT, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_new_script_is_checked_and_an_exempt_one_is_not(tmp_path):
    node_with_tools()
    subprocess.run([program("Git", "git"), "init", "-q", tmp_path], check=True)
    shutil.copy(ROOT / "biome.json", tmp_path)
    (tmp_path / "tsconfig.json").write_text((ROOT / "tsconfig.json").read_text().replace('["node"]', "[]"))
    kit = tmp_path / "tilesight" / "page" / "kit"
    kit.mkdir(parents=True)
    for name in ("dom.js", "new.js"):
        (kit / name).write_text("export const twice = (number) =>   number == 2\n")
    for faults in (CHECKS["style_faults"](tmp_path), CHECKS["type_faults"](tmp_path)):
        assert "new.js" in faults
        assert "dom.js" not in faults
