// The button that photographs a rack. The photo bypasses the outbox, which would store it, and
// the tiles come back to this tab alone.
import { photoSource } from "../camera/capture.js";
import { iconButton } from "../camera/lens.js";
import { shrink } from "../camera/shrinking.js";
import { button, el, fill, icon, send } from "../kit/dom.js";
import { showStatus } from "../kit/status.js";

/**
 * @typedef {{url: string, player: number, label: string, prominent: boolean, texts: Record<string, string>}} Data
 * @typedef {{root: HTMLElement, data: Data, tell: (message: object) => void}} Part
 */

const TIMEOUT_MS = 60_000;

/** @type {Part} */
let shown;
/** @type {Data | undefined} */
let tapped;
const source = photoSource("ts-rack", read);

/** @param {Blob} photo */
async function read(photo) {
  const { url, player, texts } = tapped ?? shown.data;
  tapped = undefined;
  showStatus("rack", texts.reading);
  const answer = await send("POST", url, await shrink(photo), { timeout: TIMEOUT_MS });
  // The screen may have moved on to another player, who must neither see nor get these tiles.
  const stillAsked = shown.root.isConnected && shown.data.url === url && shown.data.player === player;
  if (answer.tiles && stillAsked) {
    showStatus("rack", "");
    shown.tell({ tiles: answer.tiles });
  } else {
    showStatus("rack", answer.tiles ? texts.too_late : (answer.message ?? texts.unreachable), "error");
  }
}

/**
 * @param {HTMLElement} root
 * @param {Part["tell"]} tell
 */
export default function mount(root, tell) {
  let drawn = "";
  return (/** @type {Data} */ data) => {
    shown = { root, data, tell };
    const { label, prominent, texts } = data;
    // A button that is replaced between press and release loses the tap.
    const look = JSON.stringify([label, prominent, texts.choose]);
    if (look === drawn) return;
    drawn = look;
    /** @param {() => void} open */
    const asking = (open) => () => {
      tapped = shown.data;
      open();
    };
    const take = asking(() => source.take({ texts }));
    const gallery = iconButton("ts-button ts-gallery", "image", texts.choose, asking(source.choose));
    const style = prominent ? "ts-button ts-primary ts-take" : "ts-button ts-take";
    fill(root, el("div", { class: "ts-camera" }, button(style, take, icon("photo_camera"), label), gallery));
  };
}
