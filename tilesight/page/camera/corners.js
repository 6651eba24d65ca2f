// The way out when no grid is found: four handles to drag onto the corners of the playing field.
import { button, el, fill, icon } from "../kit/dom.js";

const KEY_STEP = 0.005;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export default function mountCorners(root, send) {
  let shown;
  return ({ photo, texts }) => {
    if (photo === shown) return;
    shown = photo;
    const corners = [[0.15, 0.15], [0.85, 0.15], [0.85, 0.85], [0.15, 0.85]];
    const image = el("img", { src: photo, alt: texts.photo, draggable: "false" });
    const field = el("div", { class: "ts-field" });

    function place(index, x, y) {
      corners[index] = [x, y].map((fraction) => Math.max(0, Math.min(1, fraction)));
      const percent = corners.map((corner) => corner.map((fraction) => `${100 * fraction}%`));
      [handles[index].style.left, handles[index].style.top] = percent[index];
      field.style.clipPath = `polygon(${percent.map((point) => point.join(" ")).join(",")})`;
    }

    const handles = corners.map((_, index) => {
      let grip; // a handle keeps its distance from the finger, which would otherwise hide the corner
      const at = ({ clientX, clientY }) => [clientX / image.clientWidth, clientY / image.clientHeight];
      return el("button", {
        type: "button",
        class: "ts-handle",
        "aria-label": `${texts.corner} ${index + 1}`,
        onpointerdown(event) {
          event.target.setPointerCapture(event.pointerId);
          grip = at(event).map((fraction, axis) => corners[index][axis] - fraction);
        },
        onpointermove(event) {
          if (event.target.hasPointerCapture(event.pointerId))
            place(index, ...at(event).map((fraction, axis) => fraction + grip[axis]));
        },
        onkeydown(event) {
          if (!ARROWS[event.key]) return;
          event.preventDefault();
          place(index, ...ARROWS[event.key].map((step, axis) => corners[index][axis] + step * KEY_STEP));
        },
      });
    });
    corners.forEach((corner, index) => place(index, ...corner));
    fill(
      root,
      el("div", { class: "ts-corners" }, image, field, handles),
      button("ts-button ts-primary ts-wide", () => send({ corners }), icon("grid_on"), texts.read),
    );
  };
}
