// Lays the Python packages out in Pyodide's file system.

// A pack is the length of its index, the index as JSON, and the files one after another.
export function unpack(FS, folder, buffer) {
  const indexLength = new DataView(buffer).getUint32(0, true);
  let start = 4 + indexLength;
  for (const [path, length] of JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, indexLength)))) {
    const contents = new Uint8Array(buffer, start, length).slice(); // a copy, which goes when its file does
    Object.assign(create(FS, `${folder}/${path}`), { contents, usedBytes: length });
    start += length;
  }
}

// Nets, samples and word lists take memory only while they are open.
export function addOnDemand(FS, path, size, fetchBytes) {
  const node = create(FS, path);
  const { contents: nothing, stream_ops: plain } = node;
  let opened = 0;
  const open = () => {
    try {
      if (!opened) node.contents = fetchBytes().slice();
    } catch {
      throw new FS.ErrnoError(44); // no such file: it has not been downloaded
    }
    opened += 1;
  };
  const close = () => --opened || (node.contents = nothing);
  Object.assign(node, { usedBytes: size, stream_ops: { ...plain, open, close } });
}

const folders = new Map();

function create(FS, path) {
  const cut = path.lastIndexOf("/");
  const name = path.slice(0, cut);
  if (!folders.has(name)) {
    FS.mkdirTree(name);
    folders.set(name, FS.lookupPath(name).node);
  }
  const folder = folders.get(name);
  return folder.node_ops.mknod(folder, path.slice(cut + 1), 0o100644, 0);
}
