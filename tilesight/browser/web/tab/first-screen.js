// While Python starts, shows the totals and the waiting move as they last were, and the camera button.
import mountCamera from "../../assets/camera/camera.js";
import { el } from "../../assets/kit/dom.js";
import { openOutbox } from "../../assets/camera/outbox.js";
import { language } from "../install/language.js";
import { onPart } from "./parts.js";
import { forget, recall, remember } from "../install/releases.js";

const MEMO = "first-screen";
const DRAWN_MS = 200;

// Whether a game was going on when the app was last open.
export const wasPlaying = async () => Boolean(await recall(MEMO));
export const forgetFirstScreen = () => forget(MEMO);

export async function showFirstScreen(drawn, text) {
  document.documentElement.lang = language();
  const memo = await recall(MEMO);
  const address = new URLSearchParams(location.search);
  const waiting = el("p", { class: "ts-waiting", role: "status" }, el("span", { class: "ts-spinner" }), text);
  const fits = memo?.totals && !address.has("view") && (address.get("game") ?? memo.game) === memo.game;
  const cover = fits ? gameCover(memo, waiting) : splash(waiting);
  document.body.append(cover);
  if (fits) performance.mark("first screen");
  drawn.then(() => cover.remove());
  keepMemo(memo);
  // Painted before the workers take the processor. A hidden tab paints nothing.
  await new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, DRAWN_MS);
  });
}

// Replaces the page by a message, and the ways on.
export function stopWith(message, ...ways) {
  document.documentElement.lang = language();
  document.querySelectorAll(".ts-cover, dialog").forEach((other) => other.remove());
  document.getElementById("root").inert = true;
  document.body.append(splash(el("p", { class: "ts-text ts-halted", role: "alert" }, message), ...ways));
}

function splash(...children) {
  const logo = el("img", { src: "icon-192.png", alt: "", width: 96, height: 96 });
  return el("main", { class: "ts-cover ts-splash" }, logo, el("h1", { class: "ts-heading" }, "Tilesight"), ...children);
}

function gameCover({ totals, move, camera, texts, limit }, waiting) {
  const [shown, buttons] = [el("div", { class: "ts-as-last" }), el("div", { class: "ts-part-camera" })];
  shown.innerHTML = totals + (move ?? ""); // as the browser wrote it out, so names are still text
  shown.querySelectorAll(".ts-clock").forEach((clock) => clock.remove());
  openOutbox({ texts, limit, onarrival: () => {} });
  if (camera) mountCamera(buttons, () => {})({ ...camera, prominent: !move || camera.prominent });
  return el("main", { class: "ts-cover" }, shown, waiting, buttons);
}

function keepMemo(memo) {
  const cameras = new Map();
  let timer;
  let kept = JSON.stringify(memo);
  document.addEventListener("tilesight:part", ({ target, detail }) => detail.part === "camera" && cameras.set(target, detail));
  // The screen's main one, which in one-tap play commits the waiting move. Another screen keeps a turn's own.
  const mainCamera = (game) => {
    for (const root of cameras.keys()) if (!root.isConnected) cameras.delete(root);
    const offered = [...cameras.values()];
    return offered.find(({ prominent }) => prominent) ?? offered[0] ?? (memo?.game === game && !memo.move && memo.camera);
  };
  onPart("shell", ({ playing, texts, limit, address }) => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const html = (selector) => Array.from(document.querySelectorAll(`#root ${selector}`), (shown) => shown.outerHTML).join("");
      const totals = playing === address.game && html(".ts-totals");
      const move = address.view ? "" : html(".st-key-move .ts-move");
      if (!playing) memo = undefined;
      else if (totals) memo = { game: playing, totals, move, camera: mainCamera(playing), texts, limit };
      else if (memo?.game !== playing) memo = { game: playing };
      if (kept === JSON.stringify(memo)) return;
      kept = JSON.stringify(memo);
      (memo ? remember(MEMO, memo) : forget(MEMO)).catch(() => forget(MEMO));
    }, DRAWN_MS);
  });
}
