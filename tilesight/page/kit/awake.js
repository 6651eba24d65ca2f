// Keeps the screen on for as long as any part of the page has a reason.

/** @type {Set<string>} */
const reasons = new Set();
/** @type {WakeLockSentinel | undefined} */
let lock;
let asking = false;

/**
 * @param {string} reason
 * @param {boolean} holds
 */
export function keepAwake(reason, holds) {
  if (holds === reasons.has(reason)) return;
  if (holds) reasons.add(reason);
  else reasons.delete(reason);
  renewLock();
}

/** An iPhone's home-screen app gets a lock that does nothing, until iOS 18.4, which also brings `Iterator`. */
export const locksInVain = () =>
  "standalone" in navigator && navigator.standalone && !("Iterator" in globalThis);

const lacksLock = () => !asking && (lock?.released ?? true);
export const maySleep = () => lacksLock() || locksInVain();

/** To be called at each tap, which WebKit wants for a request, and when the hidden tab, which loses its lock, is back. */
export async function renewLock() {
  if (reasons.size && lacksLock()) {
    asking = true;
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    asking = false;
  }
  if (!reasons.size) {
    lock?.release();
    lock = undefined;
  }
}
