// Files that a picker has given.

const MOST_BYTES = 2_000_000_000;
const EXIF_BYTES = 65_536;
const EXIF_DATE = /(2\d{3}):(\d\d):(\d\d) (\d\d:\d\d:\d\d)/g;

/**
 * A copy that lasts. Android's Chrome reads a file from Google Drive only at once, and only once.
 * @param {File} file
 * @returns {Promise<File>}
 */
export async function lasting(file) {
  // Apple's pickers give a copy, and its browsers would hold a second one in memory.
  if (navigator.vendor?.startsWith("Apple") || file.size > MOST_BYTES) return file;
  try {
    const copy = await new Response(file.stream().pipeThrough(new TransformStream())).blob();
    return new File([copy], file.name, { type: file.type, lastModified: file.lastModified });
  } catch {
    return file; // there is no room for a copy, or its reader will say that it is gone
  }
}

/** @param {File[]} photos */
export async function inOrderTaken(photos) {
  const times = new Map(await Promise.all(photos.map(withTime)));
  /** @param {File} photo */
  const time = (photo) => times.get(photo) ?? 0;
  return [...photos].sort(
    (one, other) => time(one) - time(other) || one.name.localeCompare(other.name, "en", { numeric: true }),
  );
}

/**
 * A picker may date a file by when it was chosen. The earliest date in its EXIF data is when it was taken.
 * @param {File} photo
 * @returns {Promise<[File, number]>}
 */
async function withTime(photo) {
  const head = await photo
    .slice(0, EXIF_BYTES)
    .text()
    .catch(() => "");
  const dates = [...head.matchAll(EXIF_DATE)]
    .map(([, year, month, day, time]) => Date.parse(`${year}-${month}-${day}T${time}`))
    .filter(Boolean);
  return [photo, dates.length ? Math.min(...dates) : photo.lastModified];
}
