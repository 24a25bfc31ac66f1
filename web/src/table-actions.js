/** Opening a table, and choosing how it is read and used. A choice that fails changes nothing. */

import { catalogue } from "./catalogue.js";
import { isSceneFile } from "./dock/export/scene-format.js";
import { cancelReading, forget, keepOpened, openTableFile } from "./files/opened.js";
import { isLessonFile, loadLessons } from "./lessons/entry.js";
import { withData } from "./scene/edits.js";
import { leave } from "./scene/left.js";
import { portablePanel } from "./scene/link.js";
import { MOST_CLASSES, parseScene } from "./scene/schema.js";
import { complain, desk, engine, store } from "./state.js";

/**
 * @import { Kind, Scene, SceneData, Task } from "./scene/schema.js"
 * @typedef {{ task: Task, target: string, features: string[], axes: Scene["axes"] }} Suggestion
 */

/** @type {Scene["model"] | undefined} The model that the page chose, which it may change again. */
let suggested;
/** Only the latest attempt counts. An earlier one ends without a word. */
let attempts = 0;

/**
 * The scene on a table, with Python's choice of whatever is not given.
 * @param {SceneData} data
 * @param {{ task?: Task | null, target?: string }} [given] With it, the present features are kept.
 */
async function suggestScene(data, given) {
  const before = store.scene;
  /** @type {Suggestion} */
  const { task, axes, ...columns } = await engine.askFirst("opening.suggest", { data, ...given });
  const first = parseScene({ task });
  const model = task === before.task ? before.model : first.model;
  const fresh = {
    ...first,
    data: { ...data, ...columns },
    axes,
    model,
    testShare: before.data.generator === undefined ? before.testShare : first.testShare,
    panel: portablePanel(before),
    ...(data.table === before.data.table && { scale: before.scale }),
  };
  const scene = given ? keepingFeatures(fresh) : fresh;
  const untouched = model.name === catalogue.first[task].model && !Object.keys(model.params).length;
  const name = await engine.askFirst("opening.suggest_model", {
    scene,
    keep: !untouched && model !== suggested,
  });
  if (name === model.name) return scene;
  suggested = { name, params: {} };
  return { ...scene, model: suggested };
}

/** @param {string} what For the progress bar. @param {() => Promise<Scene>} make */
async function attempt(what, make) {
  const mine = ++attempts;
  desk.update({ opening: what, message: null });
  try {
    const scene = await make();
    if (mine !== attempts) return;
    if (scene.task !== store.scene.task) leave(store.scene);
    const { controls } = store.scene;
    store.set(controls ? { ...scene, controls } : scene);
  } catch (problem) {
    if (mine !== attempts) return;
    if (!engine.failure) complain(problem);
  }
  desk.update({ opening: null });
}

export function cancelOpening() {
  attempts++;
  cancelReading();
  desk.update({ opening: null });
}

/** The table as it is read and edited, without the choice of columns. @param {SceneData} data @returns {SceneData} */
const tableOf = ({ target, features, classes, ...table }) => table;

/** @param {File} file */
export function openFile(file) {
  if (isLessonFile(file)) return openLessonFile(file);
  return attempt(file.name, async () => {
    if (await isSceneFile(file))
      return (await import("./dock/export/scene-file.js")).openSceneFile(file);
    const { id } = await openTableFile(file);
    try {
      const scene = (await resumed(id)) ?? (await suggestScene({ table: id }));
      await keepOpened(id).catch(complain);
      desk.update({ ink: 0, tool: "select" });
      return scene;
    } catch (problem) {
      forget(id);
      throw problem;
    }
  });
}

/** @param {File} file */
async function openLessonFile(file) {
  attempts++;
  desk.update({ opening: file.name });
  try {
    await (await loadLessons()).course.openFile(file);
  } catch (problem) {
    complain(problem);
    desk.update({ opening: null });
  }
}

/** A link's scene that was waiting for its file takes it up, if the columns match. @param {string} table */
async function resumed(table) {
  const { scene } = store;
  if (scene.data.table === undefined || engine.describedTable(scene)) return null;
  const { target, features = [] } = scene.data;
  const described = await engine
    .askFirst("opening.describe", { data: { ...scene.data, table } })
    .catch(() => null);
  const names = new Set(
    described?.columns.map((/** @type {{ name: string }} */ column) => column.name),
  );
  return [target, ...features].every((name) => names.has(name)) ? withData(scene, { table }) : null;
}

/** @param {string} name */
export function openBuiltin(name) {
  desk.update({ ink: 0, tool: "select" });
  return attempt("the table", () => suggestScene({ table: `builtin:${name}` }));
}

/** @param {Task} task */
export const chooseTableTask = (task) => {
  const { data } = store.scene;
  const target = suits(task, data.target) ? data.target : undefined;
  return attempt("the table", () => suggestScene(tableOf(data), { task, target }));
};

/** @param {string} target */
export function chooseTarget(target) {
  const { task, data } = store.scene;
  const given = { target, task: suits(task, target) ? task : null };
  return attempt("the table", () => suggestScene(tableOf(data), given));
}

/** A column that the user set aside stays aside, and one that they took in stays in. @param {Scene} next */
function keepingFeatures(next) {
  const { features: before = [], target: oldTarget = "" } = store.scene.data;
  const { target, features = [] } = next.data;
  const kept = [...before, ...(features.includes(oldTarget) ? [oldTarget] : [])].filter(
    (name) => name !== target,
  );
  return kept.length ? withFeatures(next, kept) : next;
}

/** @param {Task} task @param {string | undefined} name */
function suits(task, name) {
  const column = engine.describedTable(store.scene)?.columns.find((column) => column.name === name);
  return task === "regression"
    ? column?.kind === "number"
    : (column?.distinct ?? 0) <= MOST_CLASSES;
}

/** Features go in the file's order. Axes that are no longer among them are chosen afresh. @param {Scene} scene @param {string[]} chosen @returns {Scene} */
function withFeatures(scene, chosen) {
  const names = engine.describedTable(store.scene)?.columns.map(({ name }) => name) ?? chosen;
  const wanted = new Set(chosen);
  const next = withData(scene, { features: names.filter((name) => wanted.has(name)) });
  if (!Array.isArray(scene.axes) || scene.axes.every((name) => wanted.has(name))) return next;
  const { axes, view, ...rest } = next;
  return rest;
}

/** @param {string} name @param {Kind | "ignored"} kind */
export function chooseKind(name, kind) {
  const { scene } = store;
  const { target, features = [], kinds = [] } = scene.data;
  const others = features.filter((feature) => feature !== name);
  if (kind === "ignored") {
    if (!others.length) return complain("The model needs at least one column to go by.");
    return store.set(withFeatures(scene, others));
  }
  const was = engine.describedTable(scene)?.columns.find((column) => column.name === name)?.kind;
  const { view, ...unframed } = scene;
  const next =
    was === kind
      ? scene
      : withData(unframed, {
          kinds: [...kinds.filter(([column]) => column !== name), [name, kind]],
        });
  if (name !== target) return store.set(withFeatures(next, [...others, name]));
  const task = kind === "number" ? "regression" : "classification";
  return attempt("the table", () => suggestScene(tableOf(next.data), { task, target }));
}

/** Read the file another way. Its rows and columns may then be others, so the choices start afresh. @param {NonNullable<SceneData["reading"]>} changes */
export function chooseReading(changes) {
  const { table, reading } = store.scene.data;
  return attempt("the file", () => suggestScene({ table, reading: { ...reading, ...changes } }));
}

/** @param {string[]} features */
export const chooseFeatures = (features) => store.set(withFeatures(store.scene, features));

/** @param {NonNullable<Scene["axes"]>} axes */
export function chooseAxes(axes) {
  const { view, ...scene } = store.scene;
  store.set({ ...scene, axes, focus: scene.focus?.row === undefined ? undefined : scene.focus });
}
