// The menu: an entry for each family of screens, in a sheet, which opens without asking the page's Python.
import { button, el, fill, icon } from "./dom.js";

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export default function mountMenu(root, send) {
  const sheet = el("dialog", { class: "ts-menu", onclick: (event) => event.target === sheet && sheet.close() });
  const opener = button("ts-button ts-quiet", () => sheet.showModal());
  opener.setAttribute("aria-haspopup", "dialog");
  fill(root, opener, sheet);
  let drawn;

  const choose = (view) => {
    sheet.close();
    send({ view });
  };
  const step = (event) => {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const items = [...sheet.querySelectorAll('[role="menuitem"]')];
    items[(items.indexOf(document.activeElement) + STEPS[event.key] + items.length) % items.length].focus();
  };

  return ({ families, view: shown, texts }) => {
    // Another device's commit must not take the entry from under a finger.
    const wanted = JSON.stringify([families, shown]);
    if (wanted === drawn) return;
    drawn = wanted;
    const entry = ([{ view, icon: name, label }, ...others]) =>
      el(
        "button",
        {
          type: "button",
          role: "menuitem",
          "data-view": view,
          "aria-current": (view === shown || others.some((other) => other.view === shown)) && "page",
          onclick: () => choose(view),
        },
        icon(name),
        el("span", {}, label),
      );
    fill(opener, icon("menu"), texts.menu);
    sheet.setAttribute("aria-label", texts.menu);
    fill(
      sheet,
      el(
        "div",
        {},
        el(
          "header",
          {},
          el("span", { class: "ts-heading" }, texts.menu),
          button("ts-button ts-quiet", () => sheet.close(), icon("close"), texts.close),
        ),
        el("div", { role: "menu", "aria-label": texts.menu, onkeydown: step }, families.map(entry)),
      ),
    );
  };
}
