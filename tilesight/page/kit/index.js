// The one Streamlit component behind all our drawn parts. `data.part` names the script whose default
// export mounts the part: `mount(root, send)` returns the function that takes each new `data`.
import board from "./board.js";
import camera from "../camera/camera.js";
import { el } from "./dom.js";
import editor from "../turn/editor.js";
import shell from "./shell.js";
import taps from "./taps.js";

// The parts of every turn come at once; the others when they are first shown.
const mounts = new Map(Object.entries({ board, camera, editor, shell, taps }));
const mounted = new WeakMap();

// Streamlit calls this again whenever the data changes. A part is built once and then only updated,
// so that a half-made correction or a running video is left alone.
export default function render(args) {
  const { parentElement, data: [data], key, setTriggerValue } = args;
  const mount = mounts.get(data.part);
  if (!mount) {
    import(`../${data.folder}/${data.part}.js`).then((module) => {
      mounts.set(data.part, module.default);
      render(args);
    });
    return;
  }
  let part = mounted.get(parentElement);
  if (part?.key !== key) {
    part?.root.remove();
    part = { key, root: el("div", { class: `ts-part-${data.part}` }) };
    parentElement.append(part.root);
    part.update = mount(part.root, (message) => part.send("message", message));
    mounted.set(parentElement, part);
  }
  part.send = setTriggerValue;
  part.update(data);
  // For a host with a frame round the page.
  part.root.dispatchEvent(new CustomEvent("tilesight:part", { detail: data, bubbles: true }));
}
