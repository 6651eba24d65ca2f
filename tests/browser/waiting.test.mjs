// Every wait ends, and none ends too early.
import assert from "node:assert/strict";
import { createHash, webcrypto } from "node:crypto";
import { afterEach, beforeEach, mock, test } from "node:test";
import { gzipSync } from "node:zlib";
import { inTime } from "../../tilesight/browser/web/install/patience.js";
import { download, pauseAfterFailure, published } from "../../tilesight/browser/web/install/releases.js";
import { watchdog } from "../../tilesight/browser/web/tab/watchdog.js";
import { FetchingRequest } from "../../tilesight/browser/web/tab/xhr.js";

const NEVER = new Promise(() => {});
let portsLive;

beforeEach(() => {
  mock.timers.enable();
  portsLive = true;
  globalThis.document = { hidden: false };
  globalThis.MessageChannel = class {
    port1 = {};
    port2 = { postMessage: () => portsLive && this.port1.onmessage() };
  };
});
afterEach(() => mock.timers.reset());

// Taken before the clock is replaced.
const { setImmediate } = globalThis;

async function pass(seconds, eachSecond = () => {}) {
  for (let second = 0; second <= seconds; second++) {
    await new Promise(setImmediate);
    if (second < seconds) mock.timers.tick(1000);
    eachSecond();
  }
}

function watched(python) {
  const said = [];
  return [watchdog({ ping: async () => {}, pulse: () => 0, ...python }, (what) => said.push(what)), said];
}

test("the time in which the phone is locked does not count", async () => {
  let outcome;
  inTime(NEVER, 3).then((settled) => {
    outcome = settled;
  });
  document.hidden = true;
  await pass(600);
  document.hidden = false;
  await pass(2);
  assert.equal(outcome, undefined);
  await pass(1);
  assert.equal(outcome, false);
});

test("dead ports are noticed within seconds of a return", async () => {
  const [watch, said] = watched();
  portsLive = false;
  watch();
  await pass(5);
  assert.deepEqual(said, ["The tab's ports are silent."]);
});

test("a Python that works is left alone, and one that hangs is not", async () => {
  let calls = 0;
  const [watch, said] = watched({ ping: () => NEVER, pulse: () => calls });
  watch();
  await pass(300, () => calls++);
  assert.deepEqual(said, []);
  await pass(32);
  assert.deepEqual(said, ["Python is silent."]);
});

test("it looks for as long as a request is open, and then rests", async () => {
  const ping = mock.fn(async () => {});
  const [watch] = watched({ ping });
  watch(new Promise((resolve) => setTimeout(resolve, 10_000)));
  await pass(100);
  assert.ok(ping.mock.callCount() >= 10 && ping.mock.callCount() <= 11);
});

test("a download that stalls is given up, and a missing file is told apart", async () => {
  globalThis.location = { href: "https://site.test/" };
  globalThis.caches = { open: async () => ({ keys: async () => [] }) };
  const files = [["app.pack", { hash: "0", packed: 1 }]];
  const fetch = mock.method(globalThis, "fetch", () => NEVER);
  const stalled = assert.rejects(download(files), { name: "TimeoutError" });
  await pass(31);
  await stalled;
  assert.ok(fetch.mock.calls[0].arguments[1].signal.aborted);
  fetch.mock.mockImplementation(async () => ({ ok: false, status: 404 }));
  await assert.rejects(download(files), { name: "DataError" });
});

test("a damaged file or a login page is told from a broken connection, which is tried ever less often", async () => {
  mock.timers.reset();
  globalThis.crypto ??= webcrypto;
  globalThis.caches = { open: async () => ({ keys: async () => [], put: async () => {} }) };
  const hashOf = (bytes) => createHash("sha256").update(bytes).digest("hex");
  const whole = gzipSync("content");
  const entry = { hash: hashOf("content"), packed: whole.length };
  const serve = (body) => mock.method(globalThis, "fetch", async () => new Response(body));
  for (const body of ["<html>Log in</html>", whole.subarray(0, -9), gzipSync("c0ntent")]) {
    serve(body);
    await assert.rejects(download([["a", entry]]), { name: "DataError" });
    await assert.rejects(download([["a", { ...entry, xz: 1, xzHash: hashOf("") }]]), { name: "DataError" });
    await assert.rejects(published(), { name: "DataError" });
  }
  const start = (stream) => {
    stream.enqueue(new Uint8Array(3e6));
    setTimeout(() => stream.error(new TypeError("network error")), 20);
  };
  serve(new ReadableStream({ start }));
  await assert.rejects(download([["a", entry]]), { name: "TypeError" });
  assert.ok(pauseAfterFailure() > 10_000);
  serve(whole);
  await download([["a", entry]]);
  assert.equal(pauseAfterFailure(), 3000);
});

test("a request ends once, without a status if its answer is late", async () => {
  const answer = { status: 200, text: async () => "{}" };
  mock.method(globalThis, "fetch", () => new Promise((resolve) => setTimeout(() => resolve(answer), 3000)));
  const ends = [];
  for (const timeout of [2000, 4000]) {
    const request = Object.assign(new FetchingRequest(), { timeout, responseType: "json" });
    request.onloadend = () => ends.push([request.status, request.response]);
    request.send();
  }
  await pass(5);
  assert.deepEqual(ends, [
    [0, null],
    [200, {}],
  ]);
});
