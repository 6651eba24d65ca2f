// node compile.mjs PYODIDE WORK: compiles the sources that WORK/wanted.json names, without docstrings or columns.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, work] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/work", work);
pyodide.runPython(`
import json, py_compile
for path, name in json.load(open("/work/wanted.json")).items():
    py_compile.compile(f"/work/{name}", f"/work/{name}.pyc", path, doraise=True, optimize=2,
                       invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)
`);
