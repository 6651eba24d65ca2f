"""Compiles Python for the phone ahead of time, which more than halves its start.

Bytecode belongs to one version of Python, so Pyodide itself compiles it, under Node.js.
"""

import json
import tempfile
from hashlib import sha256
from pathlib import Path

from tilesight.browser.building import Files
from tilesight.browser.building.fetching import NPM, cache_folder, npm_package, run


def compiled(sources: Files) -> Files:
    """The `.pyc` of each source, under the same key, which is its path on the phone."""
    script = Path(__file__).with_name("compile.mjs")
    cache = cache_folder() / f"bytecode-{NPM['pyodide']}-{sha256(script.read_bytes()).hexdigest()[:8]}"
    cache.mkdir(exist_ok=True)
    names = {path: sha256(path.encode() + b"\0" + source).hexdigest() for path, source in sources.items()}
    if wanted := {path: name for path, name in names.items() if not (cache / name).exists()}:
        with tempfile.TemporaryDirectory(dir=cache) as folder:
            work = Path(folder)
            for path, name in wanted.items():
                (work / name).write_bytes(sources[path])
            (work / "wanted.json").write_text(json.dumps(wanted), encoding="ascii")
            run(["node", script, npm_package("pyodide"), work], "Pyodide could not compile the sources")
            for name in wanted.values():
                (work / f"{name}.pyc").replace(cache / name)
    return {path: (cache / name).read_bytes() for path, name in names.items()}
