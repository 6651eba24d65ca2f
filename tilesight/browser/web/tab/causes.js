// Why the app stopped, as the key of a text, from the part that failed and what it said.

/**
 * @param {string} part a worker's name, or "tab", "watchdog", "start" or "isolation"
 * @param {string} detail
 */
export function causeOf(part, detail) {
  if (/out of memory|MemoryError|RangeError(?!.*call stack)/is.test(detail)) return "stopped_memory";
  if (/CompileError/.test(detail)) return "stopped_unsupported";
  if (["storage", "watchdog", "start", "isolation"].includes(part)) return `stopped_${part}`;
  return "stopped_fault";
}

/**
 * For a report: the line that names the fault, without the site's address.
 * @param {string} detail
 */
export function gist(detail) {
  const last = detail.trim().split("\n").at(-1) ?? "";
  return last.replace(/\bhttps?:\/\/\S*\//g, "").slice(0, 200);
}
