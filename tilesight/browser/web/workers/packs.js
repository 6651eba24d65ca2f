// Lays the app's files out in Pyodide's file system, which is in memory.

// A pack is the length of its index, the index as JSON, and the files one after another.
// Returns each file's node, with where it lies in the pack.
export function unpack(FS, folder, buffer) {
  const indexLength = new DataView(buffer).getUint32(0, true);
  let end = 4 + indexLength;
  return JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, indexLength))).map(([path, length]) => {
    const start = end;
    end += length;
    return [Object.assign(create(FS, `${folder}/${path}`, length), { contents: new Uint8Array(buffer, start, length) }), start];
  });
}

// From now on the file takes no memory, and each read goes to `fetchBytes(start, length)`.
export function readOnDemand(FS, node, fetchBytes) {
  const read = (_stream, buffer, offset, length, position) => {
    const count = Math.max(0, Math.min(length, node.usedBytes - position));
    try {
      if (count) buffer.set(fetchBytes(position, count), offset);
    } catch {
      throw new FS.ErrnoError(44); // no such file: it has not been downloaded
    }
    return count;
  };
  Object.assign(node, { contents: new Uint8Array(), stream_ops: { ...node.stream_ops, read } });
}

const folders = new Map();

export function create(FS, path, usedBytes) {
  const cut = path.lastIndexOf("/");
  const name = path.slice(0, cut);
  if (!folders.has(name)) {
    FS.mkdirTree(name);
    folders.set(name, FS.lookupPath(name).node);
  }
  const folder = folders.get(name);
  return Object.assign(folder.node_ops.mknod(folder, path.slice(cut + 1), 0o100644, 0), { usedBytes });
}
