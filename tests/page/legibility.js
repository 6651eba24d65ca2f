// Gives a line for each word on the screen that is broken, cut off, or lies on another.
// biome-ignore lint/correctness/noUnusedVariables: the test calls it by name
function illegible() {
  const SLACK_PX = 1.5;
  // Addresses and paths may break anywhere, and the others are drawn, not read.
  const EXEMPT =
    "style, code, .ts-link, .ts-icon, .ts-unseen-text, .ts-square, .ts-tile, .ts-board, [translate=no]";
  const top = document.querySelector("dialog[open]") ?? document.body;
  const lineage = (element) =>
    element === document.body ? [] : [element, ...lineage(element.parentElement)];
  const sticksOut = (inner, outer, ...sides) =>
    sides.some((side) => (inner[side] - outer[side]) * (["left", "top"].includes(side) ? -1 : 1) > SLACK_PX);

  function isCutOff(box, element) {
    for (const parent of lineage(element)) {
      const { overflowX, textOverflow, position } = getComputedStyle(parent);
      const frame = parent.getBoundingClientRect();
      if (textOverflow === "ellipsis" && parent.matches("[class*=ts-], [class*=ts-] > *")) return false;
      const bounds =
        overflowX !== "visible" || parent.matches("button, .ts-card, .ts-total, .ts-entry, td, th");
      if (bounds && sticksOut(box, frame, "left", "right")) return true;
      if ((overflowX === "hidden" || parent.matches("button")) && frame.height < innerHeight)
        if (sticksOut(box, frame, "top", "bottom")) return true;
      if (position === "fixed") break;
    }
    return false;
  }

  const [faults, words] = [[], []];
  const nodes = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode()) {
    const { data, parentElement: element } = nodes.currentNode;
    if (
      element.closest(EXEMPT) ||
      !element.checkVisibility({ visibilityProperty: true, opacityProperty: true })
    )
      continue;
    const styles = lineage(element).map((parent) => [parent, getComputedStyle(parent)]);
    if (styles.some(([, style]) => style.clipPath === "inset(50%)")) continue;
    const [layer] = styles.find(([, { position }]) => /fixed|sticky/.test(position)) ?? [
      element.closest(".ts-unseen > div"),
    ];
    for (const { 0: word, index } of data.matchAll(/[\p{L}\d]+/gu)) {
      const range = new Range();
      range.setStart(nodes.currentNode, index);
      range.setEnd(nodes.currentNode, index + word.length);
      const lines = [...range.getClientRects()].filter(({ width }) => width);
      if (!lines.length) continue;
      // A glyph's box is taller than its ink.
      const [{ x, y, width, height }] = lines;
      const box = new DOMRect(x, y + height / 4, width, height / 2);
      // A word that is wider than the screen's whole column has to break.
      const length = lines.reduce((sum, line) => sum + line.width, 0);
      if (lines.length > 1 && length < 0.75 * innerWidth && !data.includes("/"))
        faults.push(`broken: ${word}`);
      else if (isCutOff(box, element)) faults.push(`cut off: ${word}`);
      words.push({ word, box, layer });
    }
  }
  const shared = (one, other, from, to) =>
    Math.min(one[to], other[to]) - Math.max(one[from], other[from]) > SLACK_PX;
  words.forEach(({ word, box, layer }, number) => {
    for (const other of words.slice(0, number))
      if (
        other.layer === layer &&
        shared(box, other.box, "top", "bottom") &&
        shared(box, other.box, "left", "right")
      )
        faults.push(`overlapping: ${word}, ${other.word}`);
  });
  return [...new Set(faults)];
}
