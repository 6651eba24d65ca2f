"""Every text is asked for somewhere."""

import re
import tomllib

from tests.serving import ROOT
from tilesight.i18n import catalogue, flatten

PHONE = ROOT / "tilesight" / "i18n" / "locales" / "en" / "phone" / "host.toml"


def source(*kinds):
    rooms = [ROOT / room for room in ("engine", "vision", "tilesight")]
    files = [file for kind in kinds for room in rooms for file in room.rglob(f"*.{kind}")]
    return "\n".join(file.read_text("utf-8") for file in files)


def unused(keys):
    """A key is named whole; or its heading is, and the rest stands in the code or in a script."""
    python, scripts = source("py") + (ROOT / "start.py").read_text("utf-8"), source("js", "html")
    quoted = set(re.findall(r"""["']([\w.-]+)["']""", python + scripts))
    quoted_or_fields = quoted | set(re.findall(r"^    (\w+): ", python, re.MULTILINE))
    quoted_or_scripted = quoted | set(re.findall(r"\w+", scripts))
    sections = set(re.findall(r"""(?:section\(|\[)"(\w+)\"""", python))
    affixes = "|".join(
        [f"^{start}" for start in re.findall(r"`(\w+_)\$\{", scripts)]
        + [f"{end}$" for end in re.findall(r"\}(_\w+)`", scripts)]
    )
    composed = re.findall(r"""f["'](\w+\.[\w.]*)\{[^}]+\}([\w.{}]*)["']""", python)
    shapes = [re.escape(start) + "(.+)" + re.sub(r"\{\w+\}", ".+", end) for start, end in composed]

    def is_used(key):
        section, _, rest = key.partition(".")
        fitting = filter(None, (re.fullmatch(shape, key) for shape in shapes))
        return (
            key in quoted
            or (section in sections and {rest, re.sub(affixes, "", rest)} & quoted_or_scripted)
            or any(set(found[1].split(".")) <= quoted_or_fields for found in fitting)
        )

    return [key for key in keys if not is_used(key)]


def test_no_text_is_left_over():
    on_phone = dict(flatten(tomllib.loads(PHONE.read_text("utf-8"))))
    planted = ["nav.planted", "shell.planted", "planted.text"]
    assert unused([*catalogue("en"), *on_phone, *planted]) == planted
