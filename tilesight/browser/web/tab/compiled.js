// Chrome keeps a compiled script only beside a response that bears the address it is asked for by. A downloaded
// file bears none, so each large one is fetched once from the cache, and put back.
// Not so WebAssembly: Chrome keeps its code as it is, and would compile a module that was put back at every start.
import { openCache } from "../install/releases.js";
import { precautions } from "../workers/engine.js";

const LIBRARIES = /^(runtime|static)\/.*\.m?js$/;
const WORTH_IT_BYTES = 20_000;

/** @param {{files: Record<string, {hash: string, size: number}>}} release */
export async function keepCompiled({ files }) {
  if (!precautions(navigator).keepsCompiled) return;
  const cache = await openCache();
  for (const [path, { hash, size }] of Object.entries(files)) {
    if (!LIBRARIES.test(path) || size < WORTH_IT_BYTES) continue;
    const kept = await cache.match(`files/${hash}`);
    if (kept && kept.url !== new URL(path, location.href).href)
      await cache.put(`files/${hash}`, await fetch(path));
  }
}
