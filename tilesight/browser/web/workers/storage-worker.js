// Keeps the games' folder in IndexedDB, as blocks of files, and fetches the app's large files for Python.
import { answer } from "./line.js";
import { tidySoon } from "./memory.js";

// Whoever opened the folder last owns it, so a tab that was frozen and replaced can write no more.
const token = crypto.randomUUID();
let unclaimed = false;
let connection;

onmessage = ({ data: { line } }) => answer(line, { open, read, write, room, fetchFile });

async function open() {
  const tree = await transact("readwrite", ({ folder }) => {
    folder.put(token, "owner");
    return folder.get("tree");
  }).catch((error) => {
    // With the storage full the games must still open; the first write then claims them.
    if (error.name !== "QuotaExceededError") throw error;
    unclaimed = true;
    return transact("readonly", ({ folder }) => folder.get("tree"));
  });
  return tree ?? [];
}

// Gives the stored blocks of a range, and returns their numbers.
async function read({ file, first, last }, _inputs, give) {
  const blocks = await transact("readonly", ({ blocks }) => blocks.getAll(IDBKeyRange.bound([file, first], [file, last])));
  give(...blocks.map(({ bytes }) => new Uint8Array(bytes)));
  return blocks.map(({ number }) => number);
}

// All or nothing, and on the disk when it returns.
async function write({ tree, cuts, keys }, inputs) {
  await transact("readwrite", ({ folder, blocks }) => {
    const owner = folder.get("owner");
    owner.onsuccess = () => {
      if (owner.result !== token && !unclaimed) return owner.transaction.abort();
      for (const [file, from] of cuts) blocks.delete(IDBKeyRange.bound([file, from], [file, Infinity]));
      keys.forEach(([file, number], index) => blocks.put({ file, number, bytes: inputs[index].slice().buffer }));
      folder.put(tree, "tree");
      folder.put(token, "owner");
    };
  });
  unclaimed = false;
  tidySoon();
}

async function room() {
  const { quota = 2 ** 31, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
  return Math.max(0, quota - usage);
}

// From the cache alone: Python must not wait for a network.
async function fetchFile({ hash, start, length }, _inputs, give) {
  const response = await caches.match(new URL(`../../files/${hash}`, import.meta.url).href);
  if (!response) throw new Error(`files/${hash} has not been downloaded`);
  give(new Uint8Array(await (await response.blob()).slice(start, start + length).arrayBuffer()));
}

// Safari drops the connection of a page that has been in the background, so a failure gets a second try.
async function transact(mode, work) {
  try {
    return await attempt(mode, work);
  } catch (error) {
    if (error.name === "QuotaExceededError") throw error;
    connection?.close();
    connection = undefined;
    return attempt(mode, work).catch((again) => {
      if (again.name !== "QuotaExceededError") postMessage({ failed: String(again) });
      throw again;
    });
  }
}

async function attempt(mode, work) {
  connection ??= await connect();
  const transaction = connection.transaction(["folder", "blocks"], mode, { durability: "strict" });
  const request = work({ folder: transaction.objectStore("folder"), blocks: transaction.objectStore("blocks") });
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request?.result);
    transaction.onabort = () => reject(transaction.error ?? new Error("Another tab has opened the games."));
  });
}

function connect() {
  const opening = indexedDB.open("tilesight-games", 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("folder");
    opening.result.createObjectStore("blocks", { keyPath: ["file", "number"] });
  };
  return new Promise((resolve, reject) => {
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}
