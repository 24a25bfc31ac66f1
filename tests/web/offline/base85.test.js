import assert from "node:assert/strict";
import { test } from "node:test";
import { decode, encode } from "../../../web/src/offline/one-file/base85.js";

test("bytes of every value and length come back, from text that cannot end a script", () => {
  const fills = [() => 0, () => 255, (_, place) => (place * 167) % 256];
  for (const length of [0, 1, 2, 3, 4, 5, 6, 7, 4099]) {
    for (const fill of fills) {
      const bytes = Uint8Array.from({ length }, fill);
      const text = encode(bytes);
      assert.match(text, /^[(-;=-}]*$/);
      assert.equal(text.length, Math.ceil(1.25 * length));
      assert.deepEqual(decode(text), bytes);
    }
  }
});
