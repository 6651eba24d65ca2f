// Python, and the two workers that it waits for: one for storage and one for pictures.
import { callsMade, openLine } from "../workers/line.js";

const workers = [];
let loadingPython;

// It touches no game before `startWorkers`.
export const loadPython = () => (loadingPython ??= start("python"));

// `safely` keeps the pictures off their fast path.
export function startWorkers(release, { safely, onfailure, onunsaved }) {
  const [[storage, toStorage], [vision, toVision]] = [openLine(), openLine()];
  const lines = { storage: toStorage, vision: toVision };
  const python = loadPython().reportingTo(onfailure);
  python.worker.addEventListener("message", ({ data }) => data.unsaved && onunsaved());
  // Compiling Pyodide takes every core, and Python's imports one. So all else waits for those.
  const importing = hasSaid(python.worker, "importing");
  python.ask({ lines, files: release.files }, [toStorage.port, toVision.port]).then(() => performance.mark("python ready"));
  start("storage").reportingTo(onfailure).worker.postMessage({ line: storage }, [storage.port]);
  const pictures = importing.then(() => startPictures(release, { safely, onfailure }, vision));
  return {
    python: python.worker,
    importing,
    picturesHalfway: pictures.then(({ worker }) => hasSaid(worker, "halfway")),
    loadPictures: async () => (await pictures).load(),
    ping: () => python.ask({ ping: true }),
    pulse: () => callsMade(storage) + callsMade(vision),
  };
}

// The worker loads its libraries at `load`, which tells the `threads` of the nets, or else at Python's first call.
export function startPictures(release, { safely, onfailure }, line) {
  const nets = Object.keys(release.files).filter((path) => path.endsWith(".onnx"));
  const { worker, ask } = start("vision").reportingTo(onfailure);
  worker.postMessage({ line, nets, safely }, line && [line.port]);
  let loaded;
  return { worker, load: () => (loaded ??= ask({ load: true }).finally(() => performance.mark("pictures ready"))) };
}

const hasSaid = (worker, word) => new Promise((resolve) => worker.addEventListener("message", ({ data }) => data[word] && resolve()));

// A worker answers each `ask` with its `done`, or says that it has `failed`.
function start(name) {
  const worker = new Worker(new URL(`../workers/${name}-worker.js`, import.meta.url), { type: "module", name });
  const waiting = [];
  workers.push(worker);
  const failure = new Promise((failed) => {
    worker.onerror = (event) => failed(event.message ?? "Its script could not be loaded.");
    worker.onmessage = ({ data }) => {
      if (data.failed) failed(data.failed);
      else if (data.done) waiting.shift()(data.done);
    };
  });
  const ask = (message, ports) => {
    worker.postMessage(message, ports);
    return new Promise((resolve) => waiting.push(resolve));
  };
  const reportingTo = (onfailure) => {
    failure.then((detail) => onfailure(name, detail));
    return { worker, ask };
  };
  return { reportingTo };
}

export function stopWorkers() {
  workers.forEach((worker) => worker.terminate());
}
