// From a file's bytes to red-green-blue-alpha pixels, in a fast way and a safe one.

/** @typedef {{width: number, height: number, data: Uint8Array | Uint8ClampedArray}} Picture */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

export const SAMPLE = "app/samples/demo/01.jpg";
// The mean red, green and blue of its upper half and of its lower one, as OpenCV decodes it.
export const SAMPLE_COLOURS = [86, 119.5, 107, 84, 126, 112];
const LEVELS_APART = 3;

/**
 * Three times as quick as a canvas, but not every browser has it, and it neither turns nor shrinks.
 * Some ignore `format` without a word, so it is used only where it gets the sample right.
 * @param {Bytes} file
 * @param {(length: number) => Uint8Array} [room] for the pixels
 * @returns {Promise<Picture>}
 */
export async function byDecoder(file, room = (length) => new Uint8Array(length)) {
  const decoder = new ImageDecoder({ data: file, type: "image/jpeg", colorSpaceConversion: "none" });
  const { image } = await decoder.decode().finally(() => decoder.close());
  try {
    const { width, height } = /** @type {DOMRectReadOnly} */ (image.visibleRect);
    const data = room(width * height * 4);
    await image.copyTo(data, { format: "RGBA" });
    return { width, height, data };
  } finally {
    image.close();
  }
}

/**
 * @param {Bytes} file
 * @returns {Promise<Picture | undefined>} nothing for a damaged picture
 */
export async function byCanvas(file, reduction = 1) {
  // OpenCV, which the nets were measured with, ignores colour profiles too.
  const picture = await createImageBitmap(new Blob([file]), { colorSpaceConversion: "none" }).catch(() => {});
  if (!picture) return undefined;
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side / reduction));
  return onCanvas(width, height, (context) => {
    context.imageSmoothingQuality = "high";
    context.fillStyle = "white";
    context.fillRect(0, 0, width, height);
    context.drawImage(picture, 0, 0, width, height);
    return context.getImageData(0, 0, width, height);
  }).finally(() => picture.close());
}

/**
 * Safari counts a canvas against a small limit until it is emptied or collected.
 * @template T
 * @param {number} width
 * @param {number} height
 * @param {(context: OffscreenCanvasRenderingContext2D) => T} draw
 */
export async function onCanvas(width, height, draw) {
  const canvas = new OffscreenCanvas(width, height);
  try {
    const context = canvas.getContext("2d", { willReadFrequently: true });
    return await draw(/** @type {OffscreenCanvasRenderingContext2D} */ (context));
  } finally {
    canvas.width = canvas.height = 0;
  }
}

/** @param {(file: Bytes) => Promise<Picture | undefined>} decode */
export async function getsSampleRight(decode) {
  const sample = await fetch(new URL(`../../${SAMPLE}`, import.meta.url));
  const picture = await decode(new Uint8Array(await sample.arrayBuffer())).catch(() => {});
  if (!picture) return false;
  const { data } = picture;
  const sums = SAMPLE_COLOURS.map(() => 0);
  for (let at = 0; at < data.length; at += 4)
    for (let colour = 0; colour < 3; colour++)
      sums[(at < data.length / 2 ? 0 : 3) + colour] += data[at + colour];
  return sums.every((sum, index) => Math.abs(sum / (data.length / 8) - SAMPLE_COLOURS[index]) < LEVELS_APART);
}
