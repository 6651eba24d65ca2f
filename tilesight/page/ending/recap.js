// The button that shares a finished game as a picture, and the winner's confetti.
import { button, el, fill, icon } from "../kit/dom.js";
import { drawRecap } from "./recap_picture.js";

const CONFETTI = 60;
const CONFETTI_MS = 4500;
const cheered = new Set();

export default function mountRecap(root) {
  const offer = mountSharing(root, drawRecap);
  return (data) => {
    offer(data, `tilesight-${data.game}.png`);
    if (!cheered.has(data.game + data.result)) throwConfetti(data.players.filter((player) => player.won));
    cheered.add(data.game + data.result);
  };
}

// A button that shares what `draw` makes of the latest data. Returns the function that takes that data.
export function mountSharing(root, draw) {
  let shown, name;
  let sharing = false;
  const label = el("span", { "aria-live": "polite" });

  async function share() {
    if (sharing) return;
    sharing = true;
    // Safari shares only within the tap itself, so nothing is awaited before.
    const file = pngFile(draw(shown), name);
    try {
      if (navigator.canShare?.({ files: [file] })) await navigator.share({ files: [file] });
      else save(file);
    } catch (error) {
      if (error.name !== "AbortError") save(file);
    }
    setTimeout(() => (sharing = false), 600); // a double tap makes one picture
  }

  function save(file) {
    const href = URL.createObjectURL(file);
    el("a", { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    label.textContent = shown.texts.saved;
  }

  fill(root, button("ts-button ts-wide", share, icon("share"), label));
  return (data, fileName) => {
    [shown, name] = [data, fileName];
    label.textContent = data.texts.share;
  };
}

function pngFile(canvas, name) {
  const bytes = atob(canvas.toDataURL("image/png").split(",")[1]);
  return new File([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))], name, { type: "image/png" });
}

function throwConfetti(winners) {
  const colours = [...winners.map((winner) => winner.colour), "#ffcb3d", "#fbf1d7"];
  const between = (low, high) => (low + Math.random() * (high - low)).toFixed(2);
  const piece = (_, number) =>
    el("i", {
      style: `left:${between(0, 100)}%;background:${colours[number % colours.length]};--drift:${between(-20, 20)}vw;
        --spin:${between(-3, 3)}turn;animation-duration:${between(1.8, 3.2)}s;animation-delay:${between(0, 1)}s`,
    });
  const confetti = el("div", { class: "ts-confetti", "aria-hidden": "true" }, Array.from({ length: CONFETTI }, piece));
  document.body.append(confetti);
  setTimeout(() => confetti.remove(), CONFETTI_MS);
}
