import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { Pulse } from "../../../web/src/python/pulse.js";

test("silence ends a call only once an echo has been heard during work", async (t) => {
  t.mock.timers.enable({ apis: ["setInterval"] });
  const pulse = new Pulse();
  t.after(() => pulse.close());
  let outcome = "pending";
  pulse.port.postMessage(null);
  await pause(100);
  pulse.during(new Promise(() => {})).catch((error) => {
    outcome = error.name;
  });
  const afterBeats = async (count) => {
    for (let beat = 0; beat < count; beat++) t.mock.timers.tick(500);
    await pause(100);
    return outcome;
  };
  assert.equal(await afterBeats(30), "pending");

  pulse.port.onmessage = ({ data }) => pulse.port.postMessage(data);
  pulse.busy();
  await pause(100);
  pulse.port.onmessage = () => {};
  assert.equal(await afterBeats(8), "pending");
  assert.equal(await afterBeats(2), "PythonStopped");
});
