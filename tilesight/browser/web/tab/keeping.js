// Keeps the installed files complete and up to date: repairs, languages, and new releases between games.
import { button, sleep } from "../../assets/kit/dom.js";
import { announceArrival } from "../../assets/camera/outbox.js";
import { showStatus } from "../../assets/kit/status.js";
import { forgetFirstScreen, wasPlaying } from "./first-screen.js";
import { language, megabytes, t } from "../install/language.js";
import { note } from "./notes.js";
import { onPart } from "./parts.js";
import { download, dropOthers, forget, keptLanguages, missing, needed, openCache, pauseAfterFailure, published, recall, remember } from "../install/releases.js";

// A browser short of room may have dropped files. Without its page, the next load is the download again.
export async function keepFilesWhole(release) {
  if (!(await missing(needed(release))).length) return true;
  await (await openCache()).delete(`files/${release.files["app.html"].hash}`);
  location.reload();
  return false;
}

export async function takeUpdateAtStart() {
  return !(await wasPlaying()) && takeUpdate();
}

async function takeUpdate() {
  const next = await recall("next");
  if (!next) return false;
  const whole = !(await missing(needed(next))).length;
  if (whole) await remember("current", next);
  await forget("next");
  // The first screen's parts may have changed with the release.
  if (whole) await forgetFirstScreen();
  return whole;
}

// Looks once a start, and never in mid-game, when the phone has better things to do.
export function watchUpdates(release) {
  let looked = false;
  onPart("shell", ({ betweenGames }) => {
    if (!betweenGames || looked) return;
    looked = true;
    fetchUpdate(release).catch((error) => console.info("No update:", error));
  });
}

// A release that cannot start has no game to disturb, so the next start may take a newer one.
export async function replaceBroken() {
  await fetchUpdate(await recall("current")).catch(() => {});
  if (await recall("next")) await forgetFirstScreen();
}

async function fetchUpdate(release) {
  // Offline, one that was fetched earlier is still on offer.
  const next = (await published().catch(() => recall("next"))) ?? release;
  if (next.version === release.version) await forget("next");
  else {
    await download(needed(next, await keptLanguages(release), language()));
    await remember("next", next);
    const update = () => takeUpdate().then(() => location.reload());
    note("new_version", { good: true, actions: () => [button("ts-button", update, t("update"))] });
  }
  await dropOthers(release, next);
}

// A word list is fetched as soon as its tiles are chosen, and a language's texts as soon as it is.
export function watchLanguages(release) {
  const showProgress = (done, total) => done && showStatus("list", t("fetching_list", { done: megabytes(done), total: megabytes(total) }));
  fetchWhileWanted(release, "list", ({ wordLists }) => wordLists.filter(Boolean), showProgress);
  fetchWhileWanted(release, "texts", () => [language()]);
}

function fetchWhileWanted(release, kind, wishes, onprogress) {
  let wanted = [];
  let fetching = Promise.resolve();
  const lacking = () => missing(Object.entries(release.files).filter(([, entry]) => wanted.includes(entry[kind])));
  const fetchFiles = async () => {
    let saidFor; // so that a dismissed line stays away
    for (let files; (files = await lacking()).length; ) {
      try {
        await download(files, onprogress);
        announceArrival(); // draws the page anew
      } catch {
        showStatus(kind);
        if (saidFor !== String(wanted)) showStatus(`no ${kind}`, t(`${kind}_missing`), "error");
        saidFor = String(wanted);
        await sleep(pauseAfterFailure());
      }
    }
    [kind, `no ${kind}`].forEach((source) => showStatus(source));
  };
  onPart("shell", (shell) => {
    const before = String(wanted);
    wanted = wishes(shell);
    if (String(wanted) === before) return;
    showStatus(`no ${kind}`);
    fetching = fetching.then(fetchFiles).catch(console.warn);
  });
}
