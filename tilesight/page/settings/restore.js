// Sends a backup, or its parts, to the server. Streamlit's own uploader would hold the whole file in memory.
import { lasting } from "../camera/chosen_files.js";
import { button, el, fill, icon, send } from "../kit/dom.js";
import { showStatus } from "../kit/status.js";

export default function mountRestore(root, tell) {
  return ({ url, texts }) => {
    const onchange = async () => {
      if (!input.files.length) return;
      showStatus("restore", texts.restoring);
      const files = await Promise.all(Array.from(input.files, lasting));
      const lines = [];
      let trouble;
      for (const file of files) {
        const answer = await send("PUT", url, file);
        const said = answer.lines ?? [answer.message ?? texts.offline];
        if (answer.status !== 200) trouble = said[0];
        if (files.length > 1) lines.push(`${file.name}: ${said.join(" ")}`);
        else if (answer.lines) lines.push(...said);
      }
      input.value = "";
      showStatus("restore", trouble, "error");
      tell({ lines });
    };
    const input = el("input", { type: "file", id: "ts-backup", hidden: "", multiple: "", onchange });
    fill(root, input, button("ts-button ts-wide", () => input.click(), icon("upload"), texts.restore));
  };
}
