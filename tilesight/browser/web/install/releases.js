// The app's files in the browser's cache. Each is named by its hash, so an interrupted download goes on
// where it stopped, and a new release fetches only what changed. Writing `current` switches to it at once.
import { within } from "./patience.js";

const AT_A_TIME = 4;
const STALLED_S = 30;
const RETRY_MS = 3000;
const TYPES = {
  css: "text/css",
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  json: "application/json",
  mjs: "text/javascript",
  txt: "text/plain; charset=utf-8",
  wasm: "application/wasm",
  woff2: "font/woff2",
};
// The first two give the page shared memory. The last lets it reach nothing but its own host.
const HEADERS = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
  "Content-Security-Policy": "default-src 'self' blob: data: 'unsafe-inline' 'unsafe-eval'; form-action 'none'",
};

let wasted = 0;

export const openCache = () => caches.open(`tilesight ${new URL(".", location.href).pathname}`);

export async function published() {
  const text = await within(fetchPublished("release.json").then((response) => response.text()), STALLED_S);
  try {
    return JSON.parse(text);
  } catch {
    throw new DOMException("release.json is damaged", "DataError");
  }
}

// The host answers, but not with the site. A DataError tells that apart from a bad connection.
async function fetchPublished(path, signal) {
  const response = await fetch(path, { cache: "no-store", signal });
  if (!response.ok) throw new DOMException(`${path}: ${response.status}`, "DataError");
  return response;
}

export const recall = async (name) => (await (await openCache()).match(name))?.json();
export const forget = async (name) => (await openCache()).delete(name);
export const remember = async (name, value) => (await openCache()).put(name, new Response(JSON.stringify(value)));

// The files that every game needs, these word lists, and the texts of one language. Release 0.1.0 says `language`.
export function needed(release, lists = [], spoken) {
  return Object.entries(release.files).filter(([, { language, list = language, texts }]) => (list ? lists.includes(list) : !texts || texts === spoken));
}

export async function missing(files) {
  const kept = await keptHashes();
  return files.filter(([, { hash }]) => !kept.has(hash));
}

export async function keptLanguages(release) {
  const kept = await keptHashes();
  return Object.values(release.files).flatMap(({ hash, list }) => (list && kept.has(hash) ? list : []));
}

// `onprogress` gets the bytes that are here, and those of all the files, both as they are sent.
export async function download(files, onprogress = () => {}) {
  const cache = await openCache();
  const sum = (some) => some.reduce((bytes, [, { xz, packed }]) => bytes + (xz ?? packed), 0);
  const queue = (await missing(files)).sort(([, one], [, other]) => one.packed - other.packed);
  const total = sum(files);
  let done = total - sum(queue);
  onprogress(done, total);
  const work = async () => {
    while (queue.length) {
      const [path, entry] = queue.pop();
      const giveUp = new AbortController();
      const fetching = fetchPacked(entry, giveUp.signal, (count) => onprogress((done += count), total));
      const bytes = await unpacked(await within(fetching, STALLED_S, () => done).finally(() => giveUp.abort()), entry);
      wasted = 0;
      const type = TYPES[path.split(".").pop()] ?? "application/octet-stream";
      await cache.put(`files/${entry.hash}`, new Response(bytes, { headers: { "Content-Type": type, ...HEADERS } }));
    }
  };
  const stop = (error) => {
    queue.length = 0;
    throw error;
  };
  const results = await Promise.allSettled(Array.from({ length: AT_A_TIME }, () => work().catch(stop)));
  const failure = results.find(({ status }) => status === "rejected");
  if (failure) throw failure.reason;
}

export async function dropOthers(...releases) {
  const cache = await openCache();
  const wanted = new Set(releases.flatMap((release) => Object.values(release?.files ?? {}).map(({ hash }) => hash)));
  for (const hash of await keptHashes()) if (!wanted.has(hash)) await cache.delete(`files/${hash}`);
}

async function keptHashes() {
  const requests = await (await openCache()).keys();
  return new Set(requests.map(({ url }) => url.match(/\/files\/(\w+)$/)?.[1]).filter(Boolean));
}

// Files are published compressed, since a plain host compresses only what it knows. Each arrives whole
// before it is unpacked: a failure is then the connection's or the file's, and no download waits for the decoder.
async function fetchPacked({ hash, xz }, signal, onbytes) {
  const response = await fetchPublished(`files/${hash}${xz ? ".xz" : ""}`, signal);
  const transform = (chunk, stream) => {
    wasted += chunk.length;
    onbytes(chunk.length);
    stream.enqueue(chunk);
  };
  return new Response(response.body.pipeThrough(new TransformStream({ transform }))).arrayBuffer();
}

async function unpacked(packed, { hash, xz, xzHash }) {
  const damaged = () => Promise.reject(new DOMException(`files/${hash} is damaged`, "DataError"));
  if (xz && !(await hasHash(packed, xzHash))) return damaged(); // its decoder may never end on such a file
  const { XzReadableStream } = xz ? await import("./xz.js") : {};
  const { body } = new Response(packed);
  const stream = xz ? new XzReadableStream(body) : body.pipeThrough(new DecompressionStream("gzip"));
  const bytes = await new Response(stream).arrayBuffer().catch(damaged);
  return (await hasHash(bytes, hash)) ? bytes : damaged();
}

// Releases before 0.4.0 name no `xzHash`.
async function hasHash(bytes, hash = "") {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("").startsWith(hash);
}

// It grows with each megabyte that has come in vain since the last whole file.
export function pauseAfterFailure() {
  return RETRY_MS * (1 + wasted / 1e6);
}
