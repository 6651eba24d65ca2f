// A picture leaves megabytes behind that weigh next to nothing to the garbage collector, so they pile up
// for many turns. Asking for a large buffer makes it collect, and one that is never touched costs no memory.
import { precautions } from "./engine.js";

const BALLAST_BYTES = 200_000_000;
const QUIET_MS = 300;
let timer;

export function tidySoon() {
  if (!precautions(navigator).ballast) return;
  clearTimeout(timer);
  timer = setTimeout(() => {
    try {
      new ArrayBuffer(BALLAST_BYTES);
    } catch {
      // A browser that refuses has tried a collection first.
    }
  }, QUIET_MS);
}
