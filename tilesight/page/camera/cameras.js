// Which of the device's cameras is opened, and for how long.
import { sleep } from "../kit/dom.js";

/** @typedef {{ deviceId: string, label: string }} Camera */
/** @typedef {MediaTrackCapabilities & { focusMode?: string[] }} Abilities */
/** @typedef {"viewfinder" | "kept" | "app"} Way `kept` is the viewfinder, with a camera that stays open */

const CHOSEN = "tilesight-camera";
const WAY = "tilesight-camera-way";
// The shape of a phone's sensor. 16:9 would cut off a quarter of the short side, which the board must fit in.
const SIZE = { width: { ideal: 1920 }, height: { ideal: 1440 } };
const BUSY_MS = 600; // a camera that another app has just left is free again by then
const ANSWER_MS = 1200; // a camera opens sooner, and nobody answers the browser's question so soon
export const KEPT_MS = 600_000;

/** @type {{ stream: MediaStream, timer: ReturnType<typeof setTimeout> } | undefined} */
let kept;
let [openedBefore, askedAgain] = [false, false];

/** The player's choice, or null while there is none. */
export const wayOfTaking = () => /** @type {Way | null} */ (localStorage.getItem(WAY));

/** @param {Way} way */
export function chooseWay(way) {
  localStorage.setItem(WAY, way);
  if (way !== "kept") closeKeptCamera();
}

/** Many browsers forget the permission between turns. None says so, but the answer takes its time. */
export const asksAtEveryTurn = () => askedAgain;

/**
 * Opens that camera and remembers it; or else the one used last, or the best for a board.
 * The browser is asked before anything is awaited, and so within the tap.
 * @param {Camera} [wanted]
 * @returns {Promise<MediaStream>}
 */
export async function openCamera(wanted) {
  const waiting = wanted ? undefined : takeKeptCamera();
  if (waiting) return waiting;
  closeKeptCamera();
  /** @type {Camera | null} */
  const chosen = wanted ?? JSON.parse(localStorage.getItem(CHOSEN) ?? "null");
  if (wanted) localStorage.setItem(CHOSEN, JSON.stringify(wanted));
  if (wanted) openedBefore = false; // a browser may ask once for each camera
  const remembered = chosen && (await ask(chosen).catch(unlessForbidden));
  const stream = remembered ?? (await improveOn(await ask(), chosen));
  openedBefore = true;
  return stream;
}

/**
 * @param {MediaStream} stream of the camera that the browser gave
 * @param {Camera | null} missing the remembered one, which Safari may have given a new id
 */
async function improveOn(stream, missing) {
  const [cameras, [track]] = [await listCameras(), stream.getVideoTracks()];
  const current = cameras.find(({ deviceId }) => deviceId === track.getSettings().deviceId);
  const renamed = cameras.find(
    ({ label, deviceId }) => label === missing?.label && deviceId !== missing.deviceId,
  );
  const [best] = cameras.filter((camera) => camera !== current && camera.deviceId !== missing?.deviceId);
  const isBetter = best && current && merit(best) > merit(current, track.getCapabilities?.());
  const better = renamed ?? (isBetter ? best : undefined);
  if (!better || better === current) return stream;
  closeCamera(stream); // a phone opens one camera at a time
  localStorage.setItem(CHOSEN, JSON.stringify(better));
  return (await ask(better).catch(unlessForbidden)) ?? ask();
}

/** @param {Camera} [camera] */
async function ask(camera) {
  const which = camera ? { deviceId: { exact: camera.deviceId } } : { facingMode: "environment" };
  async function request() {
    const began = Date.now();
    const stream = await navigator.mediaDevices.getUserMedia({ video: { ...which, ...SIZE } });
    askedAgain ||= openedBefore && Date.now() - began > ANSWER_MS;
    return stream;
  }
  return request().catch((error) => {
    if (causeOf(error) !== "busy") throw error;
    return sleep(BUSY_MS).then(request);
  });
}

/** @param {Error} error */
function unlessForbidden(error) {
  if (causeOf(error) === "forbidden") throw error;
  return null;
}

/**
 * Why a camera did not open, as the name of a text.
 * @param {Error} error
 */
export function causeOf({ name }) {
  if (["NotAllowedError", "SecurityError"].includes(name)) return "forbidden";
  return ["NotFoundError", "OverconstrainedError"].includes(name) ? "absent" : "busy";
}

/**
 * How well a camera suits a board: it is at the back, it focuses, and it is an Android's main lens.
 * @param {MediaDeviceInfo & { getCapabilities?: () => Abilities }} camera
 * @param {Abilities} [abilities] only an open camera tells all of them
 */
function merit(camera, abilities = camera.getCapabilities?.() ?? {}) {
  if (!abilities.facingMode?.includes("environment") && !/\b(back|rear)\b/i.test(camera.label)) return 0;
  const focuses = abilities.focusMode?.includes("continuous") ?? true;
  return 1 + Number(focuses) + 2 * Number(/^camera2? 0\b/.test(camera.label));
}

/** The best first. */
async function listCameras() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter(({ kind }) => kind === "videoinput").sort((one, other) => merit(other) - merit(one));
}

/**
 * The camera after this stream's own, or nothing where there is only one.
 * @param {MediaStream} stream
 * @returns {Promise<Camera | undefined>}
 */
export async function nextCamera(stream) {
  const cameras = await listCameras();
  const current = stream.getVideoTracks()[0].getSettings().deviceId;
  const index = cameras.findIndex(({ deviceId }) => deviceId === current);
  return cameras.length > 1 ? cameras[(index + 1) % cameras.length] : undefined;
}

/** @param {MediaStream} [stream] */
export function closeCamera(stream) {
  for (const track of stream?.getTracks() ?? []) track.stop();
}

/**
 * Closes the camera; or, if the player chose so, keeps it open and blind for the next turn.
 * @param {MediaStream} [stream]
 */
export function putCameraAway(stream) {
  if (!stream?.active || wayOfTaking() !== "kept") return closeCamera(stream);
  closeKeptCamera();
  stream.getVideoTracks()[0].enabled = false;
  kept = { stream, timer: setTimeout(closeKeptCamera, KEPT_MS) };
}

export function closeKeptCamera() {
  clearTimeout(kept?.timer);
  closeCamera(kept?.stream);
  kept = undefined;
}

function takeKeptCamera() {
  if (!kept?.stream.active) return undefined;
  const { stream, timer } = kept;
  const [track] = stream.getVideoTracks();
  if (track.muted) return undefined; // another app has taken it
  clearTimeout(timer);
  kept = undefined;
  track.enabled = true;
  return stream;
}
