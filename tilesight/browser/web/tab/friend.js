// The buttons under the app's QR code.
import { button, el, fill, icon } from "../../assets/kit/dom.js";
import { t } from "../install/language.js";
import { copyButton } from "./sharing.js";

/** @param {HTMLElement} root */
export default function mountFriend(root) {
  const url = new URL(".", location.href).href; // without the game's id
  const send = () => navigator.share({ title: "Tilesight", url }).catch(() => {}); // closing the sheet rejects
  const canSend = "share" in navigator;
  fill(
    root,
    el(
      "div",
      { class: "ts-check" },
      canSend && button("ts-button ts-primary ts-wide", send, icon("share"), t("send_link")),
      copyButton(`ts-button ts-wide ${canSend ? "" : "ts-primary"}`, t("copy_link"), () => url),
    ),
  );
  return () => {};
}
