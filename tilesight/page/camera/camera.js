// The button that takes a photo: by the viewfinder where there is live video, else by the camera app.
// A smaller one beside it takes a file.
import { photoSource } from "./capture.js";
import { button, el, fill, icon, randomId, send } from "../kit/dom.js";
import { iconButton, watchedGame } from "./lens.js";
import { post } from "./outbox.js";
import { showStatus } from "../kit/status.js";
import { isViewfinderOpen } from "./viewfinder.js";

const CONFIRM_TIMEOUT_MS = 10_000;

let destination;
const source = photoSource("ts", (photo) => post(destination, photo), postSeveral);

async function postSeveral(photos) {
  const folder = `${destination}&queued=1`;
  for (const photo of photos) await post(folder, photo);
}

// `url` takes photos and `api` is the game's own address. With `shown`, a tap first commits that move.
export default function mountCamera(root, tell) {
  let data, drawn;

  async function commitShown() {
    if (!data.shown) return;
    const address = `${data.api}/confirmation?shown=${data.shown}`;
    const answer = await send("POST", address, null, { timeout: CONFIRM_TIMEOUT_MS });
    // Unanswered, the move stays open, and the next photo proposes both plays.
    if (answer.message) showStatus("photo", answer.message, "error");
    if (root.isConnected) tell({ committed: true });
  }

  function take() {
    if (isViewfinderOpen()) return;
    const ready = commitShown();
    const { url, api, texts } = data;
    source.take({ address: `${api}/scans/${randomId()}${new URL(url, location.href).search}`, texts, ready });
  }

  function choose() {
    commitShown();
    source.choose();
  }

  return (update) => {
    data = update;
    const { url, api, label, prominent, texts } = data;
    destination = url;
    // A restarted server, or a reloaded page, has forgotten that this tab was scoring hands-free.
    if (data.watching === false && watchedGame()?.api === api) tell({ resume: true });
    // A button that is replaced between press and release loses the tap.
    const look = JSON.stringify([label, prominent, texts.choose]);
    if (look === drawn) return;
    drawn = look;
    const gallery = iconButton("ts-button ts-gallery", "image", texts.choose, choose);
    const style = prominent ? "ts-button ts-primary ts-take" : "ts-button ts-take";
    fill(root, el("div", { class: "ts-camera" }, button(style, take, icon("photo_camera"), label), gallery));
  };
}
