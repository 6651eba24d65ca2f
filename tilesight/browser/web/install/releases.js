// The app's files in the browser's cache. Each is named by its hash, so an interrupted download goes on
// where it stopped, and a new release fetches only what changed. Writing `current` switches to it at once.
import { within } from "./patience.js";

const AT_A_TIME = 4;
const STALLED_S = 30;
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

export const openCache = () => caches.open(`tilesight ${new URL(".", location.href).pathname}`);

export async function published() {
  return within(fetchPublished("release.json").then((response) => response.json()), STALLED_S);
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

// The files that every game needs, and the word lists of these languages. Release 0.1.0 says `language`.
export function needed(release, languages) {
  return Object.entries(release.files).filter(([, { language, list = language }]) => !list || languages.includes(list));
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
      const [path, { hash, xz }] = queue.pop();
      const giveUp = new AbortController();
      const fetching = fetchChecked(hash, xz, giveUp.signal, (count) => onprogress((done += count), total));
      const bytes = await within(fetching, STALLED_S, () => done).finally(() => giveUp.abort());
      const type = TYPES[path.split(".").pop()] ?? "application/octet-stream";
      await cache.put(`files/${hash}`, new Response(bytes, { headers: { "Content-Type": type, ...HEADERS } }));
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

// Files are published compressed, since a plain host compresses only what it knows.
async function fetchChecked(hash, xz, signal, onbytes) {
  const response = await fetchPublished(`files/${hash}${xz ? ".xz" : ""}`, signal);
  const { XzReadableStream } = xz ? await import("./xz.js") : {};
  const transform = (chunk, stream) => {
    onbytes(chunk.length);
    stream.enqueue(chunk);
  };
  const packed = response.body.pipeThrough(new TransformStream({ transform }));
  const unpacked = xz ? new XzReadableStream(packed) : packed.pipeThrough(new DecompressionStream("gzip"));
  const bytes = await new Response(unpacked).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  if (!Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("").startsWith(hash))
    throw new DOMException(`files/${hash} is damaged`, "DataError");
  return bytes;
}
