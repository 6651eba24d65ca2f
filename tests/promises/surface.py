"""What a program can rely on: names with their arguments, codes, flags and routes.

At a release, `python -m tests.promises.surface > tests/promises/releases/COMMIT.json` records it.
"""

import contextlib
import dis
import enum
import importlib
import inspect
import io
import json
import re
from inspect import Parameter

ENGINE_PARTS = ("analysis", "edits", "gcg", "moves", "tilefile", "wordlist")
MODULES = ("engine", *(f"engine.{part}" for part in ENGINE_PARTS), "vision")
# The two imports of app.py, which users may have copied, and the command's entry point.
OTHER_NAMES = {
    "tilesight.page.main": ("show", "show_fault"),
    "tilesight.server.parts": ("MIDDLEWARE", "ROUTES", "lifespan"),
    "tilesight.cli": ("main",),
}
PROTOCOLS = ("__call__", "__contains__", "__getitem__", "__iter__", "__len__", "__str__")
BY_POSITION = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)


def surface():
    """Each name with how it is called, or with `None`."""
    exported = {name: importlib.import_module(name).__all__ for name in MODULES} | OTHER_NAMES
    found = dict.fromkeys([*_keys(), *_command_line(), *_routes()])
    for module, names in exported.items():
        for name in names:
            value = getattr(importlib.import_module(module), name)
            found[f"{module}.{name}"] = call_of(value)
            if inspect.isclass(value):
                found |= {f"{module}.{name}{member}": call for member, call in _members(value)}
    return dict(sorted(found.items()))


def call_of(value):
    if isinstance(value, enum.EnumType):
        return None  # its arguments are Python's, and change with it
    try:
        parameters = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return None
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD) and p.name != "self"]
    return {
        "positions": [p.name for p in named if p.kind in BY_POSITION],
        "keywords": [p.name for p in named if p.kind != p.POSITIONAL_ONLY],
        "any": [p.kind.name for p in parameters if p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD)],
        "defaults": {p.name: _plain(p.default) for p in named if p.default is not p.empty},
    }


def breaks(old, new):
    """Why a call that suited `old` may fail, or do something else, with `new`."""
    if old is None:
        return []
    if new is None:
        return ["it cannot be called"]
    known, required = (
        {*call["positions"], *call["keywords"]} - call["defaults"].keys() for call in (old, new)
    )
    moved = new["positions"][: len(old["positions"])] != old["positions"]
    return [
        *["the arguments' order changed"] * moved,
        *(f"{name} is gone" for part in ("keywords", "any") for name in old[part] if name not in new[part]),
        *(f"{name} is now required" for name in required - known),
        *(
            f"{name} has another default"
            for name, default in old["defaults"].items()
            if new["defaults"].get(name, default) != default
        ),
    ]


def _plain(default):
    return repr(default) if isinstance(default, bool | int | float | str | None) else "..."


def _members(cls):
    for base in cls.__mro__[1:]:
        if issubclass(base, Exception) or base.__name__ in ("Mapping", "tuple"):
            yield f" is a {base.__name__}", None
    for code in getattr(cls, "MESSAGES", ()):
        yield f" has the code {code}", None
    for base in cls.__mro__:
        if base.__module__.split(".")[0] in MODULES:
            steps = dis.get_instructions(base.__init__) if inspect.isfunction(base.__init__) else ()
            assigned = [step.argval for step in steps if step.opname == "STORE_ATTR"]
            for name in (*vars(base), *inspect.get_annotations(base), *assigned):
                if not name.startswith("_") or name in PROTOCOLS:
                    yield f".{name}", call_of(getattr(cls, name, None))


def _keys():
    import engine

    yield from (f"preset {key}" for key in engine.PRESETS)
    yield from (f"tile set {key}" for key in engine.tile_set_keys())


def _help(*command):
    from tilesight.cli import main

    with contextlib.redirect_stdout(text := io.StringIO()), contextlib.suppress(SystemExit):
        main([*command, "--help"])
    return re.sub(r"\x1b\[[0-9;]*m", "", text.getvalue())


def _command_line():
    commands = re.findall(r"^    ([a-z]+)\b", _help(), re.MULTILINE)
    for command in [(), *zip(commands)]:
        for flag in re.findall(r"^  (?:-\w, )?(--[a-z-]+)", _help(*command), re.MULTILINE):
            yield " ".join(["tilesight", *command, flag])


def _routes():
    from tilesight.server.parts import ROUTES

    return [f"{method} {route.path}" for route in ROUTES for method in getattr(route, "methods", ())]


if __name__ == "__main__":
    lines = (f"{json.dumps(name)}: {json.dumps(call)}" for name, call in surface().items())
    print("{", ",\n".join(lines), "}", sep="\n")
