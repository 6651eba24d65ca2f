// Keeps each photo in the browser until the server has it. The photo's id is in its address,
// so sending it twice does no harm, and it outlasts a dropped connection or a discarded tab.
import { randomId, send, sleep } from "../kit/dom.js";
import { shrink } from "./shrinking.js";
import { showStatus } from "../kit/status.js";

const RETRY_MS = 2000;
const STORAGE_MS = 5000;
const ATTEMPT_MS = 30_000;
const SLOWEST_BYTES_PER_MS = 20;

const queue = [];
const unkept = new WeakSet(); // those that the browser would not store
let settings; // texts, limit and onarrival, from the shell
let sending = false;
let preparing = 0;

export const isOutboxEmpty = () => !preparing && !queue.length;
// For a photo that took another way.
export const announceArrival = () => settings.onarrival();

export async function openOutbox(newSettings) {
  const first = !settings;
  settings = newSettings;
  if (!first) return;
  const kept = (await stored((photos) => photos.getAll())) ?? [];
  queue.push(...kept.filter(({ url }) => !queue.some((photo) => photo.url === url)));
  if (!sending) queue.sort((one, other) => one.taken - other.taken);
  flush();
}

// `folder` is the page's `upload_url`, whose query says who took the photo, and at which revision.
export async function post(folder, file) {
  if (file.size > settings.limit) return showStatus("photo", settings.texts.too_large, "error");
  showStatus("photo", settings.texts.shrinking);
  preparing += 1;
  try {
    const taken = Date.now();
    const bytes = await (await shrink(file)).arrayBuffer();
    const [path, query = ""] = folder.split("?");
    const keeping = keepPhoto({ url: `${path}/${randomId()}`, query, taken, bytes });
    flush();
    await keeping;
  } catch {
    showStatus("photo", settings.texts.failed, "error"); // the file was moved, or may not be read
  }
  preparing -= 1;
}

// It may be sent while it is being stored.
export async function keepPhoto(photo) {
  queue.push(photo);
  if (!(await stored((photos) => photos.put(photo)))) unkept.add(photo);
}

// The photos that a reload would lose.
export async function unkeptPhotos() {
  while (preparing) await sleep(100);
  return queue.filter((photo) => unkept.has(photo));
}

export async function discardPhotos() {
  queue.length = 0;
  await stored((photos) => photos.clear());
}

async function flush() {
  if (sending) return;
  sending = true;
  let failed = false;
  while (queue.length) {
    const [photo] = queue;
    if (!failed) showStatus("photo", settings.texts.sending);
    const query = new URLSearchParams(photo.query);
    query.set("age", Math.max(0, Date.now() - photo.taken));
    const { status, message } = await send("PUT", `${photo.url}?${query}`, photo.bytes, {
      timeout: ATTEMPT_MS + photo.bytes.byteLength / SLOWEST_BYTES_PER_MS,
      onsent: () => failed || showStatus("photo", settings.texts.reading),
    });
    failed = !isVerdict(status, message);
    if (failed) {
      showStatus("photo", message ?? (status === 403 ? settings.texts.needs_key : settings.texts.kept), "waiting");
      await sleep(RETRY_MS);
      continue;
    }
    queue.shift();
    showStatus("photo", message ?? (status === 200 ? undefined : settings.texts.failed), "error");
    settings.onarrival();
    await stored((photos) => photos.delete(photo.url));
  }
  sending = false;
}

// Our own refusals carry a message; any other comes from something on the way. No connection, a renewed secret
// and a full disk can all be put right, so the photo waits. A fault of ours would hold up all later photos.
function isVerdict(status, message) {
  return status === 200 || status === 500 || (Boolean(message) && status !== 403 && status < 500);
}

// Runs one request on the stored photos. Where the browser keeps nothing, the queue in memory has to do.
function stored(request) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("tilesight", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("photos", { keyPath: "url" });
    opening.onerror = reject;
    sleep(STORAGE_MS).then(reject); // a storage that has died says nothing
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("photos", "readwrite");
      const asked = request(transaction.objectStore("photos"));
      transaction.oncomplete = () => resolve(asked.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  }).catch(() => undefined);
}
