// What runs behind every screen: the outbox, the clocks, speech, and this device's preferences.
import { keepAwake, renewLock } from "./awake.js";
import { closeKeptCamera } from "../camera/cameras.js";
import "../turn/clock.js";
import { noteAnswer, watchConnection } from "./connection.js";
import { openOutbox } from "../camera/outbox.js";
import { allowSound } from "../turn/signal.js";
import { forgetForm } from "./taps.js";
import { typeScale } from "./type_scale.js";
import { voiceFor } from "./voice.js";

const COOKIE_AGE_S = 400 * 24 * 3600; // the longest that browsers allow
const CAMERA_START_MS = 30_000;
let data;
let hasSpoken = false;
let wasBehind = false;

export default function mountShell(_root, send) {
  return (update) => {
    const before = data;
    data = update;
    if (!before) {
      document.documentElement.style.setProperty("--ts-type", typeScale());
      watchConnection(() => data);
      window.speechSynthesis?.getVoices(); // the first call only starts loading them
      document.addEventListener("click", ontap, true);
      document.addEventListener("visibilitychange", renewLock);
    }
    noteAnswer();
    if (!data.playing) closeKeptCamera();
    // Setting it, even to what it is, styles the whole page anew.
    if (document.documentElement.lang !== data.language) document.documentElement.lang = data.language;
    for (const [name, value] of Object.entries(data.cookies))
      document.cookie = `${name}=${value}; path=/; max-age=${COOKIE_AGE_S}; samesite=lax`;
    openOutbox({ texts: data.texts, limit: data.limit, onarrival: () => send({ arrived: true }) });
    if (before && data.screen !== before.screen) {
      // In the next frame, or it would force a layout of its own.
      requestAnimationFrame(() => document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0));
      forgetForm();
    }
    if (before?.speech && data.speech?.turns > before.speech.turns) speak(data.speech.text);
    if (data.redirect) location.replace(data.redirect);
    else catchUp(send);
  };
}

// Safari allows speech, sound and a wake lock only once a tap has asked for them.
function ontap({ target }) {
  if (data.speech && !hasSpoken) speak("");
  if (data.maySignal) allowSound();
  if (target.closest('[data-tap="hands-free"]')) {
    keepAwake("starting", true);
    setTimeout(() => keepAwake("starting", false), CAMERA_START_MS);
  }
  renewLock();
}

// A redraw that was asked for just before the address changed shows the screen of the old one.
function catchUp(send) {
  const address = new URLSearchParams(location.search);
  const behind = Object.entries(data.address).some(([name, value]) => address.get(name) !== value);
  if (behind && !wasBehind) send({ behind }); // once, in case Python never takes this address
  wasBehind = behind;
}

function speak(text) {
  if (!window.speechSynthesis) return;
  hasSpoken = true;
  const voices = speechSynthesis.getVoices();
  const voice = voiceFor(voices, data.language) ?? null;
  if (voices.length && !voice) return; // the browser would take one of another language, or an online one
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: data.language, voice }));
}
