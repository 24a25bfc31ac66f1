/** The first scene on a table. */

import { catalogue } from "../catalogue.js";
import { portablePanel } from "../scene/link.js";
import { isBuiltin, parseScene } from "../scene/schema.js";
import { engine, store } from "../state.js";
import { namesIn } from "./columns.js";

/**
 * @import { Scene, SceneData, Task } from "../scene/schema.js"
 * @typedef {{ task: Task, target: string, features: string[], axes: Scene["axes"] }} Suggestion
 */

/** @type {Scene["model"] | undefined} The model that the page chose, which it may change again. */
let suggested;

/**
 * The scene on a table, with Python's choice of whatever is not given.
 * @param {SceneData} data
 * @param {{ task?: Task | null, target?: string }} [given]
 * @param {(scene: Scene) => Scene} [adjust] Changes the columns before a model is chosen for them.
 */
export async function suggestScene(data, given, adjust = (scene) => scene) {
  const before = store.scene;
  /** @type {Suggestion} */
  const { task, axes, ...chosen } = await engine.askFirst("opening.suggest", { data, ...given });
  const listed = isBuiltin(data.table ?? "") ? {} : { columns: await namesIn(data) };
  const first = parseScene({ task });
  const model = task === before.task ? before.model : first.model;
  const fresh = {
    ...first,
    data: { ...data, ...chosen, ...listed },
    axes,
    model,
    testShare: before.data.generator === undefined ? before.testShare : first.testShare,
    panel: portablePanel(before),
    ...(data.table === before.data.table && { scale: before.scale }),
  };
  const scene = adjust(fresh);
  const untouched = model.name === catalogue.first[task].model && !Object.keys(model.params).length;
  const name = await engine.askFirst("opening.suggest_model", {
    scene,
    keep: !untouched && model !== suggested,
  });
  if (name === model.name) return scene;
  suggested = { name, params: {} };
  return { ...scene, model: suggested };
}
