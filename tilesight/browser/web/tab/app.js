// Starts the installed app: the first screen at once, then Python and Streamlit's own front end behind it.
import { button } from "../../assets/kit/dom.js";
import { keepPhoto } from "../../assets/camera/outbox.js";
import { checkSilently, facts, knownPath } from "./checking.js";
import { keepCompiled } from "./compiled.js";
import { showFirstScreen, stopWith } from "./first-screen.js";
import { keepFilesWhole, replaceBroken, takeUpdateAtStart, watchLanguages, watchUpdates } from "./keeping.js";
import { wasKilledTwice } from "./kills.js";
import { keepCookiesHere, t } from "../install/language.js";
import { tidySoon } from "../workers/memory.js";
import { sayAgainLater, sayUnsaved, watchSleep, watchStorage } from "./notes.js";
import { firstDrawing, onPart } from "./parts.js";
import { inTime } from "../install/patience.js";
import { recall } from "../install/releases.js";
import { askPython, connect, forwardTo } from "./requests.js";
import { shareDownloads } from "./sharing.js";
import { fail, haltAfterKills, restarted } from "./stopping.js";
import { watchdog } from "./watchdog.js";
import { startWorkers, stopWorkers } from "./workers.js";

const OLD_TAB_CLOSES_MS = 1500;
const START_S = 150; // a phone that is twenty times slower than our test machine still starts
const EVERY_SCREENS = /^(static\/js\/(BidiComponent|Html)\..*|assets\/kit\/(index|menu))\.js$/;
const TAKE_OVER = "tilesight-take-over";

async function start() {
  sessionStorage.removeItem("tilesight-installed");
  history.replaceState(null, "", `./${location.search}`);
  keepCookiesHere();
  await Promise.all(restarted?.photos.map(keepPhoto) ?? []);
  facts.release = await recall("current");
  if (!crossOriginIsolated || !window.SharedArrayBuffer) return fail("isolation", "No shared memory.");
  if (!(await becomeTheOnlyTab())) return sayOpenElsewhere();
  if (wasKilledTwice()) return haltAfterKills();
  if (await takeUpdateAtStart()) return location.reload();
  await run((facts.release = await recall("current")));
}

async function run(release) {
  // A photo that arrived between Python's first run and its drawing would not be shown.
  let admitRequests;
  connect(new Promise((resolve) => (admitRequests = resolve)));
  const drawn = firstDrawing();
  const [whole] = await Promise.all([keepFilesWhole(release), showFirstScreen(drawn, t(restarted ? "starting_again" : "starting"))]);
  if (!whole) return;
  const workers = startWorkers(release, { safely: knownPath() === "safe", onfailure: fail, onunsaved: sayUnsaved });
  const watch = watchdog(workers, (detail) => fail("watchdog", detail));
  const watchOnceReady = (work) => document.documentElement.dataset.ready && watch(work);
  forwardTo({ python: workers.python, watch: watchOnceReady });
  document.addEventListener("visibilitychange", () => document.hidden || watchOnceReady());
  shareDownloads();
  watchLanguages(release);
  watchUpdates(release);
  watchStorage();
  watchSleep();
  window.__streamlit = { BACKEND_BASE_URL: new URL(".", location.href).href };
  await workers.importing;
  await import(new URL(document.querySelector("[data-streamlit]").dataset.streamlit, location.href));
  loadAhead(release);
  // Python and the front end each have work for one core. With none to spare, the pictures wait for the page.
  if (navigator.hardwareConcurrency > 2) workers.loadPictures();
  const works = await drawn;
  performance.mark("page ready");
  const pictures = workers.loadPictures();
  if (works && (await checkSilently())) {
    sayAgainLater();
    return location.reload();
  }
  admitRequests();
  if (!works) return void replaceBroken();
  await workers.picturesHalfway; // NumPy's import cannot be interrupted, so a tap made at once goes first
  await askPython({ path: "/api/rest-of-start" });
  Object.assign(facts, await pictures);
  performance.mark("ready");
  onPart("shell", tidySoon);
  await keepCompiled(release).catch(console.info); // it needs room
  document.documentElement.dataset.ready = release.version;
}

// What every screen needs is loaded while the tab has nothing to do but wait for Python.
function loadAhead({ files }) {
  const paths = Object.keys(files).filter((path) => EVERY_SCREENS.test(path));
  for (const path of paths) import(new URL(path, location.href)).catch(() => {});
}

// Two Pythons on one folder would overwrite each other's turns.
function becomeTheOnlyTab() {
  const steal = Boolean(sessionStorage.getItem(TAKE_OVER));
  sessionStorage.removeItem(TAKE_OVER);
  return new Promise((resolve) => {
    let held = false;
    // A page in the back/forward cache would keep the lock, and on older iPhones its memory too.
    const hold = () => {
      resolve((held = true));
      return new Promise((leave) => addEventListener("pagehide", leave)).then(stopWorkers);
    };
    navigator.locks.request("tilesight", steal ? { steal } : { signal: AbortSignal.timeout(OLD_TAB_CLOSES_MS) }, hold).catch(() => {
      // A reload also closes the camera and empties the outbox's queue, which the other tab has taken on.
      if (!held) return resolve(false);
      stopWorkers();
      location.reload();
    });
  });
}

function sayOpenElsewhere() {
  stopWorkers();
  const takeOver = () => {
    sessionStorage.setItem(TAKE_OVER, "yes");
    location.reload();
  };
  stopWith(t("open_elsewhere"), button("ts-button ts-primary ts-wide", takeOver, t("use_here")));
}

addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
inTime(start().catch((error) => fail("tab", String(error))), START_S).then((started) => started || fail("start", `Not ready in ${START_S} s.`));
