/** Choosing a table, and how it is used. A choice that fails changes nothing. */

import { attempt } from "./opening/attempt.js";
import { nameColumns } from "./opening/columns.js";
import { suggestScene } from "./opening/suggesting.js";
import { withData } from "./scene/edits.js";
import { MOST_CLASSES } from "./scene/schema.js";
import { complain, desk, engine, store } from "./state.js";

export { cancelOpening, canReadAgain, readAgain } from "./opening/attempt.js";
export { chooseReading, openFile } from "./opening/open.js";

/** @import { Kind, Scene, SceneData, Task } from "./scene/schema.js" */

store.addEventListener("change", nameColumns);

/** The table as it is read and edited, without the choice of columns. @param {SceneData} data @returns {SceneData} */
const tableOf = ({ target, features, classes, ...table }) => table;

/** @param {SceneData} data @param {{ task: Task | null, target?: string }} given */
const retarget = (data, given) =>
  attempt("the table", () => suggestScene(tableOf(data), given, keepingFeatures));

/** @param {string} name */
export function openBuiltin(name) {
  desk.update({ ink: 0, tool: "select" });
  return attempt("the table", () => suggestScene({ table: `builtin:${name}` }));
}

/** @param {Task} task */
export const chooseTableTask = (task) => {
  const { data } = store.scene;
  const target = suits(task, data.target) ? data.target : undefined;
  return retarget(data, { task, target });
};

/** @param {string} target */
export function chooseTarget(target) {
  const { task, data } = store.scene;
  return retarget(data, { target, task: suits(task, target) ? task : null });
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
  return retarget(next.data, { task, target });
}

/** @param {string[]} features */
export const chooseFeatures = (features) => store.set(withFeatures(store.scene, features));

/** @param {NonNullable<Scene["axes"]>} axes */
export function chooseAxes(axes) {
  const { view, ...scene } = store.scene;
  store.set({ ...scene, axes, focus: scene.focus?.row === undefined ? undefined : scene.focus });
}
