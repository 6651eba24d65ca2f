"""Pyodide, ONNX Runtime Web, OpenCV.js and an xz decoder, as our scripts load them."""

import json
import re
from itertools import count

from tilesight.browser.building import Files
from tilesight.browser.building.fetching import BuildError, npm_package

_MEMORY_SECTION = 5
_ESCAPES = {"n": "\n", "r": "\r"}


def pyodide() -> Files:
    folder = npm_package("pyodide")
    lock = json.loads((folder / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    loader, core = ((folder / name).read_text("utf-8") for name in ("pyodide.mjs", "pyodide.asm.mjs"))
    # Both uses of wasm-gc have a way round, for browsers without it. engine.js says who else needs that.
    loader = _replaced(
        loader, probe := "var ge=async function(){", probe + "if(globalThis.avoidWasmGc)return;"
    )
    trampoline = "function getPyEMTrampolinePtr(){"
    core = _replaced(core, trampoline, trampoline + "if(globalThis.avoidWasmGc)return 0;")
    # It would only warn, and then wait for ever.
    loader = _replaced(loader, 'console.warn("wasm instantiation failed!"),console.warn(l)', "reportError(l)")
    return {
        "pyodide.mjs": loader.encode(),
        "pyodide.asm.mjs": core.encode(),
        "pyodide.asm.wasm": with_most_memory((folder / "pyodide.asm.wasm").read_bytes(), 1024),
        "pyodide-lock.json": json.dumps(lock).encode(),
    }


def onnxruntime() -> Files:
    folder, loader = npm_package("onnxruntime-web") / "dist", "ort-wasm-simd-threaded.mjs"
    # It would reserve 4 GB of shared memory, which iPhones refuse. Our nets use less than an eighth.
    modest = _replaced((folder / loader).read_text(encoding="utf-8"), "maximum:65536", "maximum:8192")
    names = ("ort.wasm.min.mjs", "ort-wasm-simd-threaded.wasm")
    return {name: (folder / name).read_bytes() for name in names} | {loader: modest.encode()}


def opencv() -> Files:
    """Its WebAssembly comes inside the script, where it is slow to parse and stays in memory twice."""
    script = (npm_package("@techstark/opencv-js") / "dist" / "opencv.js").read_bytes().decode()
    before, embedded, after = _around(script, "return binaryDecode('", "')}function getBinarySync")
    text = re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), embedded, flags=re.S)
    factory = _around(f"{before}}}function getBinarySync{after}", "var cv=", ";if(typeof exports===")[1]
    return {
        "opencv.wasm": with_most_memory(text.encode("latin-1"), 512),
        "opencv.mjs": f"var cv={factory};export default cv;".encode(),
    }


def xz_decoder() -> bytes:
    """As a module."""
    script = (npm_package("xz-decompress") / "dist" / "package" / "xz-decompress.min.js").read_bytes()
    return (
        b"const module={},exports={},require=()=>{};%b\nexport const{XzReadableStream}=module.exports;"
        % script
    )


def with_most_memory(wasm: bytes, megabytes: int) -> bytes:
    """A 32-bit browser reserves the most that a module's memory may grow to, and has room for little."""
    section, end = None, 8
    while section != _MEMORY_SECTION:
        section = wasm[end]
        size, start = _number(wasm, end + 1)
        end = start + size
    if wasm[start : start + 2] != b"\1\1" or _number(wasm, start + 2)[1] != end - 3:
        raise BuildError("The pinned package has no memory with a limit of 3 bytes. Adapt runtimes.py to it.")
    pages = megabytes * 16
    return wasm[: end - 3] + bytes([pages & 127 | 128, pages >> 7 & 127 | 128, pages >> 14]) + wasm[end:]


def _number(wasm: bytes, start: int) -> tuple[int, int]:
    """The LEB128 number there, and where it ends."""
    end = next(at for at in count(start) if wasm[at] < 128) + 1
    return sum((byte & 127) << 7 * place for place, byte in enumerate(wasm[start:end])), end


def _around(text: str, start: str, end: str) -> tuple[str, str, str]:
    before, _, rest = text.partition(start)
    between, found, after = rest.rpartition(end)
    if not found:
        raise BuildError(f"The pinned package has no {start!r} before {end!r}. Adapt runtimes.py to it.")
    return before, between, after


def _replaced(text: str, old: str, new: str) -> str:
    if text.count(old) != 1:
        raise BuildError(f"The pinned package does not have {old!r} once. Adapt runtimes.py to it.")
    return text.replace(old, new)
