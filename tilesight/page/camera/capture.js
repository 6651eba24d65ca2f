// Takes a picture in the way that suits this device: by the viewfinder, by the camera app, or from a file.

import { button, el } from "../kit/dom.js";
import { asksAtEveryTurn, chooseWay, closeKeptCamera, wayOfTaking } from "./cameras.js";
import { inOrderTaken, lasting } from "./chosen_files.js";
import { hasCameraApp, hasLiveVideo } from "./lens.js";
import { isViewfinderOpen, openViewfinder } from "./viewfinder.js";

/**
 * @typedef {object} Shot
 * @property {Record<string, string>} texts the catalogue's section `camera`
 * @property {string} [address] where frames go, for Python to take the picture by itself
 * @property {Promise<unknown>} [ready] the first frame waits for it
 */

const DOUBLE_TAP_MS = 500;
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
 * @param {(photos: Blob[]) => void} [onseveral] if several may be chosen; it gets them in the order taken
 */
export function photoSource(id, onphoto, onseveral) {
  /** @param {File[]} photos */
  const onchoice = (photos) =>
    photos.length > 1 ? inOrderTaken(photos).then(onseveral) : onphoto(photos[0]);
  const cameraApp = fileInput({ id: `${id}-camera`, capture: "environment" }, onchoice);
  const gallery = fileInput({ id: `${id}-gallery`, multiple: Boolean(onseveral) }, onchoice);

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
    if (!wayOfTaking() && hasCameraApp() && asksAtEveryTurn()) return askForWay(shot.texts, () => take(shot));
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
 * @param {Record<string, string | boolean>} attributes
 * @param {(photos: File[]) => void} onchoice
 */
function fileInput(attributes, onchoice) {
  /** @type {HTMLInputElement} */
  const input = el("input", { type: "file", accept: "image/*", hidden: "", ...attributes });
  input.addEventListener("change", () => {
    if (input.files?.length) Promise.all(Array.from(input.files, lasting)).then(onchoice);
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
