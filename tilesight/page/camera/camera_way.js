// The setting for how this phone takes its photos. It is not drawn where there is no choice.

import { el, fill } from "../kit/dom.js";
import { chooseWay, wayOfTaking } from "./cameras.js";
import { hasCameraApp, hasLiveVideo } from "./lens.js";

/** @param {HTMLElement} root */
export default function mountWay(root) {
  /** @type {import("./cameras.js").Way[]} */
  const ways = ["viewfinder", "kept", "app"];

  /** @param {{ texts: Record<string, string> }} data */
  return ({ texts }) => {
    if (!hasLiveVideo() || !hasCameraApp()) return;
    const options = ways.map((way) => {
      const checked = way === (wayOfTaking() ?? "viewfinder");
      const input = el("input", { type: "radio", name: "way", checked, onchange: () => chooseWay(way) });
      return el("label", {}, input, texts[`way_${way}`]);
    });
    fill(root, el("fieldset", { class: "ts-ways" }, el("legend", {}, texts.way), options));
  };
}
