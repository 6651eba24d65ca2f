// Watches Streamlit's socket, says when it is away, and brings the page back without delay.
import { send, sleep } from "./dom.js";
import { isOutboxEmpty } from "../camera/outbox.js";
import { showStatus } from "./status.js";
import { hasUnansweredTaps, isFormTouched, keepTapsForReload, repeatTaps } from "./taps.js";

const CHECK_MS = 250;
const ANSWER_MS = 10_000;
const NOTICE_AFTER_MS = 1500;
const PROBE_MS = 2500;

let offlineSince;
let lastAway = 0;
let answered = false; // since the socket came back
let probing = false;

const app = () => document.querySelector(".stApp");
const connected = () => app().dataset.testConnectionState === "CONNECTED";

// A timer runs only while the socket is away, so that an idle page does no work.
export function watchConnection(shellData) {
  const whileAway = async () => {
    [answered, lastAway] = [false, Date.now()];
    if (offlineSince !== undefined) return;
    for (offlineSince = Date.now(); offlineSince !== undefined; checkConnection(shellData())) await sleep(CHECK_MS);
  };
  if (hasUnansweredTaps()) whileAway();
  new MutationObserver(() => connected() || whileAway()).observe(app(), { attributeFilter: ["data-test-connection-state"] });
}

// The server has drawn the page anew.
export function noteAnswer() {
  answered = connected();
}

function checkConnection({ texts, atWork }) {
  if (!connected()) {
    lastAway = Date.now();
    // Streamlit's own dialog is English, and would lock the camera button away.
    document.querySelector('[data-testid="stDialog"] button[aria-label="Close"]')?.click();
    if (Date.now() - offlineSince < NOTICE_AFTER_MS) return;
    showStatus("socket", isOutboxEmpty() ? texts.reconnecting : undefined, "waiting");
    if (!probing && !atWork && !isFormTouched()) reloadOnceReachable();
  } else if (isDrawnAgain()) {
    offlineSince = undefined;
    showStatus("socket");
    repeatTaps();
  }
}

// A restarted server listens for no tap until it has drawn the page.
function isDrawnAgain() {
  const drawn = answered && !document.querySelector('[data-testid="stSkeleton"]');
  return app().dataset.testScriptState === "notRunning" && (drawn || Date.now() - lastAway > ANSWER_MS);
}

// After a long absence Streamlit tries again only once a minute. A reload is quicker, and loses nothing
// as long as nobody is at work on this device.
async function reloadOnceReachable() {
  probing = true;
  const { status } = await send("GET", "_stcore/health", null, { timeout: 2 * PROBE_MS });
  await sleep(PROBE_MS);
  const stillWaiting = app().dataset.testConnectionState === "PINGING_SERVER";
  probing = status !== 0 && stillWaiting && isOutboxEmpty() && !document.hidden;
  if (!probing) return;
  keepTapsForReload();
  location.reload();
}
