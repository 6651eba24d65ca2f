// Draws the board. A square is its index, row * 15 + column.
import { el, fill } from "./dom.js";

export const SIZE = 15;
const CENTRE = 112;
const PREMIUMS = { T: "word3", D: "word2", t: "letter3", d: "letter2" };

export const rowOf = (square) => Math.floor(square / SIZE);
export const columnOf = (square) => square % SIZE;

export default function mountBoard(root) {
  return (data) => fill(root, drawBoard(data));
}

export function squareName(view, square) {
  const [row, column] = [view.rows[rowOf(square)], view.columns[columnOf(square)]];
  return view.rows[0] === "A" ? row + column : column + row;
}

export function drawTile({ letter, value, blank }) {
  const classes = ["ts-tile", blank && "ts-blank", letter.length > 1 && "ts-digraph"];
  return el(
    "span",
    { class: classes.filter(Boolean).join(" "), translate: "no" },
    el("b", {}, letter || "?"),
    !blank && el("sub", {}, String(value)),
  );
}

// New, unsure and withdrawn squares differ in shape and sign, not by colour alone.
export function drawSquare(view, square, ontap) {
  const tile = view.tiles[square];
  const premium = PREMIUMS[view.premiums[square]];
  const marks = ["marked", "unsure", "gone"].filter((mark) => view[mark]?.includes(square));
  const seat = view.seats?.[square] ?? view.seat ?? null;
  const classes = ["square", premium, ...marks, view.selected === square && "selected", seat !== null && `seat-${seat}`];
  const spoken = [squareName(view, square), tile?.letter, ...marks.map((mark) => view.texts[mark])];
  return el(
    ontap ? "button" : "span",
    {
      class: classes.filter(Boolean).map((name) => `ts-${name}`).join(" "),
      "data-square": String.fromCharCode(65 + columnOf(square)) + (rowOf(square) + 1),
      "aria-label": spoken.filter(Boolean).join(", "),
      role: ontap ? undefined : "img",
      "aria-hidden": ontap || tile ? undefined : "true",
      ...(ontap && { type: "button", onclick: () => ontap(square) }),
    },
    tile ? drawTile(tile) : square === CENTRE ? el("i", { class: "ts-star" }, "★") : premium && el("i", {}, view.texts[premium]),
  );
}

export function drawBoard(view, ontap) {
  const label = (text) => el("span", { class: "ts-label", "aria-hidden": "true" }, text);
  const cells = [label(""), ...view.columns.map(label)];
  for (let square = 0; square < SIZE * SIZE; square++) {
    if (columnOf(square) === 0) cells.push(label(view.rows[rowOf(square)]));
    cells.push(drawSquare(view, square, ontap));
  }
  const grid = el("div", { class: "ts-grid", role: "group", "aria-label": view.texts.board }, cells);
  return el("div", { class: "ts-board" }, grid);
}
