// Runs first_lesson.py in Pyodide: node first_lesson.mjs PYODIDE CHECKOUT FOLDER
import { pathToFileURL } from "node:url";

const [runtime, checkout, given] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`).href);
const pyodide = await loadPyodide({ indexURL: runtime });
pyodide.mountNodeFS("/checkout", checkout);
pyodide.mountNodeFS("/given", given);
pyodide.runPython(`
import json, pathlib, sys
sys.dont_write_bytecode = True
sys.path.insert(0, "/checkout")
from benchmarks.first_lesson import times
given = pathlib.Path("/given")
print(json.dumps(times((given / "game").read_text("utf-8"), (given / "words").read_bytes())))
`);
