"""The start script: when it installs, and what it says when that fails."""

import ast
import os
import socket
import sys
import venv
from contextlib import suppress
from pathlib import Path
from unittest.mock import Mock

import pytest

import start
from tests.serving import ROOT
from tilesight.i18n import LANGUAGES, Translator


@pytest.fixture
def project(tmp_path, monkeypatch):
    """The script in a folder of its own."""
    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).touch()
    environment = tmp_path / ".venv"
    python = environment / start.PYTHON.relative_to(start.ENVIRONMENT)
    for name, value in {"ROOT": tmp_path, "ENVIRONMENT": environment, "PYTHON": python}.items():
        monkeypatch.setattr(start, name, value)
    monkeypatch.setattr(start, "run", Mock(return_value=0))
    return tmp_path


@pytest.fixture
def pip(project, monkeypatch):
    """Its calls are recorded instead of made, and environments go without it, which is much quicker."""
    create, output = venv.create, start.output
    monkeypatch.setattr(venv, "create", lambda folder, **how: create(folder, **how | {"with_pip": False}))
    monkeypatch.setattr(start, "output", lambda *command: "--version" in command or output(*command))
    monkeypatch.setattr(start, "pip_install", calls := Mock(return_value=(0, "")))
    return calls


def test_it_installs_only_when_needed(pip, project):
    for arguments in ([], ["--phone"], ["test", "-q"], [], ["test"]):
        start.main(arguments)
    (project / "constraints.txt").write_text("numpy==3")
    start.main([])
    wanted = [call.args[0] for call in pip.call_args_list]
    assert wanted == [".[dictionaries]", ".[dictionaries,heic,test]", ".[dictionaries]"]
    assert start.run.call_args_list[1].args[0][-1] == "--phone"
    assert start.run.call_args_list[2].args[0][-1] == "--fetch"
    assert ["pytest", "-q"] in [call.args[0][-2:] for call in start.run.call_args_list[3:5]]


def as_another_python(monkeypatch):
    output = start.output
    other = lambda *command: b"another" if command[0] == sys.executable else output(*command)  # noqa: E731
    monkeypatch.setattr(start, "output", other)


@pytest.mark.parametrize(
    "worked, another, kept", [(False, True, False), (False, False, True), (True, True, True)]
)
def test_what_another_python_left_unfinished_is_replaced(pip, monkeypatch, worked, another, kept):
    pip.return_value = (0 if worked else 1, "")
    with suppress(SystemExit):
        start.main([])
    (start.ENVIRONMENT / "package").touch()
    pip.return_value = (0, "")
    if another:
        as_another_python(monkeypatch)
    assert start.main([]) == 0
    assert ((start.ENVIRONMENT / "package").exists(), pip.call_count) == (kept, 1 if worked else 2)


def test_an_environment_whose_python_is_gone_is_replaced(pip):
    start.main([])
    start.PYTHON.unlink()
    start.PYTHON.write_text("what an uninstalled Python leaves")
    start.main([])
    assert pip.call_count == 2
    assert start.output(start.PYTHON, "-c", "print(1)")


@pytest.fixture
def real_pip(project, monkeypatch):
    """This Python's pip, with none of this machine's settings. Gives the explanation of its failure."""
    for name in [name for name in os.environ if name.startswith("PIP_") or name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(start, "PYTHON", Path(sys.executable))
    (project / "pyproject.toml").write_text(
        '[build-system]\nrequires = ["rare"]\nbuild-backend = "rare"\n[project]\nname = "ours"\nversion = "1"'
    )

    def fail(index):
        for name, value in {"CONFIG_FILE": os.devnull, "RETRIES": "1", "INDEX_URL": index}.items():
            monkeypatch.setenv(f"PIP_{name}", value)
        status, complaints = start.pip_install(".")
        assert status
        return start.explain(complaints)

    return fail


def test_no_connection_is_told_from_what_pip_really_says(real_pip):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "internet connection" in real_pip(f"http://127.0.0.1:{deaf.getsockname()[1]}")


def test_a_missing_wheel_is_not_blamed_on_the_connection(real_pip, project):
    (page := project / "index" / "rare").mkdir(parents=True)
    (page / "index.html").write_text(
        '<a href="rare-1.tar.gz">.</a><a href="rare-1-cp27-none-win32.whl">.</a>'
    )
    assert "does not exist for this system" in real_pip(page.parent.as_uri())


@pytest.mark.parametrize(
    "complaint, advice",
    [
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("OSError: [WinError 5] Zugriff verweigert", "may not write"),
        ("[Errno 2] No such file\nHINT: https://pip.pypa.io/warnings/enable-long-paths", "too long"),
        ("connection broken by SSLError([SSL: CERTIFICATE_VERIFY_FAILED])", "Install Certificates"),
        ("Something new", "the reason is above"),
    ],
)
def test_a_failed_installation_is_explained_and_tried_again(pip, complaint, advice):
    pip.return_value = (1, complaint)
    for _ in range(2):
        with pytest.raises(SystemExit, match=advice):
            start.main([])
    assert not start.run.called


def test_a_missing_wheel_is_put_down_to_the_python_where_that_is_the_cause(monkeypatch):
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    assert "32 bits" in start.explain("No matching distribution found for pyarrow")
    monkeypatch.setattr(start, "NEWEST_PYTHON", (3, 10))
    assert "Install Python 3.10" in start.explain("ResolutionImpossible")


@pytest.mark.parametrize(
    "variables, language",
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "cs_CZ"}, "cs"),
        ({"LANG": "sk_SK.UTF-8", "LANGUAGE": "sk:cs:en"}, "cs"),
        ({"LANG": "fi_FI.UTF-8"}, "en"),
        ({"LANG": "C"}, "en"),
    ],
)
def test_it_speaks_the_computers_language(monkeypatch, variables, language):
    for name in ("TILESIGHT_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert start.explain("Read timed out") == Translator(language)("install.offline")


def test_an_old_python_gets_far_enough_to_say_so(monkeypatch):
    ast.parse((ROOT / "start.py").read_text("utf-8"), feature_version=(3, 7))
    monkeypatch.setattr(start, "OLDEST_PYTHON", (4, 0))
    said = set()
    for language in LANGUAGES:
        monkeypatch.setenv("TILESIGHT_LANGUAGE", language)
        with pytest.raises(SystemExit, match=r"Python 3\.11") as refusal:
            start.main([])
        said.add(refusal.value.code)
    assert len(said) == len(LANGUAGES)
