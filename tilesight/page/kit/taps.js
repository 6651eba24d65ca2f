// Posts each tap on one of the page's buttons until it is answered, so that it counts exactly once.
import { randomId } from "./dom.js";

const DOUBLE_TAP_MS = 400;
const THUMB_PX = 30;
const UNANSWERED_MS = 30_000; // older taps are not repeated: their author has moved on
const KEPT = "tilesight-taps";
const FIELDS = ":is(.stTextInput, .stNumberInput) input";
const CHOICES = ".stCheckbox, .stRadio, .stButtonGroup, .stSelectbox";

let lastTap = { time: -Infinity };
let byFinger = false; // noted at pointerup, since iOS before 2025 says "mouse" of every click
let unanswered = JSON.parse(sessionStorage.getItem(KEPT)) ?? [];
let post;
let touched = false;

export default function mountTaps(_root, send) {
  const afterReload = !post;
  post = send;
  if (afterReload) {
    sessionStorage.removeItem(KEPT);
    document.addEventListener("pointerup", (event) => (byFinger = event.pointerType === "touch"), true);
    document.addEventListener("click", onclick);
    document.addEventListener("click", ({ target }) => (touched ||= Boolean(target.closest(CHOICES))), true);
    document.addEventListener("input", ({ target }) => (touched ||= target.matches(FIELDS)), true);
  }
  return ({ answered }) => (unanswered = unanswered.filter(({ id }) => !answered.includes(id)));
}

function onclick(event) {
  const button = event.target.closest("button[data-tap]");
  if (!button) return;
  const { tap: name, about, game, revision, repeats } = button.dataset;
  if (isSecondOfTwo(event, Boolean(repeats))) return;
  if (repeats || !unanswered.some((tap) => tap.name === name && tap.about === about && isRecent(tap)))
    unanswered.push({ id: randomId(), time: Date.now(), name, about, game, revision: Number(revision), typed: typed() });
  // Safari leaves the focus in a field, which Streamlit sends only when it loses it.
  if (document.activeElement?.matches("input, textarea")) document.activeElement.blur();
  repeatTaps();
}

// The second tap of a double tap would land on whatever the next screen puts there.
// Only a supply of letters stays where it is.
function isSecondOfTwo(event, repeats) {
  if (!event.isTrusted) return false;
  const tap = { time: event.timeStamp, x: event.clientX, y: event.clientY, repeats };
  const near = Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < THUMB_PX;
  const quick = event.detail > 1 || (byFinger && near && tap.time - lastTap.time < DOUBLE_TAP_MS);
  const again = quick && !(repeats && lastTap.repeats);
  if (!again) lastTap = tap;
  return again;
}

// The text of the screen's fields, by their labels. See fields.py.
function typed() {
  const texts = new Map();
  for (const field of document.querySelectorAll(FIELDS)) {
    const label = field.getAttribute("aria-label");
    texts.set(label, [...(texts.get(label) ?? []), field.validity.badInput ? "NaN" : field.value]);
  }
  return Object.fromEntries(texts);
}

// A reload would put switches and half-filled fields back, and a kept tap would then save those.
export const isFormTouched = () => touched;
export const forgetForm = () => (touched = false);

const isRecent = (tap) => Date.now() - tap.time < UNANSWERED_MS;

export const hasUnansweredTaps = () => unanswered.length > 0;

export function keepTapsForReload() {
  sessionStorage.setItem(KEPT, JSON.stringify(touched ? [] : unanswered));
}

export function repeatTaps() {
  unanswered = unanswered.filter(isRecent);
  if (unanswered.length) post(unanswered);
}
