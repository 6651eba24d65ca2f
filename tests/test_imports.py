"""Which room may import which."""

import ast
import re
import subprocess
import sys

import pytest

from tests.serving import ROOT

# From the bottom up. A room imports from lower floors only, so not from its neighbours.
FLOORS = [
    {"engine"},
    {"vision", "samples"},
    {"tilesight.errors", "tilesight.rights", "tilesight.i18n"},
    {"tilesight.people"},
    {"tilesight.store"},
    {"tilesight.table", "tilesight.exports"},
    {"tilesight.watch", "tilesight.club", "tilesight.review", "tilesight.scorer"},
    {"tilesight.site"},
    {"tilesight.page"},
    {"tilesight.server", "tilesight.browser"},
    {"tilesight.cli"},
    {"tilesight.__main__", "app"},
]
FLOOR_OF = {room: number for number, floor in enumerate(FLOORS) for room in floor}
UNSHIPPED = {"training", "benchmarks", "tests", "start"}
OURS = {room.split(".")[0] for room in FLOOR_OF} | UNSHIPPED
# Everything below the hosts runs in a phone's browser too, where Python has none of these.
NOT_ON_A_PHONE = {"multiprocessing", "mmap", "socket", "subprocess", "pandas", "pyarrow", "PIL"}
FOR_COMPUTERS_ONLY = {
    "vision/pictures/native_codec.py",
    "vision/tiles/tesseract.py",
}


def sources(name):
    path = ROOT / name.replace(".", "/")
    return sorted(path.rglob("*.py")) if path.is_dir() else list(path.parent.glob(f"{path.name}.py"))


def module_of(file):
    return ".".join(file.relative_to(ROOT).with_suffix("").parts)


def room_of(module):
    parts = module.split(".")
    return ".".join(parts[: 2 if parts[0] == "tilesight" else 1])


def imported(file):
    """Rooms and other people's packages, late and relative imports included."""
    modules = set()
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            modules.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = module_of(file).split(".")[: -node.level] if node.level else []
            modules.update(".".join(filter(None, [*package, node.module, x.name])) for x in node.names)
    return set(map(room_of, modules)) - {"tilesight.__version__"}


def ours(rooms):
    return {room for room in rooms if room.split(".")[0] in OURS}


def test_every_room_has_a_floor():
    assert {room_of(module_of(file)) for file in sources("tilesight")} - {"tilesight.__init__"} <= set(
        FLOOR_OF
    )


@pytest.mark.parametrize("room", sorted(FLOOR_OF))
def test_a_room_imports_only_from_the_floors_below(room):
    allowed = {room}.union(*FLOORS[: FLOOR_OF[room]])
    assert not {file: above for file in sources(room) if (above := ours(imported(file)) - allowed)}


def test_training_stands_on_the_libraries_alone():
    used = ours(set().union(*map(imported, sources("training"))))
    assert {"vision"} <= used <= {"training", "engine", "vision", "samples"}


def test_only_the_page_and_the_hosts_import_streamlit():
    users = {room for room in FLOOR_OF for file in sources(room) if "streamlit" in imported(file)}
    assert {"tilesight.page"} <= users <= {"app", "tilesight.page", "tilesight.server", "tilesight.browser"}


def test_only_the_kit_names_the_private_parts_of_streamlit():
    private = re.compile(r"data-(testid|test-|baseweb|stale)|\.st[A-Z]|st-emotion|_stcore|from streamlit\b")
    page = ROOT / "tilesight" / "page"
    files = [file for kind in ("py", "js", "css") for file in page.rglob(f"*.{kind}")]
    assert {file.parent for file in files if private.search(file.read_text("utf-8"))} == {page / "kit"}


def test_only_the_kit_makes_a_field_that_is_typed_into():
    """Any other would lose its text with the connection."""
    typed = re.compile(r"\bst\.(number_input|text_input|text_area|form)\(")
    files = [file for file in sources("tilesight") if typed.search(file.read_text("utf-8"))]
    assert [file.relative_to(ROOT).as_posix() for file in files] == ["tilesight/page/kit/fields.py"]


def test_what_both_hosts_run_imports_nothing_that_a_phone_lacks():
    shared = [
        file for room in set().union(*FLOORS[: FLOOR_OF["tilesight.browser"]]) for file in sources(room)
    ]
    users = {file.relative_to(ROOT).as_posix() for file in shared if imported(file) & NOT_ON_A_PHONE}
    assert users <= FOR_COMPUTERS_ONLY


def test_the_engine_knows_no_picture():
    assert not any(imported(file) & {"cv2", "numpy", "PIL"} for file in sources("engine"))


def test_the_start_script_needs_only_the_standard_library():
    assert imported(ROOT / "start.py") <= sys.stdlib_module_names


def test_the_table_loads_nothing_heavy():
    code = "import sys, tilesight.table; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"streamlit", "pandas", "pytesseract", "starlette", "torch"} & set(loaded)
