// What "Check this phone" tries. Each trial gives its findings in a few English words, or throws.

import { closeCamera, isLive, openCamera, videoOf } from "../../assets/camera/lens.js";
import { sleep } from "../../assets/kit/dom.js";
import { byCanvas, byDecoder, getsSampleRight } from "../workers/decoding.js";
import { facts, readsSampleRight } from "./checking.js";
import { startPictures } from "./workers.js";

const FIRST_FRAME_MS = 10_000;
const SCRATCH = "tilesight-check";

/** @typedef {Record<string, () => Promise<string>>} Trials */

/** @type {Trials} */
export const AT_ONCE = { memory, decoding, nets, storage };
/** @type {Trials} */
export const ON_A_TAP = { camera, sharing };

async function memory() {
  if (!crossOriginIsolated || !window.SharedArrayBuffer) throw new Error("the page is not isolated");
  return "the page is isolated";
}

async function decoding() {
  const fast = "ImageDecoder" in globalThis ? await getsSampleRight(byDecoder) : undefined;
  if (!(await getsSampleRight(byCanvas))) throw new Error("the canvas gives wrong colours");
  return `canvas right, ImageDecoder ${fast === undefined ? "absent" : fast ? "right" : "wrong and unused"}`;
}

async function nets() {
  if (facts.failure)
    throw new Error(`they load with ${await loadNetsAlone()} threads, but Python is not running`);
  if (!(await readsSampleRight())) throw new Error(`the sample is misread with ${facts.threads} threads`);
  return `the sample is read right, threads: ${facts.threads}`;
}

function loadNetsAlone() {
  return new Promise((resolve, reject) => {
    const onfailure = (/** @type {string} */ _part, /** @type {string} */ detail) => reject(detail);
    const { worker, load } = startPictures(facts.release, { safely: false, onfailure });
    load()
      .then((/** @type {{threads: number}} */ { threads }) => resolve(threads))
      .finally(() => worker.terminate());
  });
}

/** In a database of its own, so that the games are not touched. */
async function storage() {
  const opening = indexedDB.open(SCRATCH, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(SCRATCH);
  const database = await new Promise((resolve, reject) => {
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  try {
    const bytes = crypto.getRandomValues(new Uint8Array(65_536));
    const transaction = database.transaction(SCRATCH, "readwrite", { durability: "strict" });
    transaction.objectStore(SCRATCH).put(bytes, 0);
    const read = transaction.objectStore(SCRATCH).get(0);
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    if (indexedDB.cmp(read.result, bytes)) throw new Error("other bytes came back");
  } finally {
    database.close();
    indexedDB.deleteDatabase(SCRATCH);
  }
  return (await navigator.storage?.persisted?.()) ? "kept for good" : "the browser may clear it";
}

async function camera() {
  const stream = await openCamera();
  try {
    const video = videoOf(stream);
    for (const end = Date.now() + FIRST_FRAME_MS; !isLive(video); await sleep(100))
      if (Date.now() > end) throw new Error("the camera opens, but gives no picture");
    return `${video.videoWidth} x ${video.videoHeight}`;
  } finally {
    closeCamera(stream);
  }
}

async function sharing() {
  const files = [new File(["Tilesight\n"], "tilesight.txt", { type: "text/plain" })];
  if (!navigator.canShare?.({ files })) return "no share sheet for files, so they are downloaded";
  try {
    await navigator.share({ files });
    return "a file was shared";
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return "the sheet was closed";
    throw error;
  }
}
