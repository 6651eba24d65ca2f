// Runs the page's Python. Each request and each socket arrives with a port of its own, and becomes an ASGI call.
import { precautions } from "./engine.js";
import { mountGamesFolder } from "./games-folder.js";
import { call } from "./line.js";
import { tidySoon } from "./memory.js";
import { create, readOnDemand, unpack } from "./packs.js";

const BODY_CHUNK_BYTES = 4_000_000;
const PACKS = ["runtime/packages.pack", "app.pack"];
const url = (path) => new URL(`../../${path}`, import.meta.url).href;

const fail = (error) => postMessage({ failed: String(error) });

const unpacked = new Map(); // the nodes of each file that the start holds in memory
const loading = load();
let started;

onmessage = async ({ data, ports: [port] }) => {
  if (data.lines) started = start(data);
  try {
    const host = await started;
    if (data.scope) await (data.scope.type === "http" ? answerRequest : answerSocket)(host, data, port);
    else postMessage({ done: true });
  } catch (error) {
    console.error(error);
    if (data.lines) fail(error);
  }
};

async function load() {
  const bytesOf = async (path) => (await fetch(url(path))).arrayBuffer();
  const packs = PACKS.map(bytesOf); // emptied once they are unpacked
  globalThis.avoidWasmGc = precautions(navigator).avoidWasmGc; // for the edits of runtimes.py
  const { loadPyodide } = await import(url("runtime/pyodide.mjs"));
  const options = {
    indexURL: url("runtime/"),
    env: { PYTHONOPTIMIZE: "2", PYTHONPATH: "/app" },
    fsInit: async (FS) => (await Promise.all(packs.splice(0))).forEach((pack, at) => unpacked.set(PACKS[at], unpack(FS, "/app", pack))),
  };
  return loadPyodide(options);
}

async function start({ lines, files }) {
  const [pyodide, askStorage] = await Promise.all([loading, call(lines.storage)]);
  postMessage({ importing: true });
  const { FS } = pyodide;
  pyodide._api.on_fatal = fail;
  const leaveInCache = (path, node, offset = 0) =>
    readOnDemand(FS, node, (start, length) => askStorage("fetchFile", { hash: files[path].hash, start: offset + start, length }).outputs[0]);
  for (const [path, { size }] of Object.entries(files)) if (path.startsWith("app/")) leaveInCache(path, create(FS, `/${path}`, size));
  unpacked.set("runtime/python_stdlib.zip", [[FS.lookupPath("/lib/python314.zip").node]]);
  const dropFiles = () => {
    unpacked.forEach((nodes, path) => nodes.forEach((placed) => leaveInCache(path, ...placed)));
    unpacked.clear();
  };
  const sync = mountGamesFolder(FS, "/games", askStorage);
  const serve = pyodide.pyimport("tilesight.browser.host").start("/games", url(""), forPython((...job) => askVision(...job)), dropFiles);
  const askVision = await call(lines.vision); // no import needs it
  // Nothing is shown before what it rests on is stored.
  const say = (port, message, transfer) => {
    try {
      sync();
    } catch {
      postMessage({ unsaved: true });
    }
    port.postMessage(message, transfer);
    if (!unpacked.size) tidySoon();
  };
  return { serve, say };
}

// Python hands over its arrays without a copy, and copies the output into one of its own.
function forPython(ask) {
  return (job, args, ...arrays) => {
    const buffers = arrays.map((array) => array.getBuffer("u8"));
    try {
      const { value, outputs } = ask(job, JSON.parse(args), buffers.map(({ data }) => data));
      return [JSON.stringify(value), ...outputs];
    } finally {
      buffers.forEach((buffer) => buffer.release());
    }
  };
}

async function answerRequest({ serve, say }, { scope, body }, port) {
  const size = body.size ?? body.length;
  let position;
  const receive = async () => {
    if (position >= size) return new Promise(() => {});
    const chunk = body.slice((position ??= 0), (position += BODY_CHUNK_BYTES));
    const bytes = chunk instanceof Blob ? new Uint8Array(await chunk.arrayBuffer()) : chunk;
    return [JSON.stringify({ type: "http.request", more_body: position < size }), bytes];
  };
  let response = { status: 500 };
  const parts = [];
  const send = (description, bytes) => {
    const event = JSON.parse(description);
    if (event.type === "http.response.start") response = event;
    // A browser may keep blobs on the disk, and a backup can be larger than memory.
    else parts.push(event.more_body ? new Blob([bytes.toJs()]) : bytes.toJs());
  };
  await serve(JSON.stringify(scope), receive, send).catch((error) => {
    if (error.pyodide_fatal_error) throw error; // an answer would pass for a verdict on the photo
    console.error(error);
  });
  say(port, { status: response.status, headers: response.headers, body: parts.length === 1 ? parts[0] : new Blob(parts) });
  port.close();
}

async function answerSocket({ serve, say }, { scope }, port) {
  const events = [['{"type": "websocket.connect"}']];
  let wake;
  port.onmessage = ({ data }) => {
    events.push(data ? ['{"type": "websocket.receive"}', data] : ['{"type": "websocket.disconnect", "code": 1000}']);
    wake?.();
  };
  const receive = async () => {
    while (!events.length) await new Promise((resolve) => (wake = resolve));
    return events.shift();
  };
  // A drawing's messages go together, so that the tab draws once.
  const messages = [];
  const send = (description, bytes) => {
    if (JSON.parse(description).type !== "websocket.send") return;
    if (!messages.length) queueMicrotask(() => say(port, [...messages], messages.splice(0)));
    messages.push(bytes.toJs().buffer);
  };
  try {
    await serve(JSON.stringify(scope), receive, send);
  } finally {
    port.postMessage(null);
  }
}
