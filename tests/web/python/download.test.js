import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as turn } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { download } from "../../../web/src/python/download.js";

const PACKED = gzipSync("a slow but steady line");

/** Start a download whose bytes and clock are both fed by the test. */
async function handFed(context) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const line = {};
  context.mock.method(globalThis, "fetch", async (_, { signal }) => {
    const body = new ReadableStream({ start: (stream) => Object.assign(line, { stream }) });
    signal.onabort = () => line.stream.error(signal.reason);
    return new Response(body);
  });
  line.result = download([{ url: "file.bin", size: PACKED.length }]);
  await turn();
  return line;
}

test("a download is given up after 15 seconds without a byte", async (context) => {
  const { stream, result } = await handFed(context);
  stream.enqueue(PACKED.subarray(0, 12));
  await turn();
  context.mock.timers.tick(15_000);
  await assert.rejects(result, /stalled: nothing arrived for 15 seconds/);
});

test("a slow download goes on for as long as bytes arrive", async (context) => {
  const { stream, result } = await handFed(context);
  for (let start = 0; start < PACKED.length; start += 12) {
    context.mock.timers.tick(14_000);
    stream.enqueue(PACKED.subarray(start, start + 12));
    await turn();
  }
  stream.close();
  assert.equal(new TextDecoder().decode((await result)[0]), "a slow but steady line");
});
