import assert from "node:assert/strict";
import { test } from "node:test";

import { multipart } from "../../tilesight/browser/web/tab/multipart.js";

test("a form comes back whole from its bytes", async () => {
  const [form, bytes] = [new FormData(), Uint8Array.of(0, 13, 10, 45, 45, 255)];
  form.append("note", "Přemysl");
  form.append("file", new File([bytes], 'Omas "Wörter".txt'));
  const body = await multipart(form);
  const read = await new Response(body).formData();
  assert.equal(read.get("note"), "Přemysl");
  assert.equal(read.get("file").name, 'Omas "Wörter".txt');
  assert.deepEqual(new Uint8Array(await read.get("file").arrayBuffer()), bytes);
});
