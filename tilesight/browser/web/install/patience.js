// Every wait has an end. Seconds count only while the tab is in front, so a locked phone uses up none.

/**
 * Resolves to whether `work` settled before `seconds` passed without a change in what `progress` returns.
 * @param {Promise<unknown>} work
 * @param {number} seconds
 * @param {() => unknown} [progress]
 * @returns {Promise<boolean>}
 */
export function inTime(work, seconds, progress = () => 0) {
  return new Promise((resolve) => {
    let [left, last] = [seconds, progress()];
    const timer = setInterval(() => {
      if (progress() !== last) [left, last] = [seconds, progress()];
      else if (!document.hidden && --left <= 0) end(false);
    }, 1000);
    /** @param {boolean} settled */
    const end = (settled) => {
      clearInterval(timer);
      resolve(settled);
    };
    work.then(
      () => end(true),
      () => end(true),
    );
  });
}

/**
 * `work` itself, or a TimeoutError.
 * @template T
 * @param {Promise<T>} work
 * @param {number} seconds
 * @param {() => unknown} [progress]
 */
export async function within(work, seconds, progress) {
  if (await inTime(work, seconds, progress)) return work;
  throw new DOMException(`Nothing happened for ${seconds} s.`, "TimeoutError");
}
