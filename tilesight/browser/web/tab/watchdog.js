// Notices that the app has stopped answering. It looks only after a tap or a return, so an idle page rests.
import { inTime } from "../install/patience.js";

const AT_WORK_MS = 1000; // by then Python has begun what it was asked, and a hang in it shows
const PORTS_S = 3;
const PYTHON_S = 30; // far more than its longest step without a call to another worker

/**
 * Returns the function that starts a look, and keeps looking until its argument settles.
 * @param {{ping: () => Promise<unknown>, pulse: () => number}} python `pulse` changes while it works
 * @param {(what: string) => void} onsilent
 */
export function watchdog(python, onsilent) {
  // When iOS ends WebKit's network process, all ports die with it, this one like those of the workers.
  const { port1, port2 } = new MessageChannel();
  const echo = () =>
    new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
  let [open, asked, looking] = [0, false, false];

  async function look() {
    looking = true;
    while (asked || open) {
      asked = false;
      await new Promise((resolve) => setTimeout(resolve, AT_WORK_MS));
      if (!(await inTime(echo(), PORTS_S))) return onsilent("The tab's ports are silent.");
      if (!(await inTime(python.ping(), PYTHON_S, python.pulse))) return onsilent("Python is silent.");
    }
    looking = false;
  }

  return (/** @type {Promise<unknown>} */ work = Promise.resolve()) => {
    [open, asked] = [open + 1, true];
    const close = () => open--;
    work.then(close, close);
    if (!looking) look();
  };
}
