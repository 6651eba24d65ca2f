// The one Streamlit component behind all our drawn parts; `data.part` says which is meant.
import { mountBoard } from "./board.js";
import { mountCamera } from "./camera.js";
import { mountCorners } from "./corners.js";
import { el } from "./dom.js";
import { mountEditor } from "./editor.js";
import { mountLive } from "./live.js";
import { mountRestore } from "./restore.js";
import { mountShell } from "./shell.js";

const PARTS = {
  board: mountBoard,
  camera: mountCamera,
  corners: mountCorners,
  editor: mountEditor,
  live: mountLive,
  restore: mountRestore,
  shell: mountShell,
};
const mounted = new WeakMap();

// Streamlit calls this again whenever the data changes. A part is built once and then only updated,
// so that a half-made correction or a running video is left alone.
export default function render({ parentElement, data, key, setTriggerValue }) {
  let part = mounted.get(parentElement);
  if (part?.key !== key) {
    part?.root.remove();
    part = { key, root: el("div", { class: `ts-part-${data.part}` }) };
    parentElement.append(part.root);
    part.update = PARTS[data.part](part.root, (message) => part.send("message", message));
    mounted.set(parentElement, part);
  }
  part.send = setTriggerValue;
  part.update(data);
}
