// A system that is short of memory kills the tab without a word. What shows is a reading that never ended.

const UNENDED = "tilesight-unended-readings";
const forget = () => localStorage.removeItem(UNENDED);

/** @param {Promise<unknown>} reading */
export function noteReading(reading) {
  try {
    localStorage.setItem(UNENDED, String(Number(localStorage.getItem(UNENDED)) + 1));
  } catch {
    // The storage is full.
  }
  addEventListener("pagehide", forget);
  reading.then(forget);
}

/** Once can be chance. It says so one time. */
export function wasKilledTwice() {
  const twice = Number(localStorage.getItem(UNENDED)) > 1;
  if (twice) forget();
  return twice;
}
