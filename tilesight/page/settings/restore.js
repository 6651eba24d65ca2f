// Sends a backup to the server. Streamlit's own uploader would hold the whole file in memory.
import { button, el, fill, icon, send } from "../kit/dom.js";
import { showStatus } from "../kit/status.js";

export default function mountRestore(root, tell) {
  return ({ url, texts }) => {
    const onchange = async () => {
      if (!input.files.length) return;
      showStatus("restore", texts.restoring);
      const { status, message } = await send("PUT", url, input.files[0]);
      input.value = "";
      showStatus("restore", status === 200 ? undefined : (message ?? texts.offline), "error");
      if (status === 200) tell({ message });
    };
    const input = el("input", { type: "file", id: "ts-backup", hidden: "", onchange });
    fill(root, input, button("ts-button ts-wide", () => input.click(), icon("upload"), texts.restore));
  };
}
