// A photo leaves the outbox only on our own verdict.
import assert from "node:assert/strict";
import { test } from "node:test";

const shown = [];
const replaceChildren = (...children) => shown.push(...children);
const element = () => ({ setAttribute() {}, addEventListener() {}, replaceChildren, isConnected: true });
globalThis.document = { createElement: element };
const { setTimeout } = globalThis;
globalThis.setTimeout = (act) => setTimeout(act);
const { isOutboxEmpty, openOutbox, post } = await import("../../tilesight/page/camera/outbox.js");

// Gives the answers that were left unused.
async function sendPhoto(...answers) {
  globalThis.XMLHttpRequest = class {
    upload = {};
    open() {}
    send() {
      Object.assign(this, answers.shift()).onloadend();
    }
  };
  const texts = { kept: "No connection.", needs_key: "Scan again." };
  const arrived = new Promise((onarrival) => openOutbox({ texts, limit: 9, onarrival }));
  await Promise.all([post("api/games/1/photos", new Blob(["photo"])), arrived]);
  assert.ok(isOutboxEmpty());
  return answers.length;
}

const refusal = (status) => ({ status, response: { message: "Why." } });

test("it waits through a web host's refusals, a lost connection and a full disk", async () => {
  const others = [405, 404, 0, 503].map((status) => ({ status }));
  assert.equal(await sendPhoto(...others, refusal(403), refusal(507), { status: 200 }), 0);
});

test("a photo that waits for a new key does not blame the connection", async () => {
  shown.length = 0;
  await sendPhoto({ status: 403 }, { status: 200 });
  assert.deepEqual([shown.includes("Scan again."), shown.includes("No connection.")], [true, false]);
});

test("a photo that we refuse, or fail on, does not hold up the next", async () => {
  assert.equal(await sendPhoto(refusal(422), { status: 200 }), 1);
  assert.equal(await sendPhoto({ status: 500 }, { status: 200 }), 1);
});
