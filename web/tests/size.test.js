import assert from "node:assert/strict";
import { test } from "node:test";

import { gzippedSize } from "./size.js";

test("the whole page is under 800 kB gzipped", () => {
  assert.ok(gzippedSize() < 800_000, `${gzippedSize()} bytes`);
});
