// Draws the straightened photo, and pieces of it. One canvas serves all turns: a browser keeps the pixels
// of every image that it has shown, which over a game would be more than a phone can spare.
import { SIZE, columnOf, rowOf } from "../kit/board.js";
import { el } from "../kit/dom.js";

const PHOTO_SQUARES = SIZE + 1; // the straightened photo has half a square of margin on each side
const canvas = el("canvas", { role: "img" });
let wanted, loading;

export function drawPhoto(view, ontap) {
  load(view.photo);
  canvas.setAttribute("aria-label", view.texts.photo);
  const share = (squares) => `${(100 * squares) / PHOTO_SQUARES}%`;
  const outline = (mark) => (square) =>
    el("span", {
      class: `ts-outline-${mark}`,
      style: `left:${share(columnOf(square) + 0.5)};top:${share(rowOf(square) + 0.5)};width:${share(1)};height:${share(1)}`,
    });
  const onclick = (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    const along = (fraction) => Math.max(0, Math.min(SIZE - 1, Math.floor(fraction * PHOTO_SQUARES - 0.5)));
    ontap(along((event.clientY - box.top) / box.height) * SIZE + along((event.clientX - box.left) / box.width));
  };
  return el(
    "div",
    { class: "ts-photo", onclick },
    canvas,
    view.outlined.filter((square) => !view.unsure.includes(square)).map(outline("marked")),
    view.unsure.map(outline("unsure")),
  );
}

// The piece of the photo around one square, `span` squares wide.
export function drawCrop(view, square, span) {
  const crop = el("canvas", { class: "ts-crop", width: 1, height: 1 });
  load(view.photo).then(() => {
    if (canvas.dataset.shows !== view.photo) return;
    const side = canvas.width / PHOTO_SQUARES;
    const start = (index) => -side * (index + 1 - span / 2);
    crop.width = crop.height = side * span;
    crop.getContext("2d").drawImage(canvas, start(columnOf(square)), start(rowOf(square)));
  });
  return crop;
}

function load(url) {
  if (url !== wanted) {
    wanted = url;
    delete canvas.dataset.shows;
    canvas.width = canvas.height = 1;
    // After a failure, the next drawing tries again.
    loading = paint(url).catch(() => url === wanted && (wanted = undefined));
  }
  return loading;
}

async function paint(url) {
  const picture = await createImageBitmap(await (await fetch(url)).blob());
  if (url === wanted) {
    Object.assign(canvas, { width: picture.width, height: picture.height });
    canvas.getContext("2d").drawImage(picture, 0, 0);
    canvas.dataset.shows = url;
  }
  picture.close();
}
