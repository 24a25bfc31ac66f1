import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { readSceneFile } from "../../../web/src/opening/saved-scene.js";
import { fromFragment, toFragment } from "../../../web/src/scene/link.js";
import { parseScene } from "../../../web/src/scene/schema.js";
import { check, damagedBytes, damagedValue, fc, resultOrSentence } from "./damage.js";

const fixture = (name) =>
  readFileSync(new URL(`../../browser/fixtures/version-1/${name}`, import.meta.url), "utf8");
const SAVED = JSON.parse(fixture("expected.json"));
const LINKS = SAVED.flatMap(({ link }) => link?.slice("#scene=".length) ?? []);
const TEXTS = LINKS.map((link) => inflateSync(Buffer.from(link, "base64url")).toString());
const FILES = SAVED.flatMap(({ file }) => (file ? fixture(file) : []));
const SCENES = [
  ...TEXTS.map((text) => JSON.parse(text)),
  ...FILES.map((text) => JSON.parse(text).scene),
];

const linkTo = (text) => `#scene=${deflateSync(text).toString("base64url")}`;

/** What is accepted must outlast a reload, and a link to it must open. */
async function sound(decode) {
  const scene = await resultOrSentence(decode);
  if (!scene) return undefined;
  const stored = (value) => JSON.parse(JSON.stringify(value));
  assert.deepEqual(stored(parseScene(stored(scene))), stored(scene));
  assert.equal((await fromFragment(await toFragment(scene))).task, scene.task);
  return scene;
}

test("a value with wrong parts is a scene or a sentence", () =>
  check(damagedValue(...SCENES), 800, (given) => sound(() => parseScene(given))));

test("a damaged link is a scene or a sentence", () =>
  check(fc.oneof(damagedBytes(...LINKS), fc.constantFrom(...LINKS)), 200, (packed) =>
    sound(() => fromFragment(`#scene=${packed}`)),
  ));

test("a link to damaged JSON is a scene or a sentence", () =>
  check(damagedBytes(...TEXTS), 200, (text) => sound(() => fromFragment(linkTo(text)))));

const fromFile = (content) => async () =>
  (await readSceneFile(new File([content], "a.pyml"))).scene;

test("a damaged scene file is a scene or a sentence", async () => {
  await check(damagedBytes(...FILES), 200, (bytes) => sound(fromFile(bytes)));
  const values = damagedValue(...FILES.map((text) => JSON.parse(text)));
  await check(values, 200, (value) => sound(fromFile(JSON.stringify(value))));
});

test("a link that inflates without end is dropped after a few megabytes", async ({ mock }) => {
  const bomb = linkTo(Buffer.alloc(50e6, " "));
  const enqueue = mock.method(TransformStreamDefaultController.prototype, "enqueue");
  await assert.rejects(fromFragment(bomb), /too large/);
  const passed = enqueue.mock.calls.reduce((sum, call) => sum + call.arguments[0].length, 0);
  assert.ok(passed > 0 && passed <= 2_500_000);
});

test("a huge X is refused before its values are looked at", () => {
  const row = Object.defineProperty(Array(1000).fill(0), 0, { get: assert.fail });
  assert.throws(() => parseScene({ data: { X: Array(1e6).fill(row) } }), /over a million/);
});

test("a scene nested without end is refused", async () => {
  const deep = `{"data":{"X":${"[".repeat(3e5)}${"]".repeat(3e5)}}}`;
  await assert.rejects(fromFragment(linkTo(deep)), /data.X.0.0 is not valid: it is a list/);
});

for (const [given, reason] of [
  [{ data: { n: 1.5 } }, "data.n is not valid: it is 1.5 but must be a whole number."],
  [{ testShare: 2 }, "testShare is not valid: it is 2 but must be at most 0.9."],
  [{ scale: [] }, "scale is not valid: it is a list but must be true or false."],
  [{ view: { x: [0, 1] } }, "view.y is not valid: it is missing."],
  [{ axes: [] }, "axes is not valid: it is empty."],
]) {
  test(`the reason is in words: ${reason}`, () =>
    assert.throws(() => parseScene(given), { message: `The scene's ${reason}` }));
}
