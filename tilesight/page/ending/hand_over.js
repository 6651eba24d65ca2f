// A link to another site that first puts the game's record on the clipboard.
import { el, fill, icon } from "../kit/dom.js";

/** @typedef {{record: string, url: string, texts: {label: string, by_hand: string}}} Data */

/** @param {HTMLElement} root */
export default function mount(root) {
  const field = /** @type {HTMLTextAreaElement} */ (el("textarea", { readonly: "", rows: 6, hidden: "" }));
  const advice = el("p", { class: "ts-advice", role: "status", hidden: "" });
  const link = el("a", { class: "ts-button ts-wide", target: "_blank", rel: "noopener noreferrer" });

  // Unlike navigator.clipboard, this works over plain HTTP, and tells its result before the link opens.
  link.addEventListener("click", (/** @type {Event} */ event) => {
    if (!advice.hidden) return;
    field.hidden = false;
    field.select();
    field.setSelectionRange(0, field.value.length);
    const copied = document.execCommand("copy");
    field.hidden = copied;
    advice.hidden = copied;
    if (!copied) event.preventDefault();
  });
  root.append(link, advice, field);

  return (/** @type {Data} */ { record, url, texts }) => {
    field.value = record;
    field.setAttribute("aria-label", texts.label);
    advice.textContent = texts.by_hand;
    link.setAttribute("href", url);
    fill(link, icon("open_in_new"), texts.label);
  };
}
