// The panel for one square: its surroundings at thumb size, and the tile set's own letters.
import { SIZE, columnOf, drawSquare, drawTile, rowOf, squareName } from "../kit/board.js";
import { button, el, icon } from "../kit/dom.js";
import { drawCrop } from "./photo.js";

const ZOOM_ROWS = 3;

export function drawPicker(view, mode, actions) {
  const { texts, selected } = view;
  const done = button("ts-button ts-primary ts-done", () => actions.select(null), texts.done);
  const title = el("strong", {}, squareName(view, selected));
  const hint = mode.fixed ? texts.fixed : mode.blank ? texts.which_blank : view.summary;
  return el(
    "div",
    { class: "ts-picker", role: "dialog", "aria-label": texts.pick },
    el("header", {}, title, el("span", { "aria-live": "polite" }, hint), done),
    drawZoom(view, actions),
    !mode.fixed && drawLetters(view, mode, actions),
    !mode.fixed && drawTools(view, mode, actions),
  );
}

function drawZoom(view, actions) {
  const columns = view.photo ? 5 : 7;
  const first = (index, count) => Math.max(0, Math.min(SIZE - count, index - Math.floor(count / 2)));
  const corner = first(rowOf(view.selected), ZOOM_ROWS) * SIZE + first(columnOf(view.selected), columns);
  const squares = Array.from({ length: ZOOM_ROWS * columns }, (_, index) =>
    drawSquare(view, corner + Math.floor(index / columns) * SIZE + (index % columns), actions.select),
  );
  return el(
    "div",
    { class: "ts-zoom" },
    view.photo && drawCrop(view, view.selected, 1.8),
    el("div", { style: `grid-template-columns:repeat(${columns},1fr)` }, squares),
  );
}

function drawLetters(view, mode, actions) {
  const likeliest = (mode.blank ? view.fitting?.[view.selected] : view.likeliest[view.selected]) ?? [];
  const all = mode.blank ? [...view.blankLetters, ""] : view.letters;
  const key = (letter) => {
    const tile = drawTile({ letter, value: view.values[letter], blank: mode.blank });
    const key = button(likeliest.includes(letter) ? "ts-key ts-likely" : "ts-key", () => actions.pick(letter), tile);
    key.setAttribute("aria-label", letter || view.texts.unnamed);
    return key;
  };
  return el("div", { class: "ts-letters" }, [...new Set([...likeliest, ...all])].map(key));
}

function drawTools({ texts }, mode, actions) {
  const blank = button("ts-button", () => actions.toggle("blank"), icon("check_box_outline_blank"), texts.blank);
  blank.setAttribute("aria-pressed", String(mode.blank));
  const direction = mode.down ? [icon("south"), texts.down] : [icon("east"), texts.across];
  return el(
    "footer",
    {},
    blank,
    mode.typing && button("ts-button", () => actions.toggle("down"), direction),
    button("ts-button", actions.remove, icon("backspace"), texts.remove),
  );
}
