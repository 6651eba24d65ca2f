// The device's cameras, as live video.
import { el, icon } from "../kit/dom.js";

export { closeCamera, openCamera } from "./cameras.js";

export const FRAME_SIDE_PX = 1920;
export const FRAME_QUALITY = 0.85;
export const FRAME_TIMEOUT_MS = 15_000;
export const NO_PICTURE_MS = 3000;
const WATCHED = "tilesight-watched";

// Browsers give live video only to localhost and over HTTPS.
export const hasLiveVideo = () => Boolean(navigator.mediaDevices?.getUserMedia);
export const hasCameraApp = () => matchMedia("(pointer: coarse)").matches;

export const hasTorch = (stream) => Boolean(stream.getVideoTracks()[0].getCapabilities?.().torch);

export function setTorch(stream, torch) {
  return stream.getVideoTracks()[0].applyConstraints({ advanced: [{ torch }] });
}

// Not `autoplay`, with which a video stands still while it is scrolled out of sight.
export function videoOf(stream) {
  return Object.assign(el("video", { playsinline: "" }), { muted: true, srcObject: stream ?? null });
}

// Whether the video shows what the camera sees now. One that has paused is started.
export function isLive(video) {
  if (video.paused && video.srcObject) video.play().catch(() => {}); // tried again for the next frame
  if (video.srcObject?.getVideoTracks()[0].muted) return false;
  return !video.paused && video.readyState >= video.HAVE_CURRENT_DATA && !document.hidden;
}

export function iconButton(className, symbol, name, onclick) {
  return el("button", { type: "button", class: className, title: name, "aria-label": name, onclick }, icon(symbol));
}

// What this tab scores hands-free: `{ api, camera, device }`. It outlasts a reload and a restart of the server.
export const watchedGame = () => JSON.parse(sessionStorage.getItem(WATCHED));
export const noteWatchedGame = (watched) => sessionStorage.setItem(WATCHED, JSON.stringify(watched));
