// The beep at the end of a move's time, and what it takes to be heard on a phone.
import { keepAwake } from "../kit/awake.js";

const BEEPS_S = [0, 0.3, 0.6];
const BEEP_S = 0.18;
const LENGTH_S = 1;

/** @type {AudioContext | undefined} */
let audio;
let expected = false;
let beeping = false;

/**
 * A locked screen stops all timers, so it stays on while a countdown runs.
 * @param {boolean} runs
 */
export function expectSignal(runs) {
  expected = runs;
  keepAwake("countdown", runs);
}

/**
 * To be called at each tap: only a tap allows sound, and iOS takes that back at every lock.
 * The tap that starts a countdown comes before it is expected.
 */
export async function allowSound() {
  if (!globalThis.AudioContext || (!expected && audio?.state === "suspended")) return;
  audio ??= new AudioContext();
  await audio.resume();
  if (!beeping) await audio.suspend();
}

export async function signal() {
  navigator.vibrate?.([200, 100, 200]);
  if (!audio) return;
  const context = audio;
  beeping = true;
  setSession("playback");
  await context.resume();
  const tone = new OscillatorNode(context, { frequency: 880 });
  const volume = new GainNode(context, { gain: 0 });
  for (const start of BEEPS_S) {
    volume.gain.setTargetAtTime(0.3, context.currentTime + start, 0.01);
    volume.gain.setTargetAtTime(0, context.currentTime + start + BEEP_S, 0.01);
  }
  tone.connect(volume).connect(context.destination);
  tone.onended = () => {
    beeping = false;
    context.suspend();
    setSession("auto");
  };
  tone.start();
  tone.stop(context.currentTime + LENGTH_S);
}

/**
 * An iPhone's silent switch mutes all but `playback`. That one stops other apps' music, so it lasts for the beep only.
 * @param {"playback" | "auto"} type
 */
function setSession(type) {
  const { audioSession } = /** @type {{ audioSession?: { type: string } }} */ (navigator);
  if (audioSession) audioSession.type = type;
}
