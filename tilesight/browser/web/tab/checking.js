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

/** @returns {{path?: "fast" | "safe", checked?: boolean}} */
function verdict() {
  const kept = JSON.parse(localStorage.getItem(VERDICT) ?? "{}");
  return kept.occasion === occasion() ? kept : {};
}

export const knownPath = () => verdict().path;

/** @param {"fast" | "safe"} path */
export function keepPath(path, checked = true) {
  try {
    localStorage.setItem(VERDICT, JSON.stringify({ occasion: occasion(), path, checked }));
  } catch {
    // The storage is full; the next start checks again.
  }
}

/** Returns whether that is a change. */
export function leaveFastPath() {
  if (knownPath() === "safe") return false;
  keepPath("safe", false);
  return knownPath() === "safe";
}

export async function readsSampleRight() {
  return (await askPython({ path: "/api/check" })).status === 200;
}

/** Resolves to whether the app must start again, on the safe path. */
export async function checkSilently() {
  const { path = "fast", checked } = verdict();
  if (checked) return false;
  if (await readsSampleRight()) keepPath(path);
  else if (leaveFastPath()) return true;
  else showStatus("check", t("reads_wrongly"), "error");
  return false;
}
