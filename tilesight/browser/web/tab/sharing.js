// Files leave as downloads, or on an iPhone through the share sheet. A link's own download would go to the
// site's host, so each file is asked of Python here first.
import { button, el, icon } from "../../assets/kit/dom.js";
import { showStatus } from "../../assets/kit/status.js";
import { isApples } from "../workers/engine.js";
import { t } from "../install/language.js";
import { askPython, routeOf } from "./requests.js";

const DOWNLOAD_STARTS_MS = 60_000;
const { click } = HTMLElement.prototype;
const isOurs = (link) => link?.hasAttribute("download") && routeOf(link.href);

export function shareDownloads() {
  // Streamlit clicks a link that is not in the page, which no listener would hear.
  HTMLAnchorElement.prototype.click = function () {
    return isOurs(this) ? void hand(this) : click.call(this);
  };
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!isOurs(link)) return;
    event.preventDefault();
    if (event.detail < 2) hand(link);
  });
}

export function copyButton(className, label, text) {
  const words = el("span", { "aria-live": "polite" }, label);
  const copy = async () => {
    const copied = await navigator.clipboard?.writeText(text()).then(() => true, () => false);
    words.textContent = t(copied ? "copied" : "not_copied");
  };
  return button(className, copy, icon("content_copy"), words);
}

// Not by `fetch`, whose answer would be a second copy of a backup in memory.
async function hand(link) {
  showStatus("file", t("preparing_file"));
  const { status, headers, body } = await askPython(routeOf(link.href));
  if (status !== 200) {
    const refusal = await new Response(body).json().catch(() => {});
    return showStatus("file", refusal?.message ?? t("file_failed"), "error");
  }
  showStatus("file");
  const about = new Headers(headers);
  const file = new File([body], link.download || nameIn(about.get("Content-Disposition")), { type: about.get("Content-Type") });
  // Android's sheet often offers no way to save, and a download traps an iPhone's home-screen app.
  const bySheet = isApples(navigator.userAgent) && navigator.maxTouchPoints && navigator.canShare?.({ files: [file] });
  if (!bySheet) save(file);
  else if (!(await shared(file))) offerOnceMore(file);
}

const shared = (file) => navigator.share({ files: [file] }).then(() => true, (error) => error.name === "AbortError");

// The sheet opens only within seconds of a tap, and a backup can take longer.
function offerOnceMore(file) {
  const share = async () => {
    sheet.close();
    if (!(await shared(file))) save(file);
  };
  const sheet = el(
    "dialog",
    { class: "ts-menu", "aria-label": t("file_ready"), onclose: () => sheet.remove() },
    el(
      "div",
      { class: "ts-check" },
      el("header", {}, el("span", { class: "ts-heading" }, t("file_ready")), button("ts-button ts-quiet", () => sheet.close(), t("close"))),
      button("ts-button ts-primary ts-wide", share, icon("download"), t("save")),
    ),
  );
  document.body.append(sheet);
  sheet.showModal();
}

function save(file) {
  const href = URL.createObjectURL(file);
  click.call(Object.assign(document.createElement("a"), { href, download: file.name }));
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_STARTS_MS);
}

function nameIn(disposition) {
  const encoded = disposition?.match(/filename\*=utf-8''([^;]+)/i)?.[1];
  return encoded ? decodeURIComponent(encoded) : (disposition?.match(/filename="(.*)"/)?.[1] ?? "tilesight");
}
