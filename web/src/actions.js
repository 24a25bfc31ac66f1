/** What the controls do to the scene, where that takes more than setting a field. */

import { catalogue, findExample } from "./catalogue.js";
import { sameFit } from "./engine/results.js";
import { nextClass } from "./scene/classes.js";
import { isEdited, withData } from "./scene/edits.js";
import { leave, leftScene } from "./scene/left.js";
import { portablePanel } from "./scene/link.js";
import { DRAWN, exampleClasses } from "./scene/schema.js";
import { firstTruth } from "./scene/truth-edits.js";
import { currentClasses, currentView, desk, store } from "./state.js";
import { chooseTableTask } from "./table-actions.js";

export { chooseKind, chooseReading, chooseTarget, openFile } from "./table-actions.js";

/** @import { Scene, SceneData, Task } from "./scene/schema.js" */

/** @type {WeakMap<object, Record<string, Scene["model"]>>} Each model's settings when the user left it. */
const leftModels = new WeakMap();

/** The scene with other data, framed afresh. @param {SceneData} data @returns {Scene} */
function showing(data) {
  const { task, model, testShare, controls } = store.scene;
  const panel = portablePanel(store.scene);
  if (desk.tool === "select" && panel?.tab !== "explain") desk.update({ tool: "pen" });
  return { version: 1, task, data, model, testShare, panel, controls };
}

/** @param {SceneData} data */
const isHandmade = (data) => Boolean(data.X?.length) || isEdited(data) || data.generator === DRAWN;

/** @param {Task} task */
export async function chooseTask(task) {
  const { scene } = store;
  if (task === scene.task) return;
  const { table, reading, edits, removed, test } = scene.data;
  const isNew = table !== leftScene(scene.task, scene.controls).data.table;
  leave(scene);
  // The store carries the editor's code along, and knows whether it is private.
  const { code, privateCode, ...waiting } = leftScene(task, scene.controls);
  const left = { ...waiting, panel: portablePanel(scene), controls: scene.controls };
  if (table === undefined) return store.set(left);
  const shared = table === left.data.table;
  // Each task keeps its own target and model, but they share the rows.
  if (shared && JSON.stringify(reading) === JSON.stringify(left.data.reading))
    return store.set(withData(left, { edits, removed, test }));
  // A table that was just opened goes along, unless the user's own work is waiting there.
  if (!shared && (!isNew || isHandmade(left.data))) return store.set(left);
  await chooseTableTask(task);
  // If the table cannot serve, a message says why. A later attempt may also have taken over.
  if (sameFit(store.scene, scene) && desk.opening === null) store.set(left);
}

/** @param {string} name */
export function chooseModel(name) {
  const { scene } = store;
  const owner = scene.controls ?? store; // a lesson's step keeps its own
  const left = { ...leftModels.get(owner), [scene.model.name]: scene.model };
  leftModels.set(owner, left);
  store.set({ ...scene, model: left[name] ?? { name, params: {} } });
}

/** @param {string} generator */
export function chooseExample(generator) {
  const { n = catalogue.rows, seed = 0 } = store.scene.data;
  store.set(showing({ generator, n, noise: findExample(generator)?.noise, seed }));
}

export function drawTruth() {
  const { task, data } = store.scene;
  const { n = catalogue.rows, seed = 0 } = data;
  if (data.generator !== DRAWN)
    store.set(showing({ generator: DRAWN, n, seed, ...firstTruth(task) }));
  desk.update({ tool: "shape" });
}

/** An empty stage with the same axes. */
export function clear() {
  const view = store.scene.data.table === undefined ? { view: currentView() } : {};
  store.set({ ...showing({ X: [], y: [], test: [] }), ...view });
  desk.takeInk(0);
}

export function addClass() {
  const classes = currentClasses();
  store.set(withData(store.scene, { classes: [...ownClasses(), nextClass(classes)] }));
  desk.takeInk(classes.length);
}

/** The classes that the scene must list, since no example or table does. */
export function ownClasses() {
  const { data } = store.scene;
  if (data.table !== undefined) return data.classes ?? [];
  return currentClasses().slice(exampleClasses(data)?.length ?? 0);
}

/** Open a tab under the stage, or with null close it. Like the view, it is no step to undo. @param {string | null} tab @param {Omit<NonNullable<Scene["panel"]>, "tab">} [rest] */
export function openPanel(tab, rest) {
  if (tab === "explain") desk.update({ tool: "select" });
  store.replace({ ...store.scene, panel: tab === null ? undefined : { tab, ...rest } });
}

/** Single out a table's row or a place on the stage, or with undefined nothing. @param {Scene["focus"]} focus */
export function focusOn(focus) {
  store.replace({ ...store.scene, focus });
}
