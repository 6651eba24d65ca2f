// What one start hands on to the next.
import assert from "node:assert/strict";
import { test } from "node:test";
import { noteReading, wasKilledTwice } from "../../tilesight/browser/web/tab/kills.js";

const items = new Map();
const onLeaving = [];
globalThis.localStorage = {
  getItem: (key) => items.get(key) ?? null,
  setItem: (key, value) => items.set(key, value),
  removeItem: (key) => items.delete(key),
};
globalThis.addEventListener = (_name, listener) => onLeaving.push(listener);
const NEVER = new Promise(() => {});

test("two kills in a row during a reading are told once; one, an answer or a reload is not", async () => {
  noteReading(NEVER);
  assert.ok(!wasKilledTwice());
  await noteReading(Promise.resolve());
  noteReading(NEVER);
  assert.ok(!wasKilledTwice());
  noteReading(NEVER);
  onLeaving.pop()();
  assert.ok(!wasKilledTwice());
  noteReading(NEVER);
  noteReading(NEVER);
  assert.deepEqual([wasKilledTwice(), wasKilledTwice()], [true, false]);
});
