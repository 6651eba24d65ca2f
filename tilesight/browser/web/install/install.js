// The first visit: downloads the app, then reloads into it.
import { language, megabytes, spokenLanguages, t } from "./language.js";
import { within } from "./patience.js";
import { download, missing, needed, pauseAfterFailure, published, recall, remember } from "./releases.js";
import "./xz.js"; // now, since a browser never tries a failed import again

const WORKER_S = 30;
const RELOADED = "tilesight-installed";
const RELOADS_AT_MOST = 3;
const CAUSES = { QuotaExceededError: "no_room", SecurityError: "no_storage", NotSupportedError: "no_storage", DataError: "site_broken" };
const part = (id) => document.getElementById(id);

async function install() {
  const worker = await within(navigator.serviceWorker.register("sw.js"), WORKER_S);
  await within(navigator.serviceWorker.ready, WORKER_S);
  // A forced reload comes here too, perhaps in mid-game, and must not change the version.
  const current = await recall("current");
  if (!current || (await missing(needed(current))).length) {
    // Only a page that the service worker has served can have shared memory. A WebView gives none even then.
    if (!crossOriginIsolated || !window.SharedArrayBuffer) {
      await within(worker.update(), WORKER_S);
      return reloadOr(() => window.refuse("in_an_app"));
    }
    const release = await published();
    const lists = Object.values(release.files).map(({ list }) => list);
    const files = needed(release, [spokenLanguages().find((code) => lists.includes(code)) ?? language()], language());
    await checkRoom(await missing(files));
    await download(files, showProgress);
    await remember("current", release);
    sessionStorage.setItem(RELOADED, 0);
  }
  reloadOr(() => say("no_storage", "try_again"));
}

function reloadOr(giveUp) {
  const reloads = Number(sessionStorage.getItem(RELOADED));
  sessionStorage.setItem(RELOADED, reloads + 1);
  if (reloads < RELOADS_AT_MOST) location.reload();
  else giveUp();
}

async function checkRoom(files) {
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.().catch(() => {})) ?? {};
  if (files.reduce((bytes, [, { size }]) => bytes + size, usage) > quota) throw new DOMException("", "QuotaExceededError");
}

function showProgress(done, total) {
  Object.assign(part("progress"), { max: total, value: done, hidden: false });
  part("message").textContent = t("downloading", { done: megabytes(done), total: megabytes(total) });
}

function say(key, label) {
  part("message").textContent = t(key);
  if (label) Object.assign(part("on"), { textContent: t(label), hidden: false, onclick: keepTrying });
}

function keepTrying() {
  part("on").hidden = true;
  install().catch((error) => {
    console.warn(error);
    if (CAUSES[error.name]) return say(CAUSES[error.name], "try_again");
    say("interrupted");
    setTimeout(keepTrying, pauseAfterFailure());
  });
}

document.documentElement.lang = language();
part("about").textContent = t("once");
part("licences").textContent = t("licences");
part("progress").ariaLabel = t("once");
// An iPhone's home screen has a storage of its own, and would download all a second time. A Mac has no touch.
if (navigator.standalone === false && navigator.maxTouchPoints && !navigator.serviceWorker.controller && !sessionStorage.getItem(RELOADED)) say("iphone_first", "download_here");
else keepTrying();
