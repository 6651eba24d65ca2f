// Which blocks of a stored file are read from the browser's storage, and how often.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BLOCK_BYTES, StoredFile } from "../../tilesight/browser/web/workers/stored-file.js";

// Each block is filled with its number.
function storedFile(blocks) {
  const fetched = [];
  const ask = (_job, { first, last }) => {
    const value = Array.from({ length: Math.min(last, blocks - 1) - first + 1 }, (_, at) => first + at);
    fetched.push(...value);
    return { value, outputs: value.map((number) => new Uint8Array(BLOCK_BYTES).fill(number)) };
  };
  const file = new StoredFile(ask, 1, blocks * BLOCK_BYTES);
  const read = (number) => {
    const byte = new Uint8Array(1);
    file.read(byte, number * BLOCK_BYTES);
    assert.equal(byte[0], number % 256);
  };
  return { file, fetched, read };
}

test("work that jumps about in a large file fetches each block once, and leaves few in memory", () => {
  const { file, fetched, read } = storedFile(401);
  for (let step = 0; step < 4000; step++) read((step * 97) % 401);
  assert.equal(fetched.length, 401);
  file.forget();
  assert.equal(file.cached.size, 64);
});

test("photo after photo does not push out a block that each turn reads", () => {
  const { file, fetched, read } = storedFile(1);
  for (let turn = 0; turn < 10; turn++) {
    read(0);
    file.write(new Uint8Array(25 * BLOCK_BYTES).fill(1), file.size);
    file.markStored();
    file.forget();
  }
  assert.deepEqual(fetched, [0]);
});
