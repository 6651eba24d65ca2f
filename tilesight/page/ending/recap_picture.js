// A finished game as one picture, in light colours whatever the theme, and legible as a chat's preview.
import { SIZE, columnOf, rowOf } from "../kit/board.js";
import { el } from "../kit/dom.js";

export const WIDTH = 1080;
export const MARGIN = 48;
export const INNER = WIDTH - 2 * MARGIN;
const [HEADER, HEADLINE, PLAYER, CHART, LINE] = [170, 76, 104, 170, 52];
export const [PAPER, INK, FAINT, FELT, TILE] = ["#f2f5f3", "#16211c", "#55625b", "#17503d", "#f6e8c4"];
const SQUARES = { T: "#c93c2f", D: "#f0aaa0", t: "#2a6cb8", d: "#a5d2ea", ".": "#377f62" };

export function drawRecap(recap) {
  const parts = [
    [recap.players.length * PLAYER + 44, (pen) => drawPlayers(pen, recap)],
    [INNER + 32, (pen) => drawBoard(pen, recap)],
    [recap.bars.length ? CHART + 12 : 0, (pen) => drawLead(pen, recap)],
  ];
  return drawPicture(recap.result, recap.when, parts, [recap.lead, recap.record]);
}

// A headline, then each part as [height, draw], then the notes.
export function drawPicture(title, when, middle, texts) {
  const notes = texts.flatMap((note) => lines(note, { size: 36 }));
  const headline = lines(title, { size: 64, weight: 700 });
  const parts = [
    [HEADER + (headline.length - 1) * HEADLINE, (pen) => drawHeader(pen, headline, when)],
    ...middle,
    ...notes.map((note) => [LINE, (pen) => write(pen, note, WIDTH / 2, LINE / 2, { size: 36, align: "center" })]),
    [LINE + 28, (pen) => write(pen, "Tilesight", WIDTH / 2, 36, { size: 28, align: "center", colour: FAINT })],
  ];
  const canvas = el("canvas", { width: WIDTH, height: parts.reduce((sum, [height]) => sum + height, 0) });
  const pen = canvas.getContext("2d");
  box(pen, PAPER, 0, 0, WIDTH, canvas.height);
  for (const [height, draw] of parts) {
    draw(pen);
    pen.translate(0, height);
  }
  return canvas;
}

function drawHeader(pen, headline, when) {
  const centred = { align: "center", colour: "white" };
  const more = (headline.length - 1) * HEADLINE;
  box(pen, FELT, 0, 0, WIDTH, HEADER + more);
  headline.forEach((line, row) => {
    write(pen, line, WIDTH / 2, (when ? 70 : HEADER / 2) + row * HEADLINE, { ...centred, size: more ? 64 : 76, weight: 700 });
  });
  write(pen, when, WIDTH / 2, 134 + more, { ...centred, size: 30, colour: "#cfe6da" });
}

function drawPlayers(pen, { players, texts }) {
  const ranked = [...players].sort((a, b) => b.won - a.won || b.total - a.total);
  ranked.forEach(({ name, sign, colour, total, won, best }, place) => {
    const [y, room] = [60 + place * PLAYER, INNER - 330];
    write(pen, sign, MARGIN, y, { size: 40, colour });
    write(pen, name, MARGIN + 56, y, { size: 48, weight: 700, room });
    write(pen, best && `${texts.best_word}: ${best}`, MARGIN + 56, y + 42, { size: 32, colour: FAINT, room });
    write(pen, `${won ? "★ " : ""}${total}`, WIDTH - MARGIN, y + 18, { size: 76, weight: 700, align: "right", colour });
  });
}

// Each player's best word lies on the board in their colour.
function drawBoard(pen, { tiles, premiums, players }) {
  const [rim, gap] = [12, 3];
  const step = (INNER - 2 * rim) / SIZE;
  const side = step - gap;
  box(pen, FELT, MARGIN, 0, INNER, INNER, 22);
  [...premiums].forEach((premium, square) => {
    const [x, y] = [MARGIN + rim + gap / 2 + columnOf(square) * step, rim + gap / 2 + rowOf(square) * step];
    const tile = tiles[square];
    const owner = players.find((player) => player.squares.includes(square));
    box(pen, owner ? "white" : tile ? TILE : SQUARES[premium], x, y, side, side, 7);
    if (!tile) return;
    if (owner) box(pen, `${owner.colour}70`, x, y, side, side, 7);
    const look = { size: 44, weight: 700, align: "center", room: side - 14, colour: tile.blank ? "#8a3b12" : INK };
    write(pen, tile.blank ? tile.letter.toLowerCase() || "?" : tile.letter, x + side / 2 - 3, y + side / 2, look);
    if (!tile.blank) write(pen, String(tile.value), x + side - 3, y + side - 10, { size: 17, align: "right" });
  });
}

function drawLead(pen, { bars, players }) {
  const step = INNER / bars.length;
  bars.forEach(([seat, top, height], turn) => {
    box(pen, players[seat]?.colour ?? FAINT, MARGIN + turn * step, top * CHART, step * 0.86, Math.max(2, height * CHART));
  });
}

export function box(pen, colour, x, y, width, height, radius = 0) {
  pen.fillStyle = colour;
  pen.beginPath();
  if (pen.roundRect) pen.roundRect(x, y, width, height, radius);
  else pen.rect(x, y, width, height);
  pen.fill();
}

const fontOf = (size, weight) => `${weight} ${size}px "Source Sans", system-ui, sans-serif`;

// The text broken at its spaces to fit the picture's width.
function lines(text, { size, weight = 400 }) {
  const pen = Object.assign(el("canvas").getContext("2d"), { font: fontOf(size, weight) });
  const broken = [];
  for (const word of text.split(" ").filter(Boolean)) {
    const longer = `${broken.at(-1)} ${word}`;
    if (broken.length && pen.measureText(longer).width <= INNER) broken[broken.length - 1] = longer;
    else broken.push(word);
  }
  return broken;
}

// A text that is too long for its room is set smaller.
export function write(pen, text, x, y, { size, weight = 400, align = "left", colour = INK, room = INNER }) {
  Object.assign(pen, { font: fontOf(size, weight), fillStyle: colour, textAlign: align, textBaseline: "middle" });
  pen.font = fontOf(size * Math.max(0.55, Math.min(1, room / pen.measureText(text).width)), weight);
  pen.fillText(text, x, y, room);
}
