import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { load } from "./globals.mjs";

/** It grants a lock and resumes interrupted sound only within a tap, and its silent switch is on. */
function iphone() {
  const phone = {
    inTap: false,
    locks: [],
    heard: 0,
    isAwake: () => phone.locks.some((lock) => !lock.released),
  };
  async function request() {
    if (!phone.inTap) throw new Error("NotAllowedError");
    const lock = { released: false, release: () => Object.assign(lock, { released: true }) };
    phone.locks.push(lock);
    return lock;
  }
  class AudioNode {
    gain = { setTargetAtTime() {} };
    connect = (next) => next;
    start() {
      if (phone.audio === "running" && navigator.audioSession.type === "playback") phone.heard++;
    }
    stop = () => queueMicrotask(this.onended);
  }
  class AudioContext {
    async resume() {
      if (phone.inTap || phone.audio === "suspended") phone.audio = "running";
    }
    async suspend() {
      phone.audio = "suspended";
    }
  }
  phone.tap = (act) => {
    phone.inTap = true;
    act();
    phone.inTap = false;
    return settle();
  };
  const navigator = { wakeLock: { request }, audioSession: { type: "auto" } };
  return [phone, { navigator, AudioContext, OscillatorNode: AudioNode, GainNode: AudioNode }];
}

test("the beep passes the silent switch, also after a lock, and gives the sound back", async () => {
  const [phone, globals] = iphone();
  const { expectSignal, allowSound, signal } = await load("turn/signal", globals);
  expectSignal(true);
  await phone.tap(allowSound);
  await signal();
  await settle();
  phone.audio = "interrupted";
  await phone.tap(allowSound);
  await signal();
  await settle();
  assert.deepEqual([phone.heard, phone.audio, navigator.audioSession.type], [2, "suspended", "auto"]);
  expectSignal(false);
});

test("the first countdown is heard though nobody taps during it", async () => {
  const [phone, globals] = iphone();
  const { expectSignal, allowSound, signal } = await load("turn/signal", globals);
  await phone.tap(allowSound);
  expectSignal(true);
  await signal();
  await settle();
  assert.equal(phone.heard, 1);
  expectSignal(false);
});

test("the lock of a home-screen app is not believed before iOS 18.4", async () => {
  const [phone, globals] = iphone();
  globals.navigator.standalone = true;
  const { keepAwake, maySleep, renewLock } = await load("kit/awake", { ...globals, Iterator: {} });
  await phone.tap(() => keepAwake("watching", true));
  assert.ok(!maySleep());
  delete globalThis.Iterator;
  await phone.tap(renewLock);
  assert.deepEqual([maySleep(), phone.locks.length], [true, 1]);
});

test("the screen stays on while a countdown runs", async () => {
  const [phone, globals] = iphone();
  const { expectSignal } = await load("turn/signal", globals);
  await phone.tap(() => expectSignal(true));
  assert.ok(phone.isAwake());
  expectSignal(false);
  assert.ok(!phone.isAwake());
});

test("a refused lock is told, the next tap gets it, and it ends with its last reason", async () => {
  const [phone, globals] = iphone();
  const { keepAwake, maySleep, renewLock } = await load("kit/awake", globals);
  keepAwake("watching", true);
  keepAwake("countdown", true);
  await settle();
  assert.ok(maySleep());
  await phone.tap(() => [renewLock(), renewLock()]);
  assert.deepEqual([maySleep(), phone.locks.length], [false, 1]);
  keepAwake("countdown", false);
  assert.ok(phone.isAwake());
  keepAwake("watching", false);
  assert.ok(!phone.isAwake());
});

test("a lock that arrives after its reason has gone is given back", async () => {
  const [phone, globals] = iphone();
  const { keepAwake } = await load("kit/awake", globals);
  await phone.tap(() => [keepAwake("watching", true), keepAwake("watching", false)]);
  assert.deepEqual([phone.locks.length, phone.isAwake()], [1, false]);
});
