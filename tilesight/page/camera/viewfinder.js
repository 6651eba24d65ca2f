// The camera inside the page. Python looks at its frames, says what to draw, and takes the picture.
import { causeOf, closeCamera, nextCamera, openCamera, putCameraAway } from "./cameras.js";
import { button, el, fill, send, sleep, toJpeg } from "../kit/dom.js";
import { FRAME_QUALITY, FRAME_SIDE_PX, FRAME_TIMEOUT_MS, NO_PICTURE_MS } from "./lens.js";
import { hasCameraApp, hasTorch, iconButton, isLive, setTorch, videoOf } from "./lens.js";
import { announceArrival } from "./outbox.js";
import { LONGEST_SIDE_PX } from "./shrinking.js";
import { showStatus } from "../kit/status.js";

const FRAME_MS = 120; // frames closer together show nothing new
const RETRY_MS = 1000;
const SILENCE_MS = 4000;
const PROMPT_MS = 10_000; // time to answer the browser's question about the camera
const DOUBLE_TAP_MS = 500; // a button may appear under the finger that opened the viewfinder
const FORGOTTEN_MS = 120_000; // a phone that was put down does not film until its battery is empty
const GOOD = ["steady", "no_play"];

// The next turn begins with the same light.
let torchOn = false;

export const isViewfinderOpen = () => Boolean(document.querySelector(".ts-viewfinder"));

// Frames go to `address`, if there is one, once `ready` has settled. `onphoto` gets the shutter's picture,
// and `onapp` the wish for the camera app, with the trouble that led to it.
export function openViewfinder({ address, texts, ready, onphoto, onapp }) {
  const opened = Date.now();
  const video = videoOf();
  const overlay = svg("svg", { "aria-hidden": "true" });
  const hint = el("p", { class: "ts-hint", role: "status" }, texts.point);
  const extras = el("div", { class: "ts-extras" });
  const shutter = iconButton("ts-shutter", "photo_camera", texts.shoot, shoot);
  const again = button("ts-again", () => start(), texts.again);
  const app = hasCameraApp() ? button("ts-to-app", toApp, texts.camera_app) : button("ts-to-file", toApp, texts.choose);
  const dialog = el(
    "dialog",
    { class: "ts-viewfinder", "aria-label": texts.viewfinder, onclose: close },
    video,
    overlay,
    el("header", {}, iconButton("ts-round", "close", texts.cancel, close), extras),
    el("footer", {}, hint, shutter, again, app),
  );
  let stream, trouble, pictureDue;
  let attempts = 0;
  dialog.addEventListener("click", (tap) => Date.now() - opened < DOUBLE_TAP_MS && tap.stopPropagation(), true);
  document.body.append(dialog);
  dialog.showModal();
  start();
  scan();

  function close() {
    if (!dialog.isConnected) return;
    dialog.remove();
    if (trouble) return closeCamera(stream);
    if (stream && torchOn && hasTorch(stream)) setTorch(stream, false).catch(() => {});
    putCameraAway(stream);
  }

  function toApp() {
    close();
    onapp(trouble);
  }

  function shoot() {
    if (!video.videoWidth) return;
    const picture = toJpeg(video, LONGEST_SIDE_PX, 0.9);
    close();
    picture.then(onphoto);
  }

  async function start(camera) {
    const attempt = ++attempts;
    closeCamera(stream);
    stream = undefined;
    video.srcObject = null;
    fill(extras);
    showTrouble();
    pictureDue = Date.now() + PROMPT_MS;
    const given = await openCamera(camera).catch((error) => attempt === attempts && showTrouble(causeOf(error)));
    if (!given) return;
    if (!dialog.isConnected || attempt !== attempts) return closeCamera(given);
    video.srcObject = stream = given;
    pictureDue = Date.now() + NO_PICTURE_MS;
    isLive(video);
    const other = await nextCamera(given);
    const changer = other && iconButton("ts-round", "cameraswitch", texts.other_camera, () => start(other));
    if (stream === given) fill(extras, hasTorch(stream) && torchButton(), changer);
  }

  // In trouble, the ways on take the shutter's place.
  function showTrouble(cause) {
    if (cause === trouble) return;
    trouble = cause;
    dialog.classList.toggle("ts-trouble", Boolean(cause));
    draw({ hint: cause ?? "point" });
  }

  function torchButton() {
    const light = (on) => {
      torchOn = on;
      torch.setAttribute("aria-pressed", on);
      setTorch(stream, on).catch(() => torch.remove());
    };
    const torch = iconButton("ts-round", "flashlight_on", texts.torch, () => light(!torchOn));
    light(torchOn);
    return torch;
  }

  async function scan() {
    while (dialog.isConnected) {
      if (Date.now() - opened > FORGOTTEN_MS && stream) return close();
      const pause = sleep(FRAME_MS);
      const live = stream?.active && isLive(video);
      if (live) showTrouble();
      if (live && address) await look();
      if (live || document.hidden) pictureDue = Date.now() + NO_PICTURE_MS;
      else if (!trouble && Date.now() > pictureDue) showTrouble("no_picture");
      await pause;
    }
  }

  async function look() {
    await ready;
    if (!video.videoWidth) return;
    const frame = await toJpeg(video, FRAME_SIDE_PX, FRAME_QUALITY);
    if (!dialog.isConnected) return;
    const silence = setTimeout(() => draw({ hint: "unanswered" }), SILENCE_MS);
    const sight = await send("POST", address, frame, { timeout: FRAME_TIMEOUT_MS });
    clearTimeout(silence);
    if (sight.taken) {
      close();
      navigator.vibrate?.(40);
      showStatus("photo", sight.message, "error");
      announceArrival();
    } else if (sight.status === 200) draw(sight);
    else {
      // The shutter still works: its picture waits in the outbox.
      draw({ hint: "unanswered", message: sight.message });
      await sleep(RETRY_MS);
    }
  }

  function draw({ hint: name, board, obscured = [], message }) {
    if (trouble && name !== trouble) return; // a late answer about an earlier frame
    const text = message ?? texts[name];
    const { videoWidth: width, videoHeight: height } = video;
    const shape = (kind) => (corners) =>
      svg("polygon", { class: kind, points: corners.map(([x, y]) => `${x * width},${y * height}`).join(" ") });
    overlay.setAttribute("viewBox", `0 0 ${width} ${height}`);
    fill(overlay, board && shape("ts-found")(board), obscured.map(shape("ts-obscured")));
    dialog.classList.toggle("ts-good", GOOD.includes(name));
    if (hint.textContent !== text) hint.textContent = text;
  }
}

function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}
