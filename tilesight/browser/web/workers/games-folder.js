// Python's data folder, kept in the browser's storage.
//
// What is stored is always the whole folder as it was at one moment, so a kill at any time looks to SQLite
// like a crash of its process. That makes the syncs inside a transaction needless: it is stored once, when
// its journal goes, and SQLite hears of a failure there.
import { BLOCK_BYTES, StoredFile } from "./stored-file.js";

const WAITING_BYTES = 8_000_000; // a larger transaction is stored as it goes, with its journal
const ERRNO = { io: 29, noSpace: 51 };

const isJournal = ({ name }) => name.endsWith("-journal");
const outline = (tree) => JSON.stringify(tree.map(({ path, id, size }) => [path, id, size]));

// Returns the function for the end of a piece of work, which stores what is still waiting.
export function mountGamesFolder(FS, mountPoint, askStorage) {
  let storedTree = askStorage("open").value;
  let nextId = Math.max(0, ...storedTree.map(({ id }) => id ?? 0)) + 1;
  let changed = false;
  let waiting = 0;
  let wasFull = false;

  const root = adopt(FS.mkdir(mountPoint));
  for (const { path, id, size, mtime } of storedTree) {
    if (id === undefined) FS.mkdir(mountPoint + path);
    else Object.assign(FS.create(mountPoint + path), { file: new StoredFile(ask, id, size), mtime });
  }
  changed = false;

  function ask(...request) {
    try {
      return askStorage(...request);
    } catch (error) {
      wasFull = error.name === "QuotaExceededError";
      throw new FS.ErrnoError(wasFull ? ERRNO.noSpace : ERRNO.io);
    }
  }

  function* walk(folder = root, at = "") {
    for (const name of Object.keys(folder.contents).sort()) {
      const node = folder.contents[name];
      yield { path: `${at}/${name}`, node };
      if (!node.file) yield* walk(node, `${at}/${name}`);
    }
  }

  function store(without) {
    const entries = [...walk()].filter(({ node }) => node !== without);
    const tree = entries.map(({ path, node }) => ({ path, id: node.file?.id, size: node.file?.size, mtime: node.mtime }));
    const files = entries.map(({ node }) => node.file).filter(Boolean);
    const gone = storedTree.filter(({ id }) => id !== undefined && !files.some((file) => file.id === id));
    const [cuts, keys, blocks] = [gone.map(({ id }) => [id, 0]), [], []];
    for (const file of files) {
      const changes = file.changes();
      if (changes.cutFrom !== undefined) cuts.push([file.id, changes.cutFrom]);
      for (const [number, bytes] of changes.blocks) {
        keys.push([file.id, number]);
        blocks.push(bytes);
      }
    }
    if (cuts.length || keys.length || outline(tree) !== outline(storedTree)) ask("write", { tree, cuts, keys }, blocks);
    files.forEach((file) => file.markStored());
    [storedTree, changed, waiting] = [tree, false, 0];
  }

  function sync() {
    if (changed && ![...walk()].some(({ node }) => isJournal(node))) store();
    return 0;
  }

  function changing(operation) {
    return (...args) => {
      changed = true;
      return operation(...args);
    };
  }

  // After a refusal the estimate cannot be believed: browsers round it, to keep the disk's size private.
  function statfs() {
    const free = wasFull ? 0 : Math.floor(ask("room").value / BLOCK_BYTES);
    wasFull = false;
    return { bsize: BLOCK_BYTES, frsize: BLOCK_BYTES, blocks: free, bfree: free, bavail: free };
  }

  // Emscripten's folder in memory keeps the names; the contents become ours.
  function adopt(node) {
    return Object.assign(node, FS.isDir(node.mode) ? asFolder(node) : asFile(node));
  }

  function asFolder({ node_ops: plain, stream_ops }) {
    const unlink = (parent, name) => {
      if (isJournal({ name })) store(parent.contents[name]);
      else changed = true;
      plain.unlink(parent, name);
    };
    const mknod = changing((...args) => adopt(plain.mknod(...args)));
    return {
      node_ops: { ...plain, mknod, unlink, rename: changing(plain.rename), rmdir: changing(plain.rmdir), statfs },
      stream_ops: { ...stream_ops, fsync: sync },
    };
  }

  function asFile({ node_ops: plain, stream_ops }) {
    const getattr = (node) => ({ ...plain.getattr(node), size: node.file.size });
    const setattr = changing((node, { size, ...others }) => {
      plain.setattr(node, others);
      if (size !== undefined) node.file.resize(size);
    });
    const part = (buffer, offset, length) => new Uint8Array(buffer.buffer, buffer.byteOffset + offset, length);
    const write = ({ node }, buffer, offset, length, position) => {
      for (let done = 0; done < length; done += WAITING_BYTES) {
        if (waiting > WAITING_BYTES) {
          waiting = -Infinity; // if this fails, the rollback must not
          store();
        }
        const count = Math.min(WAITING_BYTES, length - done);
        node.file.write(part(buffer, offset + done, count), position + done);
        [changed, waiting, node.mtime] = [true, waiting + count, Date.now()];
      }
      return length;
    };
    return {
      file: new StoredFile(ask, nextId++, 0),
      node_ops: { getattr, setattr, statfs },
      stream_ops: {
        llseek: (stream, offset, whence) =>
          whence === 2 ? stream.node.file.size + offset : stream_ops.llseek(stream, offset, whence),
        read: ({ node }, buffer, offset, length, position) => node.file.read(part(buffer, offset, length), position),
        write,
        fsync: sync,
        close: ({ node }) => node.file.cached.clear(),
      },
    };
  }

  return () => {
    for (const { node } of walk()) node.file?.forget();
    sync();
  };
}
