// What the host concludes about a browser, a decoder and a failure.
import assert from "node:assert/strict";
import { test } from "node:test";
import { causeOf, gist } from "../../tilesight/browser/web/tab/causes.js";
import { getsSampleRight, SAMPLE_COLOURS } from "../../tilesight/browser/web/workers/decoding.js";
import { precautions } from "../../tilesight/browser/web/workers/engine.js";

const WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)";
const of = (userAgent, wasm = {}) => precautions({ userAgent, hardwareConcurrency: 6 }, wasm);

test("every browser on an iPhone gets Apple's precautions, and no other does", () => {
  for (const name of ["Version/18.3 Safari/604.1", "CriOS/140.0 Safari/604.1", "FxiOS/140", "Mobile/15E148"])
    assert.deepEqual(of(`${WEBKIT} ${name}`), {
      avoidWasmGc: true,
      threads: 1,
      ballast: false,
      keepsCompiled: false,
    });
  assert.deepEqual(of(`${WEBKIT} Chrome/126.0 Safari/537.36`), {
    avoidWasmGc: false,
    threads: 2,
    ballast: true,
    keepsCompiled: true,
  });
  assert.deepEqual(of("Gecko/121.0 Firefox/121.0"), {
    avoidWasmGc: false,
    threads: 2,
    ballast: false,
    keepsCompiled: false,
  });
  assert.equal(of(`${WEBKIT} Version/27.0`, { Suspending: class {} }).avoidWasmGc, false);
});

test("a decoder is trusted only with the sample's own colours", async ({ mock }) => {
  mock.method(globalThis, "fetch", async () => new Response(""));
  const [upper, lower] = [SAMPLE_COLOURS.slice(0, 3), SAMPLE_COLOURS.slice(3)];
  const trusts = (top, bottom) => getsSampleRight(async () => ({ data: [...top, 255, ...bottom, 255] }));
  assert.ok(await trusts(upper, lower));
  assert.ok(!(await trusts([...upper].reverse(), [...lower].reverse())), "red and blue swapped");
  assert.ok(!(await trusts(lower, upper)), "upside down");
  assert.ok(!(await trusts([113, 113, 113], [0, 0, 0])), "planes of YUV");
  assert.ok(!(await getsSampleRight(() => Promise.reject(new ReferenceError("ImageDecoder")))));
});

test("memory is blamed only when it is the cause", () => {
  assert.equal(
    causeOf("python", "Uncaught RangeError: WebAssembly.Memory(): could not allocate"),
    "stopped_memory",
  );
  assert.equal(causeOf("python", "Traceback\n  ...\nMemoryError"), "stopped_memory");
  assert.equal(causeOf("python", "RangeError: Maximum call stack size exceeded."), "stopped_fault");
  assert.equal(causeOf("vision", "RuntimeError: Out of bounds memory access"), "stopped_fault");
  assert.equal(causeOf("vision", "CompileError: invalid opcode"), "stopped_unsupported");
  assert.equal(causeOf("storage", "UnknownError: Connection lost"), "stopped_storage");
});

test("a report leaves out the site's address", () => {
  assert.equal(gist("Error\nFailed: https://jana.site.test/tilesight/host/tab/app.js\n"), "Failed: app.js");
});
