const FAULT = '.stApp[data-test-script-state="notRunning"]:not(:has(.st-key-shell)) [data-testid="stAlertContentError"]';

// What the page tells its parts, which is all that the host knows of the game.
export function onPart(key, listener) {
  document.addEventListener("tilesight:part", ({ target, detail }) => target.closest(`.st-key-${key}`) && listener(detail));
}

// Resolves to whether the page works. One that fails has no shell, but a message that must be seen.
export function firstDrawing() {
  return new Promise((resolve) => {
    const faults = new MutationObserver(() => document.querySelector(FAULT) && done(false));
    const done = (works) => {
      faults.disconnect();
      resolve(works);
    };
    faults.observe(document.getElementById("root"), { childList: true, subtree: true, attributeFilter: ["data-test-script-state"] });
    onPart("shell", () => done(true));
  });
}
