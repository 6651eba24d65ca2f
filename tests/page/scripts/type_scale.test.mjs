import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./globals.mjs";

async function scaleAt(fontSize, apple = true) {
  const document = {
    createElement: () => ({ style: {}, remove() {} }),
    body: { appendChild: (child) => child },
  };
  const globals = { document, CSS: { supports: () => apple }, getComputedStyle: () => ({ fontSize }) };
  return (await load("kit/type_scale", globals)).typeScale();
}

test("the page follows an iPhone's type up to double, and never shrinks", async () => {
  const scales = [];
  for (const size of ["13px", "17px", "25.5px", "53px"]) scales.push(await scaleAt(size));
  assert.deepEqual(scales, [1, 1, 1.5, 2]);
});

test("another browser's setting is not applied twice", async () =>
  assert.equal(await scaleAt("32px", false), 1));
