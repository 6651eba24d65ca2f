// The silent check: a known picture must give its known reading, or the pictures take their safe path.
import { showStatus } from "../../assets/kit/status.js";
import { t } from "../install/language.js";
import { askPython } from "./requests.js";

const VERDICT = "tilesight-check";
const WEEK_MS = 7 * 24 * 3600_000;

/**
 * What this start has found out, for "Check this phone".
 * @type {{release?: {version: string, parts?: object}, threads?: number, failure?: string}}
 */
export const facts = {};

// Some browsers keep their name over an update, so a verdict also ends with the week.
const occasion = () => [navigator.userAgent, facts.release?.version, Math.floor(Date.now() / WEEK_MS)].join();

/** @returns {"fast" | "safe" | undefined} */
export function knownPath() {
  const verdict = JSON.parse(localStorage.getItem(VERDICT) ?? "{}");
  return verdict.occasion === occasion() ? verdict.path : undefined;
}

/** @param {"fast" | "safe"} path */
export function keepPath(path) {
  try {
    localStorage.setItem(VERDICT, JSON.stringify({ occasion: occasion(), path }));
  } catch {
    // The storage is full; the next start checks again.
  }
}

/** Returns whether that is a change. */
export function leaveFastPath() {
  const wasFast = knownPath() !== "safe";
  keepPath("safe");
  return wasFast;
}

export async function readsSampleRight() {
  return (await askPython({ path: "/api/check" })).status === 200;
}

/** @param {() => Promise<{threads: number}>} takeSafePath */
export async function checkSilently(takeSafePath) {
  if (knownPath()) return;
  if (await readsSampleRight()) return keepPath("fast");
  Object.assign(facts, await takeSafePath());
  if (await readsSampleRight()) return keepPath("safe");
  showStatus("check", t("reads_wrongly"), "error");
}
