// The button that shares the season's table as one picture, in the look of a game's recap.
import { mountSharing } from "../ending/recap.js";
import { box, drawPicture, FAINT, INNER, MARGIN, WIDTH, write } from "../ending/recap_picture.js";

/** @typedef {{ name: string, colour: string, sign: string, figures: string[], words: string }} Line */
/** @typedef {{ title: string, when: string, heads: string[], lines: Line[], more: string, file: string }} Season */

const HEADS = 76;
const LINE = 116;
const COLUMN = 144;

/** @param {HTMLElement} root */
export default function mountSeason(root) {
  const offer = mountSharing(root, drawSeason);
  return (/** @type {Season} */ season) => offer(season, season.file);
}

/** @param {Season} season */
function drawSeason({ title, when, heads, lines, more }) {
  /** @type {[number, (pen: CanvasRenderingContext2D) => void][]} */
  const parts = [[HEADS, (pen) => writeColumns(pen, heads, 48, { size: 28, colour: FAINT })]];
  for (const line of lines) parts.push([LINE, (pen) => drawLine(pen, line)]);
  return drawPicture(title, when, parts, [more]);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Line} line
 */
function drawLine(pen, { name, colour, sign, figures, words }) {
  box(pen, "white", MARGIN - 20, 0, INNER + 40, LINE - 10, 16);
  write(pen, sign, MARGIN, 38, { size: 36, colour });
  write(pen, name, MARGIN + 48, 38, { size: 44, weight: 700, room: INNER - 48 - figures.length * COLUMN });
  write(pen, words, MARGIN + 48, 82, { size: 28, colour: FAINT, room: INNER - 48 });
  writeColumns(pen, figures, 38, { size: 44, weight: 700 });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string[]} cells
 * @param {number} y
 * @param {{ size: number, weight?: number, colour?: string }} look
 */
function writeColumns(pen, cells, y, look) {
  cells.forEach((cell, column) => {
    const x = WIDTH - MARGIN - (cells.length - 1 - column) * COLUMN;
    write(pen, cell, x, y, { ...look, align: "right", room: COLUMN - 16 });
  });
}
