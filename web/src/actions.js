/** What the controls do to the scene, where that takes more than setting a field. */

import { catalogue, findExample } from "./catalogue.js";
import { forget, remember } from "./files/opened.js";
import { nextClass } from "./scene/classes.js";
import { withData } from "./scene/edits.js";
import { MOST_CLASSES, parseScene } from "./scene/schema.js";
import { complain, currentClasses, currentView, desk, engine, store } from "./state.js";

/**
 * @import { Scene, SceneData, Task } from "./scene/schema.js"
 * @typedef {{ task: Task, target: string, features: string[] }} Suggestion
 */

/** @type {Partial<Record<Task, Scene>>} Each task's scene when the user left it. */
const leftScenes = {};
/** @type {Map<string, Scene["model"]>} Each model's settings when the user left it. */
const leftModels = new Map();

/** The scene with other data, framed afresh. @param {Task} task @param {SceneData} data @returns {Scene} */
function showing(task, data) {
  const { scene } = store;
  leftScenes[scene.task] = scene;
  const { model } = leftScenes[task] ?? parseScene({ task });
  return { version: 1, task, data, model, testShare: scene.testShare };
}

/** @param {Task} task */
export async function chooseTask(task) {
  const { scene } = store;
  if (task === scene.task) return;
  leftScenes[scene.task] = scene;
  const left = leftScenes[task] ?? parseScene({ task });
  const { table } = scene.data;
  if (table === undefined || table === left.data.table) return store.set(left);
  try {
    const { target, features } = await engine.askTable("suggest", { table, task });
    store.set(showing(task, { table, target, features }));
  } catch (problem) {
    store.set(left);
    complain(problem);
  }
}

/** @param {string} name */
export function chooseModel(name) {
  const { scene } = store;
  leftModels.set(scene.model.name, scene.model);
  store.set({ ...scene, model: leftModels.get(name) ?? { name, params: {} } });
}

/** @param {string} generator */
export function chooseExample(generator) {
  const { task, data } = store.scene;
  const { n = catalogue.rows, seed = 0 } = data;
  store.set(showing(task, { generator, n, noise: findExample(generator)?.noise, seed }));
}

/** An empty stage with the same axes. */
export function clear() {
  const { scene } = store;
  const data = { X: [], y: [], test: [] };
  const view = scene.data.table === undefined ? { view: currentView() } : {};
  store.set({ ...showing(scene.task, data), ...view });
  desk.takeInk(0);
}

export function addClass() {
  const classes = currentClasses();
  store.set(withData(store.scene, { classes: [...ownClasses(), nextClass(classes)] }));
  desk.takeInk(classes.length);
}

/** The classes that the scene must list, since no example or table does. */
export function ownClasses() {
  const { scene } = store;
  const known = findExample(scene.data.generator)?.classes ?? engine.sourceFor(scene)?.rows.classes;
  return currentClasses().slice(known?.length ?? 0);
}

/** Points drawn for other columns mean nothing in the new ones, so they go. @param {string[]} features */
export function chooseFeatures(features) {
  const { task, data } = store.scene;
  store.set({
    ...showing(task, { table: data.table, target: data.target, features }),
    ...keptScale(),
  });
}

/** @param {string} target */
export async function chooseTarget(target) {
  const { task, data } = store.scene;
  const { table = "", features = [] } = data;
  try {
    /** @type {Suggestion} */
    const chosen = await engine.askTable("suggest", {
      table,
      target,
      task: suits(task, target) ? task : null,
    });
    const keep = chosen.task === task && !features.includes(target);
    store.set({
      ...showing(chosen.task, { table, target, features: keep ? features : chosen.features }),
      ...keptScale(),
    });
  } catch (problem) {
    complain(problem);
  }
}

/** @param {Task} task @param {string} name */
function suits(task, name) {
  const column = engine.columnsOf(store.scene.data.table)?.find((column) => column.name === name);
  return task === "regression"
    ? column?.kind === "number"
    : (column?.distinct ?? 0) <= MOST_CLASSES;
}

const keptScale = () => (store.scene.scale === undefined ? {} : { scale: store.scene.scale });

/** Read a file and show it. If it cannot be used, the scene stays as it is. @param {File} chosen */
export async function openFile(chosen) {
  desk.update({ opening: chosen.name, message: null });
  let file;
  try {
    const [{ readTableFile }, { keepTable }] = await Promise.all([
      import("./files/read.js"),
      import("./files/tab-store.js"),
    ]);
    file = await readTableFile(chosen);
    remember(file);
    const scene = await sceneFor(file.id);
    await keepTable(file).catch(complain);
    store.set(scene);
    desk.update({ ink: 0 });
  } catch (problem) {
    if (file) forget(file.id);
    complain(problem);
  }
  desk.update({ opening: null });
}

/** A link's scene that was waiting for its file takes it up; otherwise Python suggests. @param {string} table */
async function sceneFor(table) {
  const { scene } = store;
  const { target, features = [] } = scene.data;
  if (scene.data.table !== undefined && !engine.columnsOf(scene.data.table)) {
    /** @type {{ name: string }[]} */
    const columns = await engine.askTable("columns", { table });
    const present = [target, ...features].every((name) =>
      columns.some((column) => column.name === name),
    );
    if (present) return withData(scene, { table });
  }
  /** @type {Suggestion} */
  const { task, ...chosen } = await engine.askTable("suggest", { table });
  return showing(task, { table, ...chosen });
}
