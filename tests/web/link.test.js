import assert from "node:assert/strict";
import { test } from "node:test";
import { fromFragment, toFragment } from "../../web/src/scene/link.js";
import { pack } from "../../web/src/scene/packing.js";
import { byName } from "../../web/src/scene/places.js";
import { parseScene } from "../../web/src/scene/schema.js";

const COLUMNS = ["secret Ann", "Column 1", "secret 52,000", "secret flu"];
const DATA = {
  table: "0123456789abcdef",
  columns: COLUMNS,
  target: "secret flu",
  features: ["Column 1", "secret 52,000"],
  kinds: [["secret Ann", "text"]],
};
const SCENE = parseScene({ data: DATA, axes: ["secret 52,000"] });
const stored = (value) => JSON.parse(JSON.stringify(value));
const linked = async (scene) => fromFragment(await toFragment(scene));

test("a link holds no name of a file's column, however much the scene knows of them", async () => {
  for (const columns of [COLUMNS, COLUMNS.slice(2), undefined, 4]) {
    const data = { ...DATA, columns, edits: [[0, "secret Ann", "secret"]], classes: ["secret"] };
    assert.doesNotMatch(JSON.stringify(await linked({ ...SCENE, data })), /secret/);
  }
});

test("a link finds its columns again by place, even when it is passed on", async () => {
  const link = await linked(await linked(SCENE));
  assert.deepEqual(stored(byName(link, COLUMNS)), stored(SCENE));
  assert.equal(byName(link, [...COLUMNS, "more"]), null);
});

test("a link that names its columns finds them in any order", async () => {
  const { columns, ...data } = DATA;
  const found = byName({ ...SCENE, data }, COLUMNS.toReversed());
  assert.deepEqual(found.data, { ...data, columns: COLUMNS.toReversed() });
  assert.equal(byName({ ...SCENE, data }, COLUMNS.slice(1)), null);
});

test("a link that names its columns can be passed on before its file is opened", async () => {
  const data = { table: "f00d", target: "ill", features: ["age"] };
  const scene = await fromFragment(`#scene=${await pack(JSON.stringify({ data }))}`);
  assert.deepEqual((await fromFragment(await toFragment(scene))).data, data);
});
