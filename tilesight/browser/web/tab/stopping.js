// When the app fails, it starts again by itself, in the same game. If that is no help, it says why it stopped.

import { discardPhotos, isOutboxEmpty, unkeptPhotos } from "../../assets/camera/outbox.js";
import { button, el, fill } from "../../assets/kit/dom.js";
import { keepTapsForReload } from "../../assets/kit/taps.js";
import { t } from "../install/language.js";
import { inTime } from "../install/patience.js";
import { causeOf, gist } from "./causes.js";
import { facts, leaveFastPath } from "./checking.js";
import { stopWith } from "./first-screen.js";
import { replaceBroken } from "./keeping.js";
import { stopWorkers } from "./workers.js";

const SAME_TROUBLE_MS = 120_000;
const PHOTO_SHRINKS_S = 10;

/**
 * What the page before this one handed on. The history keeps it also when the storage is out of reach.
 * @type {{at: number, photos: unknown[]} | undefined}
 */
export const restarted = history.state?.restarted;

/**
 * @param {string} part see `causeOf`
 * @param {string} detail
 */
export function fail(part, detail) {
  if (facts.failure) return;
  console.error(part, detail);
  facts.failure = `${part}: ${gist(detail)}`;
  stopWorkers();
  const again = Boolean(restarted && Date.now() - restarted.at < SAME_TROUBLE_MS);
  const hadStarted = Boolean(document.documentElement.dataset.ready);
  // A silence may be the pictures' threads, too.
  const wasFast = ["vision", "watchdog", "start"].includes(part) && leaveFastPath();
  if (!again && (hadStarted || part === "isolation" || (wasFast && part === "vision"))) {
    startAgain({ withTaps: true });
    return;
  }
  if (!hadStarted) replaceBroken();
  const cause = t(causeOf(part, detail));
  // The photo itself may be what stops it, at every start.
  halt(again ? `${cause}\n${t("close_fully")}` : cause, again && !isOutboxEmpty());
}

export function haltAfterKills() {
  stopWorkers();
  facts.failure = "tab: killed twice while it read a photo";
  halt(t("stopped_memory"), true);
}

/**
 * @param {string} message
 * @param {boolean} mayDiscard
 */
function halt(message, mayDiscard) {
  stopWith(
    message,
    button("ts-button ts-primary ts-wide", () => startAgain(), t("start_again")),
    mayDiscard && button("ts-button ts-wide", startWithoutPhoto, t("without_photo")),
    button("ts-button ts-wide", showCheck, t("check")),
    el("p", { class: "ts-note" }, facts.failure),
  );
}

async function startAgain({ withTaps = false } = {}) {
  const unkept = unkeptPhotos();
  const photos = (await inTime(unkept, PHOTO_SHRINKS_S)) ? await unkept : [];
  try {
    // The mark first and by itself, since the photos may be too large for the history.
    history.replaceState({ restarted: { at: Date.now(), photos: [] } }, "");
    if (withTaps) keepTapsForReload();
    history.replaceState({ restarted: { at: Date.now(), photos } }, "");
  } finally {
    location.reload();
  }
}

async function startWithoutPhoto() {
  await discardPhotos();
  await startAgain();
}

/** @param {Event} event */
async function showCheck({ currentTarget }) {
  const root = el("div");
  /** @type {Element} */ (currentTarget).replaceWith(root);
  fill(root, el("h2", { class: "ts-heading" }, t("check")));
  (await import("./check.js")).default(root.appendChild(el("div")));
}
