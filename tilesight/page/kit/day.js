// A day, chosen in the device's own calendar. Streamlit's speaks English, and is left out of the phone app.
import { el, fill } from "./dom.js";

/**
 * @param {HTMLElement} root
 * @param {(message: { day: string }) => void} tell
 */
export default function mountDay(root, tell) {
  const input = el("input", { type: "date", onchange: () => tell({ day: input.value }) });
  const caption = el("span");
  fill(root, el("label", {}, caption, input));
  return (/** @type {{ label: string, day: string }} */ { label, day }) => {
    caption.textContent = label;
    if (document.activeElement !== input) input.value = day;
  };
}
