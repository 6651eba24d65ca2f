// The host's notes. They stand above the start screen alone, one at a time, and each is said once.
import { locksInVain } from "../../assets/kit/awake.js";
import { button, el, fill, icon } from "../../assets/kit/dom.js";
import { showStatus } from "../../assets/kit/status.js";
import { t } from "../install/language.js";
import { onPart } from "./parts.js";

const PLAYED = "tilesight-played";
const said = (key) => `tilesight-closed-${key}`;

const notes = new Map();
let atStart = false;
let shown, invitation;

// It comes once, and on a return visit long before Python.
addEventListener("beforeinstallprompt", (event) => {
  invitation = event;
  draw();
});

onPart("shell", ({ playing, address: { view, game } }) => {
  const was = atStart;
  atStart = view === "new" || !(playing || view || game);
  if (was && !atStart) notes.delete(shown);
  if (was !== atStart) draw();
});

// `saidIn` is the storage that remembers it; `actions` gives its buttons. One that is not `due` waits.
export function note(key, { good = false, saidIn, actions = () => [], due = () => true } = {}) {
  if (saidIn?.getItem(said(key))) return;
  notes.set(key, { good, saidIn, actions, due });
  draw();
}

// Before a reload that nobody asked for.
export function sayAgainLater() {
  notes.get(shown)?.saidIn?.removeItem(said(shown));
}

export function sayUnsaved() {
  showStatus("storage", t("unsaved"), "error");
}

// Hands-free says so by itself.
export function watchSleep() {
  let warned = !locksInVain();
  onPart("shell", () => {
    if (warned || !document.querySelector(".ts-countdown")) return;
    warned = true;
    showStatus("sleep", t("may_sleep"), "error");
  });
}

export async function watchStorage() {
  const hasPlayed = () => Boolean(localStorage.getItem(PLAYED));
  const backup = () => button("ts-button", showSettings, t("save_backup"));
  const warning = { saidIn: localStorage, actions: () => [backup(), addButton()], due: hasPlayed };
  // Asked once there is something to keep, since Firefox puts the question to the user.
  let asked = false;
  onPart("shell", ({ playing }) => {
    if (!playing || asked) return;
    asked = true;
    navigator.storage?.persist?.().then((granted) => granted && notes.delete("may_be_cleared"));
    mark(localStorage, PLAYED);
  });
  if (await isPrivate()) {
    note("private_backup", { saidIn: sessionStorage, actions: () => [backup()], due: hasPlayed });
    return note("private_window", { saidIn: sessionStorage, due: () => !hasPlayed() });
  }
  const installed = navigator.standalone || matchMedia("(display-mode: standalone)").matches;
  if (navigator.standalone === false && navigator.maxTouchPoints) note("iphone_home_screen", warning);
  else if (!installed && !(await navigator.storage?.persisted?.())) note("may_be_cleared", warning);
  note("ready", { good: true, saidIn: localStorage, actions: () => [addButton()], due: () => !hasPlayed() });
}

// They offer a large backup in parts.
function showSettings() {
  const address = new URL(location.href);
  address.searchParams.set("view", "settings");
  history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

function addButton() {
  const add = () => {
    invitation.prompt();
    invitation = undefined; // it serves once
    draw();
  };
  return invitation && button("ts-button", add, t("install"));
}

function mark(storage, key) {
  try {
    storage?.setItem(key, "yes");
  } catch {
    // The storage is full.
  }
}

// No browser says so. Firefox and Safari withhold the private file system, and Chromium keeps it in memory.
// Where neither shows, the note that games may be cleared names private windows too.
async function isPrivate() {
  if (await navigator.storage?.getDirectory?.().then(() => false, () => true)) return true;
  if (!navigator.webkitTemporaryStorage || !performance.memory) return false;
  const quota = await new Promise((resolve) => navigator.webkitTemporaryStorage.queryUsageAndQuota((_, all) => resolve(all), resolve));
  return quota < performance.memory.jsHeapSizeLimit;
}

function draw() {
  if (!atStart || !notes.has(shown)) shown = atStart && [...notes.keys()].find((key) => notes.get(key).due());
  if (!shown) return fill(document.getElementById("notes"));
  const { good, saidIn, actions } = notes.get(shown);
  mark(saidIn, said(shown));
  const close = () => {
    notes.delete(shown);
    draw();
  };
  const card = el(
    "div",
    { class: good ? "ts-advice ts-good" : "ts-advice", role: "status", "data-note": shown },
    el("p", {}, el("span", {}, t(shown)), actions()),
    Object.assign(button("ts-button ts-quiet", close, icon("close")), { title: t("close") }),
  );
  fill(document.getElementById("notes"), card);
}
