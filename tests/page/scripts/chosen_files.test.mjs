import assert from "node:assert/strict";
import { File } from "node:buffer";
import { test } from "node:test";
import { load } from "./globals.mjs";

const { inOrderTaken, lasting } = await load("camera/chosen_files", { navigator: {}, File });

test("a file that can be read only once is read at once, and its copy at any time", async () => {
  const file = new File(["a photo"], "board.jpg", { type: "image/jpeg" });
  const stream = file.stream();
  let reads = 0;
  file.stream = () => (reads++ ? assert.fail("read twice") : stream);
  const copying = lasting(file);
  assert.equal(reads, 1);
  const copy = await copying;
  assert.notEqual(copy, file);
  assert.deepEqual([await copy.slice(2).text(), copy.name, copy.type], ["photo", file.name, file.type]);
});

test("photos are ordered by when they were taken, then by their files' times and names", async () => {
  const photo = (name, content, lastModified) => new File([content], name, { lastModified });
  const late = Date.parse("2026-06-01");
  const photos = [
    photo("IMG_10.jpg", "", late),
    photo("IMG_9.jpg", "0000:00:00 00:00:00", late),
    photo("a.jpg", "Exif\0 2026:05:01 19:00:07\0", 1),
    photo("edited.jpg", "Exif\0 2026:05:02 08:00:00\0 2026:05:01 19:00:02\0", 2),
    photo("z.jpg", "", late - 1),
  ];
  const names = (await inOrderTaken(photos)).map(({ name }) => name);
  assert.deepEqual(names, ["edited.jpg", "a.jpg", "z.jpg", "IMG_9.jpg", "IMG_10.jpg"]);
});
