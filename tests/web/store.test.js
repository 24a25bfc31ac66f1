import assert from "node:assert/strict";
import { test } from "node:test";
import { publicPart } from "../../web/src/scene/link.js";
import { parseScene } from "../../web/src/scene/schema.js";
import { SceneStore } from "../../web/src/scene/store.js";

const CODE = "print(X[X[:, 0] == 'Ada'])";
const data = { table: "f00d", target: "ill", features: ["age"], columns: ["age", "ill"] };

const ways = {
  undoing: (store) => store.undo(),
  "choosing other data": (store) => store.set(parseScene({ task: "regression" })),
  "undoing, then choosing other data": (store) => {
    store.undo();
    store.set(parseScene({ task: "regression" }));
  },
};
for (const [way, leave] of Object.entries(ways))
  test(`code typed beside a file stays in the editor, and out of links, after ${way}`, () => {
    const store = new SceneStore(parseScene({}));
    store.set(parseScene({ data }));
    store.type(CODE);
    leave(store);
    assert.equal(store.scene.data.table, undefined);
    assert.equal(store.scene.code, CODE);
    assert.equal(publicPart(store.scene).code, undefined);
  });

test("code typed beside an example goes into its link", () => {
  const store = new SceneStore(parseScene({}));
  store.type(CODE);
  assert.equal(publicPart(store.scene).code, CODE);
});
