// Hands-free: sends the camera's frames to Python, which watches them for a settled board.
import { keepAwake, maySleep } from "../kit/awake.js";
import { causeOf, closeCamera, nextCamera, openCamera } from "./cameras.js";
import { button, el, fill, icon, randomId, send, sleep, toJpeg } from "../kit/dom.js";
import { FRAME_QUALITY, FRAME_SIDE_PX, FRAME_TIMEOUT_MS, NO_PICTURE_MS } from "./lens.js";
import { hasLiveVideo, iconButton, isLive, videoOf } from "./lens.js";
import { noteWatchedGame, watchedGame } from "./lens.js";
import { showStatus } from "../kit/status.js";

const FRAME_MS = 250;
const SMALL_SIDE_PX = 640; // enough to see movement

export default function mountLive(root, tell) {
  const reason = randomId(); // the part of another game may take over before this one has ended
  let data, stream, video;

  function release() {
    closeCamera(stream);
    keepAwake(reason, false);
    stream = undefined;
  }

  function stop(why) {
    release();
    noteWatchedGame(null);
    showStatus("live", why, "error");
    tell({ stopped: true });
  }

  async function start(watched) {
    closeCamera(stream);
    stream = undefined;
    if (!hasLiveVideo()) return stop(data.texts.needs_https);
    keepAwake(reason, true);
    try {
      stream = await openCamera(watched.device);
    } catch (error) {
      return stop(data.texts[causeOf(error)]);
    }
    noteWatchedGame(watched);
    showStatus("live");
    const { texts } = data;
    video = videoOf(stream);
    const picture = button("ts-live-picture", () => picture.classList.toggle("ts-large"), video); // for aiming
    picture.setAttribute("aria-label", texts.enlarge);
    const other = await nextCamera(stream);
    const note = el("span", { role: "status" }, texts.watching);
    const change = () => start({ ...watched, device: other });
    const changer = other && iconButton("ts-button", "cameraswitch", texts.other_camera, change);
    const stopper = button("ts-button", () => stop(), icon("videocam_off"), texts.stop);
    fill(root, el("div", { class: "ts-live" }, picture, note, changer, stopper));
    watch(stream, `${watched.api}/frames?camera=${watched.camera}`, note);
  }

  async function watch(own, url, note) {
    let small = false;
    let lastPicture = Date.now();
    const say = (text) => note.textContent !== text && (note.textContent = text);
    while (root.isConnected && own === stream) {
      if (!stream.active) return stop(data.texts.unplugged);
      const pause = sleep(FRAME_MS);
      if (isLive(video)) {
        const frame = await toJpeg(video, small ? SMALL_SIDE_PX : FRAME_SIDE_PX, FRAME_QUALITY);
        const answer = await send("POST", `${url}&small=${Number(small)}`, frame, { timeout: FRAME_TIMEOUT_MS });
        if (answer.status >= 400 && answer.status < 500) return stop(answer.message ?? data.texts.offline);
        small = Boolean(answer.small);
        const state = answer.message ?? (answer.status === 200 ? data.texts.watching : data.texts.offline);
        say(maySleep() ? `${state} ${data.texts.may_sleep}` : state);
        lastPicture = Date.now();
      } else if (Date.now() - lastPicture > NO_PICTURE_MS) say(data.texts.no_picture);
      await pause;
    }
    if (own === stream) release();
  }

  return (update) => {
    const first = !data;
    data = update;
    // Under the name that it had before a reload, the camera need not wait for itself to fall silent.
    if (first) start(watchedGame()?.api === data.api ? watchedGame() : { api: data.api, camera: randomId() });
  };
}
