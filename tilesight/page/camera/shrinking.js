// Makes a photo as small as reading allows, before it is kept and sent.
import { el, toJpeg } from "../kit/dom.js";

export const LONGEST_SIDE_PX = 2000; // as much as reading uses
const SMALL_BYTES = 500_000; // not worth shrinking, and the server judges the file as it is
const [MOST_JPEG_MEGAPIXELS, MOST_MEGAPIXELS] = [110, 64]; // a browser decodes at 4 bytes a pixel
const LEAN_BYTES_A_PIXEL = 0.4; // encoding it afresh would save little
const JPEG_FRACTIONS = [8, 4, 2];

/** @param {Blob} file */
export async function shrink(file) {
  if (file.size <= SMALL_BYTES) return file;
  try {
    const { naturalWidth: width, naturalHeight: height } = await loaded(file);
    const isJpeg = file.type === "image/jpeg";
    // Decoding it could take all the tab's memory. As it is, the host reads it or refuses it at once.
    if ((width * height) / 1e6 > (isJpeg ? MOST_JPEG_MEGAPIXELS : MOST_MEGAPIXELS)) return file;
    const isLean = file.size <= LEAN_BYTES_A_PIXEL * width * height;
    if (isJpeg && isLean && Math.max(width, height) <= LONGEST_SIDE_PX) return file;
    const picture =
      (isJpeg && (await reduced(file, width, height).catch(() => {}))) || (await createImageBitmap(file));
    const jpeg = toJpeg(picture, LONGEST_SIDE_PX, 0.88);
    picture.close(); // it is drawn, and encoding needs the room
    return (await jpeg) ?? file;
  } catch {
    return file; // HEIC, or no picture at all: the server reads it or says what is wrong
  }
}

/**
 * A JPEG decoded at a fraction of its size, in half the time and a quarter of the memory.
 * Not every browser can, and a result of another size, as when it was not turned upright, is dropped.
 * @param {Blob} file
 * @param {number} width
 * @param {number} height
 */
async function reduced(file, width, height) {
  const fraction = JPEG_FRACTIONS.find((each) => Math.max(width, height) >= each * LONGEST_SIDE_PX);
  if (!fraction) return undefined;
  const [desiredWidth, desiredHeight] = [width, height].map((side) => Math.ceil(side / fraction));
  const data = await file.arrayBuffer();
  const decoder = new ImageDecoder({ data, transfer: [data], type: file.type, desiredWidth, desiredHeight });
  const { image } = await decoder.decode().finally(() => decoder.close());
  if (image.displayWidth === desiredWidth && image.displayHeight === desiredHeight) return image;
  image.close();
}

/**
 * Loading a picture tells its size; it is decoded only when it is drawn.
 * @param {Blob} file
 * @returns {Promise<HTMLImageElement>}
 */
function loaded(file) {
  const url = URL.createObjectURL(file);
  return new Promise((resolve, onerror) => {
    const picture = el("img", { onload: () => resolve(picture), onerror, src: url });
  }).finally(() => URL.revokeObjectURL(url));
}
