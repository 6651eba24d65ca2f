// The banner that says what the page is doing. Each source has one line, until it clears it.
import { button, el, fill, icon } from "./dom.js";

const lines = new Map();
const banner = el("div", { class: "ts-status", role: "status" });

// `kind` is "busy" (a spinner), "waiting" (a spinner and a warning) or "error" (stays until dismissed).
export function showStatus(source, text, kind = "busy") {
  if (lines.get(source)?.text === text) return;
  if (text) lines.set(source, { text, kind });
  else lines.delete(source);
  if (!banner.isConnected) document.body.append(banner);
  const draw = ([source, { text, kind }]) =>
    kind === "error"
      ? button("ts-status-error", () => showStatus(source), el("span", {}, text), icon("close"))
      : el("div", { class: `ts-status-${kind}` }, el("span", { class: "ts-spinner" }), el("span", {}, text));
  fill(banner, [...lines].map(draw));
}
