// Keeps the running clocks ticking between two draws of the page, and signals when a move's time is up.
// Importing this starts it. There is a timer only while a clock runs.
import { expectSignal, signal } from "./signal.js";

const RUNNING = "[data-left]";
const SOON_S = 10;
const ends = new WeakMap();
let timer;
let moveHadTime = false;

function tickClocks() {
  clearTimeout(timer);
  const now = Date.now();
  const waits = [];
  let moveLeft;
  for (const clock of document.querySelectorAll(RUNNING)) {
    if (!ends.has(clock)) ends.set(clock, now + 1000 * clock.dataset.left);
    const left = Math.ceil((ends.get(clock) - now) / 1000);
    draw(clock, left);
    waits.push(ends.get(clock) - now - 1000 * (left - 1));
    if (clock.closest(".ts-countdown")) moveLeft = left;
  }
  if (moveHadTime && moveLeft <= 0) signal();
  moveHadTime = moveLeft > 0;
  expectSignal(moveHadTime);
  if (waits.length) timer = setTimeout(tickClocks, Math.min(...waits));
}

function draw(clock, left) {
  const seconds = Math.abs(left);
  clock.textContent = `${left < 0 ? "−" : ""}${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const countdown = clock.closest(".ts-countdown");
  if (!countdown) {
    clock.classList.toggle("ts-overtime", left < 0);
    return;
  }
  countdown.classList.toggle("ts-soon", left <= SOON_S);
  countdown.classList.toggle("ts-up", left <= 0);
  countdown.querySelector("progress").value = Math.max(0, left);
}

new MutationObserver(() => {
  if ([...document.querySelectorAll(RUNNING)].some((clock) => !ends.has(clock))) tickClocks();
}).observe(document.body, { childList: true, subtree: true });
tickClocks();
