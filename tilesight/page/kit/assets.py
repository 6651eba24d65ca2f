"""The scripts and styles of all features, which lie beside their screens."""

from functools import cache
from pathlib import Path

_PAGE = Path(__file__).parents[1]


@cache
def scripts() -> dict[str, Path]:
    """By their address under `assets/`."""
    return {file.relative_to(_PAGE).as_posix(): file for file in _PAGE.glob("*/*.js")}


@cache
def style() -> str:
    """All sheets in the order of their names, whatever their folder: a later one wins."""
    sheets = sorted(_PAGE.glob("*/*.css"), key=lambda file: file.name)
    return "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)


@cache
def icon() -> str:
    return (_PAGE / "kit" / "icon.svg").read_text(encoding="utf-8")
