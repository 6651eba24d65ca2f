// Laying and correcting tiles by tapping. Changes show at once; the server follows with the score.
import { SIZE, columnOf, drawBoard, drawSquare, rowOf } from "../kit/board.js";
import { el, fill } from "../kit/dom.js";
import { drawCrop, drawPhoto } from "./photo.js";
import { drawPicker } from "./picker.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -SIZE, ArrowDown: SIZE };
const RESEND_MS = 1500;
const THUMB_PX = 22; // how far a finger may land from what it means

export default function mountEditor(root, send) {
  const [surface, pickerSlot] = [el("div"), el("div")];
  root.append(surface, pickerSlot);
  let data, view, byFinger;
  // `laid` runs ahead of the server by `sent - data.received` changes.
  const state = { laid: {}, sent: 0, selected: null, down: false, blank: false, asked: new Set() };

  const isFixed = (square) => square in data.tiles && !data.gone.includes(square);
  const report = () => send({ number: state.sent, laid: state.laid });

  function select(square) {
    state.selected = square;
    state.blank = Boolean(state.laid[square]?.blank);
    const squares = Object.keys(state.laid).map(Number);
    if (square !== null && squares.length && !(square in state.laid)) {
      if (squares.every((other) => columnOf(other) === columnOf(square))) state.down = true;
      if (squares.every((other) => rowOf(other) === rowOf(square))) state.down = false;
    }
    draw();
  }

  function neighbour(square, direction) {
    const along = state.down ? rowOf : columnOf;
    do {
      if (along(square) + direction < 0 || along(square) + direction >= SIZE) return null;
      square += direction * (state.down ? SIZE : 1);
    } while (isFixed(square));
    return square;
  }

  function lay(square, tile) {
    state.laid = { ...state.laid, [square]: tile };
    if (!tile) delete state.laid[square];
    state.asked.add(square);
    state.sent += 1;
    report();
  }

  function change(square, tile, next) {
    lay(square, tile);
    select(next ?? unnamedBlank());
  }

  const tileOf = (letter) => ({ letter, blank: state.blank, value: state.blank ? 0 : data.values[letter] });

  function unnamedBlank() {
    if (data.markLaid && !data.typing) return null; // the screen of a photo's move asks by itself
    const found = Object.keys(state.laid)
      .map(Number)
      .find((square) => !state.laid[square].letter && !state.asked.has(square));
    if (found === undefined) return null;
    state.asked.add(found);
    return found;
  }

  const actions = {
    select,
    pick(letter) {
      change(state.selected, tileOf(letter), data.typing ? neighbour(state.selected, 1) : null);
    },
    remove() {
      const behind = data.typing && !(state.selected in state.laid);
      const square = behind ? neighbour(state.selected, -1) : state.selected;
      if (square in state.laid) change(square, null, data.typing ? square : null);
    },
    toggle(name) {
      state[name] = !state[name];
      // The tile that lies there changes at once, so that Blank and then Done is enough.
      const letter = state.laid[state.selected]?.letter;
      if (name === "blank" && (state.blank ? data.blankLetters : data.letters).includes(letter))
        lay(state.selected, tileOf(letter));
      // A word may be turned after its first letter, when the selection has already moved on.
      const [only, ...others] = Object.keys(state.laid).map(Number);
      if (name === "down" && only !== undefined && !others.length && only !== state.selected)
        state.selected = neighbour(only, 1) ?? state.selected;
      draw();
    },
  };

  // Beside the photo a square is far smaller than a finger, so a touch near the new tiles means the nearest.
  function aim(event) {
    const picture = event.target.closest(".ts-pair > *");
    if (!picture || !byFinger) return;
    const centres = [...view.marked, ...view.unsure].map((square) => ({ square, ...centreOf(picture, square) }));
    const away = ({ x, y }) => Math.hypot(x - event.clientX, y - event.clientY);
    const [nearest] = centres.sort((one, other) => away(one) - away(other));
    if (!nearest || nearest.width > THUMB_PX || away(nearest) > THUMB_PX) return;
    event.stopPropagation();
    select(nearest.square);
  }

  function centreOf(picture, square) {
    const drawn = picture.querySelectorAll(".ts-square")[square];
    const { left, top, width } = (drawn ?? picture).getBoundingClientRect();
    if (drawn) return { x: left + width / 2, y: top + width / 2, width };
    const side = width / (SIZE + 1); // the photo has half a square of margin
    return { x: left + (columnOf(square) + 1) * side, y: top + (rowOf(square) + 1) * side, width: side };
  }

  // The word's squares at thumb size, each under its piece of the photo.
  function drawStrip(view) {
    const squares = [...new Set([...data.line, ...view.marked, ...view.gone, ...view.unsure])];
    const apart = (index) => index > 0 && ![1, SIZE].includes(squares[index] - squares[index - 1]);
    const pair = (square, index) =>
      el(
        "div",
        { class: apart(index) && "ts-apart", onclick: () => select(square) },
        drawCrop(view, square, 1.15),
        drawSquare(view, square, () => {}),
      );
    return squares.length > 0 && el("div", { class: "ts-strip" }, squares.map(pair));
  }

  function draw() {
    const laid = Object.keys(state.laid).map(Number);
    const marked = data.markLaid ? laid : [];
    view = { ...data, tiles: { ...data.tiles, ...state.laid }, marked, selected: state.selected };
    view.gone = data.gone.filter((square) => !(square in state.laid));
    view.outlined = [...marked, ...data.gone];
    const scrolled = surface.querySelector(".ts-strip")?.scrollLeft;
    const board = drawBoard(view, select);
    const layout = data.markLaid ? "ts-pair" : "ts-pair ts-whole";
    if (data.photo) fill(surface, el("div", { class: layout }, drawPhoto(view, select), board), drawStrip(view));
    else fill(surface, board);
    // A long strip opens where there is something to check.
    const strip = surface.querySelector(".ts-strip");
    const unsure = strip?.querySelector(".ts-unsure");
    const left = scrolled ?? (unsure && unsure.offsetLeft - strip.clientWidth / 2); // measuring forces a layout
    if (left) strip?.scrollTo(left, 0);
    const mode = { ...state, typing: data.typing, fixed: isFixed(state.selected) };
    fill(pickerSlot, state.selected !== null && drawPicker(view, mode, actions));
  }

  function onkeydown(event) {
    if (!root.isConnected) return;
    if (state.selected === null || event.ctrlKey || event.metaKey || event.target.matches("input, textarea")) return;
    const letter = event.key.toUpperCase();
    const moved = state.selected + ARROWS[event.key];
    const letters = state.blank ? data.blankLetters : data.letters;
    if (event.key === "Escape" || (event.key === "Enter" && !pickerSlot.contains(event.target))) select(null);
    else if (moved >= 0 && moved < SIZE * SIZE) select(moved);
    else if (isFixed(state.selected)) return;
    else if (event.key === "Backspace" || event.key === "Delete") actions.remove();
    else if (event.key === "?") actions.toggle("blank");
    else if (letters.includes(letter)) actions.pick(letter);
    else return;
    event.preventDefault();
  }
  document.addEventListener("keydown", onkeydown);
  // Older iPhones give every click the pointer type "mouse".
  surface.addEventListener("pointerdown", (event) => (byFinger = event.pointerType === "touch"));
  surface.addEventListener("click", aim, true);

  // A change made while the socket was away is sent again; the whole state travels, so twice is harmless.
  const resend = setInterval(() => {
    if (root.isConnected) return state.sent > data.received && report();
    clearInterval(resend);
    document.removeEventListener("keydown", onkeydown); // or it would keep the whole screen in memory
  }, RESEND_MS);

  return (update) => {
    data = update;
    if (data.received >= state.sent) Object.assign(state, { laid: data.laid, sent: data.received });
    if (state.selected === null) select(unnamedBlank());
    else draw();
  };
}
