// The screen "Check this phone". It also runs when the start has failed, and its report names nobody.
import { button, el, fill, icon } from "../../assets/kit/dom.js";
import { t } from "../install/language.js";
import { within } from "../install/patience.js";
import { gist } from "./causes.js";
import { facts, knownPath } from "./checking.js";
import { copyButton } from "./sharing.js";
import { AT_ONCE, ON_A_TAP } from "./trials.js";

const TRIAL_S = 90;
const SIGNS = { running: "hourglass_empty", works: "check_circle", fails: "cancel" };

/** @param {HTMLElement} root */
export default function mountCheck(root) {
  /** @type {Map<string, string>} */
  const findings = new Map();
  const report = el("pre", { class: "ts-report", lang: "en", translate: "no" });
  const rows = Object.fromEntries(
    Object.keys({ ...AT_ONCE, ...ON_A_TAP }).map((name) => [name, el("li", { "data-trial": name })]),
  );

  /**
   * @param {string} name
   * @param {keyof typeof SIGNS} state
   * @param {string} [detail]
   */
  function show(name, state, detail) {
    rows[name].dataset.state = state;
    const words = el("span", {}, el("b", {}, t(`check_${name}`)), ` ${t(`check_${state}`)}`);
    fill(rows[name], icon(SIGNS[state]), words, detail && el("small", { lang: "en" }, detail));
    findings.set(name, [state, detail].filter(Boolean).join(", "));
    report.textContent = [...surroundings(), ...findings].map((line) => line.join(": ")).join("\n");
  }

  /**
   * @param {string} name
   * @param {() => Promise<string>} trial
   */
  async function run(name, trial) {
    show(name, "running");
    const began = performance.now();
    try {
      const detail = await within(trial(), TRIAL_S);
      show(name, "works", `${detail}, ${Math.round(performance.now() - began)} ms`);
    } catch (error) {
      show(name, "fails", gist(String(error)));
    }
    if (name in ON_A_TAP) offer(name);
  }

  /** @param {string} name */
  function offer(name) {
    rows[name].append(button("ts-button ts-wide", () => run(name, ON_A_TAP[name]), t(`try_${name}`)));
  }

  Object.keys(ON_A_TAP).forEach(offer);
  for (const name in AT_ONCE) show(name, "running");
  fill(
    root,
    el(
      "div",
      { class: "ts-check" },
      el("ul", { "aria-live": "polite" }, Object.values(rows)),
      copyButton("ts-button ts-primary ts-wide", t("copy_report"), () => report.textContent),
      el("p", { class: "ts-note" }, t("report_help")),
      report,
    ),
  );
  (async () => {
    for (const [name, trial] of Object.entries(AT_ONCE)) await run(name, trial);
  })();
  return () => {};
}

function surroundings() {
  const marks = performance.getEntriesByType("mark").filter(({ name }) => /ready|screen/.test(name));
  const parts = Object.entries(facts.release?.parts ?? {}).map((part) => part.join(" "));
  return Object.entries({
    versions: [...parts, `release ${facts.release?.version}`].join(", "),
    browser: navigator.userAgent,
    "home screen": matchMedia("(display-mode: standalone)").matches,
    cores: navigator.hardwareConcurrency,
    start: marks.map(({ name, startTime }) => `${name} ${Math.round(startTime)} ms`).join(", "),
    path: knownPath() ?? "none",
    failure: facts.failure ?? "none",
  });
}
