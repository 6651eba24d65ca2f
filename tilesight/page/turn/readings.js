// The legal readings of a photo that shows several turns. One tap chooses.
import { button, el, fill } from "../kit/dom.js";

export default function mountReadings(root, send) {
  const drawPlay = ({ seat, name, word, score }) =>
    el(
      "span",
      { class: `ts-seat-${seat}` },
      el("i", { class: "ts-sign", "aria-hidden": "true" }),
      el("small", { translate: "no" }, name),
      el("b", { translate: "no" }, word),
      el("em", {}, String(score)),
    );
  const drawReading = ({ id, chosen, plays }) => {
    const choice = button("ts-reading", () => send({ id }), ...plays.map(drawPlay));
    choice.setAttribute("aria-pressed", String(chosen));
    return choice;
  };
  let drawn;
  return ({ readings, title }) => {
    // Drawing the same again would swallow a tap that is under way.
    if (drawn === (drawn = JSON.stringify([readings, title]))) return;
    const choices = el("div", { class: "ts-readings", role: "group", "aria-label": title }, readings.map(drawReading));
    fill(root, el("p", { class: "ts-subheading" }, title), choices);
  };
}
