// Takes a picture in the way that suits this device: by the viewfinder, by the camera app, or from a file.

import { button, el } from "../kit/dom.js";
import { asksAtEveryTurn, chooseWay, closeKeptCamera, wayOfTaking } from "./cameras.js";
import { hasLiveVideo } from "./lens.js";
import { isViewfinderOpen, openViewfinder } from "./viewfinder.js";

/**
 * @typedef {object} Shot
 * @property {Record<string, string>} texts the catalogue's section `camera`
 * @property {string} [address] where frames go, for Python to take the picture by itself
 * @property {Promise<unknown>} [ready] the first frame waits for it
 */

const DOUBLE_TAP_MS = 500;
let openedBefore = false;
// Once the player has answered a refusal with the camera app, a tap leads straight there.
let forbidden = false;
navigator.permissions?.query(/** @type {PermissionDescriptor} */ ({ name: "camera" })).then(
  (permission) => permission.addEventListener("change", () => (forbidden &&= permission.state === "denied")),
  () => {}, // not every browser tells
);

/**
 * Call it once: its inputs, `#ID-camera` and `#ID-gallery`, must outlast every redraw. A phone's camera app
 * can be in front for long, and an input that was replaced meanwhile would lose the photo.
 * @param {string} id
 * @param {(photo: Blob) => void} onphoto
 */
export function photoSource(id, onphoto) {
  const cameraApp = fileInput({ id: `${id}-camera`, capture: "environment" }, onphoto);
  const gallery = fileInput({ id: `${id}-gallery` }, onphoto);

  function openApp() {
    closeKeptCamera();
    cameraApp.click();
  }

  /**
   * To be called within a tap.
   * @param {Shot} shot
   */
  function take(shot) {
    if (isViewfinderOpen()) return;
    if (!hasLiveVideo() || forbidden || wayOfTaking() === "app") return openApp();
    if (openedBefore && !wayOfTaking() && asksAtEveryTurn()) return askForWay(shot.texts, () => take(shot));
    openedBefore = true;
    /** @param {string} [trouble] */
    const onapp = (trouble) => {
      forbidden = trouble === "forbidden";
      openApp();
    };
    openViewfinder({ address: shot.address, ready: shot.ready, texts: shot.texts, onphoto, onapp });
  }

  return { take, choose: () => gallery.click() };
}

/**
 * @param {Record<string, string>} attributes
 * @param {(photo: Blob) => void} onphoto
 */
function fileInput(attributes, onphoto) {
  /** @type {HTMLInputElement} */
  const input = el("input", { type: "file", accept: "image/*", hidden: "", ...attributes });
  input.addEventListener("change", () => {
    if (input.files?.length) onphoto(input.files[0]);
    input.value = "";
  });
  document.body.append(input);
  return input;
}

/**
 * @param {Record<string, string>} texts
 * @param {() => void} onchoice
 */
function askForWay(texts, onchoice) {
  const opened = Date.now();
  /** @type {(way: import("./cameras.js").Way, look?: string) => HTMLElement} */
  const option = (way, look = "") =>
    button(
      `ts-button ${look}`,
      () => Date.now() - opened > DOUBLE_TAP_MS && choose(way),
      texts[`way_${way}`],
    );
  /** @param {import("./cameras.js").Way} way */
  function choose(way) {
    chooseWay(way);
    dialog.remove();
    onchoice();
  }
  const dialog = el(
    "dialog",
    { class: "ts-asking", "aria-label": texts.asks, onclose: () => dialog.remove() },
    el("p", { class: "ts-subheading" }, texts.asks),
    option("kept", "ts-primary"),
    el("p", { class: "ts-note" }, texts.kept_note),
    option("app"),
    option("viewfinder"),
    el("p", { class: "ts-note" }, texts.in_settings),
  );
  document.body.append(dialog);
  dialog.showModal();
}
