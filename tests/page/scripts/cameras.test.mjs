import assert from "node:assert/strict";
import { test } from "node:test";
import { emptyStorage, load } from "./globals.mjs";

const FRONT = "camera2 1, facing front";
const WIDE = "camera2 2, facing back";
const MAIN = "camera2 0, facing back";
const failure = (name) => Object.assign(new Error(name), { name });

/** For "the rear camera" this phone gives its second. It opens one camera at a time. */
async function phone(labels, { localStorage = emptyStorage(), salt = "", errors = [], fixedFocus } = {}) {
  const cameras = labels.map((label) => ({ kind: "videoinput", label, deviceId: salt + label }));
  const [asked, streams] = [[], []];
  async function getUserMedia({ video }) {
    asked.push(video);
    if (errors.length) throw failure(errors.shift());
    assert.ok(!streams.some(({ active }) => active), "two cameras are open");
    const camera = video.deviceId
      ? cameras.find(({ deviceId }) => deviceId === video.deviceId.exact)
      : cameras[1];
    if (!camera) throw failure("OverconstrainedError");
    const track = {
      enabled: true,
      getSettings: () => camera,
      getCapabilities: () => ({ focusMode: [camera.label === fixedFocus ? "manual" : "continuous"] }),
      stop: () => Object.assign(stream, { active: false }),
    };
    const stream = {
      active: true,
      label: camera.label,
      track,
      getTracks: () => [track],
      getVideoTracks: () => [track],
    };
    streams.push(stream);
    return stream;
  }
  const navigator = { mediaDevices: { getUserMedia, enumerateDevices: async () => cameras } };
  return { ...(await load("camera/cameras", { navigator, localStorage })), asked, localStorage };
}

test("an Android that gives its wide lens gets its main one, and next time at once", async () => {
  const first = await phone([FRONT, WIDE, MAIN]);
  assert.equal((await first.openCamera()).label, MAIN);
  const reloaded = await phone([FRONT, WIDE, MAIN], first);
  assert.equal((await reloaded.openCamera()).label, MAIN);
  assert.equal(reloaded.asked.length, 1);
});

test("a lens that cannot focus is left for another, and one that can is kept", async () => {
  const labels = ["Front Camera", "Back Camera", "Back Ultra Wide Camera"];
  assert.equal((await (await phone(labels, { fixedFocus: labels[1] })).openCamera()).label, labels[2]);
  assert.equal((await (await phone(labels)).openCamera()).label, labels[1]);
});

test("the switch comes to the front camera last", async () => {
  const { openCamera, nextCamera, closeCamera } = await phone([FRONT, WIDE, MAIN]);
  const seen = [];
  for (let next; seen.length < 4; ) {
    const stream = await openCamera(next);
    seen.push(stream.label);
    next = await nextCamera(stream);
    closeCamera(stream);
  }
  assert.deepEqual(seen, [MAIN, WIDE, FRONT, MAIN]);
});

test("the player's choice outlasts a restart and new ids, and gives way when it is unplugged", async () => {
  const labels = [FRONT, MAIN, WIDE];
  const { openCamera, localStorage } = await phone(labels);
  await openCamera({ deviceId: WIDE, label: WIDE });
  assert.equal((await (await phone(labels, { localStorage })).openCamera()).label, WIDE);
  assert.equal((await (await phone(labels, { localStorage, salt: "new" })).openCamera()).label, WIDE);
  assert.equal((await (await phone([FRONT, MAIN], { localStorage })).openCamera()).label, MAIN);
});

test("the browser is asked within the tap, for the shape of its sensor", async () => {
  const { openCamera, asked } = await phone([FRONT, MAIN]);
  const opening = openCamera();
  assert.equal(asked[0].width.ideal / asked[0].height.ideal, 4 / 3);
  await opening;
});

test("a busy camera is tried once more, and a forbidden one is not", async () => {
  assert.equal(
    (await (await phone([FRONT, MAIN], { errors: ["NotReadableError"] })).openCamera()).label,
    MAIN,
  );
  const { openCamera, causeOf, asked } = await phone([FRONT, MAIN], { errors: ["NotAllowedError"] });
  assert.equal(await openCamera().catch(causeOf), "forbidden");
  assert.equal(asked.length, 1);
  assert.deepEqual(["AbortError", "NotFoundError"].map(failure).map(causeOf), ["busy", "absent"]);
});

test("a kept camera is blind between turns, and closes when nobody uses it", async (context) => {
  const timers = context.mock.method(globalThis, "setTimeout", () => {});
  const cameras = await phone([FRONT, MAIN]);
  cameras.chooseWay("kept");
  const stream = await cameras.openCamera();
  cameras.putCameraAway(stream);
  assert.deepEqual([stream.active, stream.track.enabled], [true, false]);
  assert.equal(await cameras.openCamera(), stream);
  assert.deepEqual([cameras.asked.length, stream.track.enabled], [1, true]);
  cameras.putCameraAway(stream);
  const [expire, delay] = timers.mock.calls.at(-1).arguments;
  expire();
  assert.deepEqual([delay, stream.active], [cameras.KEPT_MS, false]);
});

test("a kept camera that another app has taken is opened anew", async () => {
  const { chooseWay, openCamera, putCameraAway } = await phone([FRONT, MAIN]);
  chooseWay("kept");
  const stream = await openCamera();
  putCameraAway(stream);
  stream.track.muted = true;
  assert.notEqual(await openCamera(), stream);
});

test("a phone is taken to ask at every turn once a later opening has waited for an answer", async (context) => {
  let [now, wait] = [0, 0];
  context.mock.method(Date, "now", () => now);
  const { openCamera, closeCamera, asksAtEveryTurn } = await phone([FRONT, MAIN]);
  const { getUserMedia } = navigator.mediaDevices;
  navigator.mediaDevices.getUserMedia = (wish) => {
    now += wait;
    return getUserMedia(wish);
  };
  async function asksAfter(milliseconds, camera) {
    wait = milliseconds;
    closeCamera(await openCamera(camera));
    return asksAtEveryTurn();
  }
  assert.ok(!(await asksAfter(5000)), "every browser asks at first");
  assert.ok(!(await asksAfter(5000, { deviceId: FRONT })), "and some for each camera");
  assert.ok(!(await asksAfter(700)));
  assert.ok(await asksAfter(2000));
});
