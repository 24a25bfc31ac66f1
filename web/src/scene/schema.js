/** The scene: the page's whole state as one JSON value, validated here wherever it comes from. */

import {
  catalogue,
  examplesFor,
  findExample,
  findModel,
  findTable,
  modelsFor,
} from "../catalogue.js";
import { checkShape, MOST_CLASSES, MOST_LISTED_COLUMNS } from "./shape.js";

export {
  isUsableRange,
  LARGEST_SEED,
  LONGEST_CODE,
  MOST_BLOBS,
  MOST_CLASSES,
  MOST_EXAMPLE_ROWS,
} from "./shape.js";

/**
 * @typedef {"classification" | "regression"} Task
 * @typedef {string | number | boolean} Label
 * @typedef {Label | null} Value
 * @typedef {{ x: [number, number], y: [number, number] }} View
 * @typedef {"number" | "category" | "date" | "text"} Kind
 * @typedef {import("./shape.js").SceneData} SceneData
 *
 * @typedef {object} Scene
 * @property {1} version
 * @property {Task} task
 * @property {SceneData} data
 * @property {{ name: string, params: Record<string, Value | Value[]>, run?: string }} model
 * @property {boolean} [privateCode] The code was written beside a file, which it may quote.
 * @property {string} [code] What the Python tab shows. It runs only when the user presses Run.
 * @property {number} testShare
 * @property {boolean} [scale]
 * @property {import("./controls.js").Controls} [controls]
 * @property {View} [view]
 * @property {string[] | "pca" | "lda"} [axes]
 * @property {{ row?: number, x?: number, y?: number }} [focus]
 * @property {{ tab: string, view?: string, options?: Record<string, Value | Value[]> }} [panel]
 */

export const DRAWN = "drawn"; // the generator whose distribution the scene spells out

/**
 * A complete scene from one that may leave things out. Throws an Error that names what is wrong.
 * @param {unknown} given
 * @returns {Scene}
 */
export function parseScene(given) {
  const output = checkShape(given);
  const builtin = findTable(output.data?.table);
  const task =
    output.task ??
    findModel(output.model?.name)?.task ??
    findExample(output.data?.generator)?.task ??
    (output.data?.curve && "regression") ??
    builtin?.task ??
    "classification";
  const name = output.model?.name ?? catalogue.first[task].model;
  if (findModel(name)?.task !== task) requireOneOf(name, modelsFor(task), `a model for ${task}`);
  return {
    ...(builtin && !output.data?.features && { axes: builtin.axes }),
    ...output,
    version: 1,
    task,
    data: completeData(output.data ?? catalogue.first[task].data, task),
    model: { ...output.model, name, params: output.model?.params ?? {} },
    testShare: output.testShare ?? catalogue.testShare,
  };
}

/** @param {string} name @param {{ name: string }[]} known @param {string} kind */
function requireOneOf(name, known, kind) {
  const names = known.map((item) => item.name);
  if (!names.includes(name)) {
    throw new Error(`"${name.slice(0, 60)}" is not ${kind}. Choose one of: ${names.join(", ")}.`);
  }
}

/** @param {SceneData} data @param {Task} task @returns {SceneData} */
function completeData(data, task) {
  if (data.table !== undefined && data.generator === undefined) return completeTable(data);
  checkPoints(data, task);
  if (data.generator !== undefined) {
    if (data.table !== undefined) throw new Error("A scene has a generator or a table, not both.");
    checkTruth(data, task);
    const { generator, n = catalogue.rows, seed = 0, ...rest } = data;
    return { generator, n, seed, ...rest, noise: data.noise ?? findExample(generator)?.noise };
  }
  return { X: [], y: [], ...data };
}

/** @param {SceneData} data @param {Task} task */
function checkTruth({ generator = "", blobs, priors, curve }, task) {
  requireOneOf(generator, [...examplesFor(task), { name: DRAWN }], `an example for ${task}`);
  const wanted = generator !== DRAWN ? [] : task === "regression" ? ["curve"] : ["blobs", "priors"];
  const given = Object.entries({ blobs, priors, curve }).flatMap(([name, value]) =>
    value ? name : [],
  );
  if (String(given) !== String(wanted))
    throw new Error(`This generator takes ${wanted.join(" and ") || "no blobs, priors or curve"}.`);
  if (curve && curve.y.length !== curve.noise.length)
    throw new Error("The curve needs one noise for each y.");
  const owners = new Set(blobs?.map((blob) => blob.class));
  if (priors && (owners.size !== priors.length || Math.max(...owners) >= priors.length)) {
    throw new Error("Each class needs a prior and at least one blob.");
  }
}

/** An example's classes are named by letter. @param {SceneData} data @returns {Label[] | undefined} */
export const exampleClasses = ({ generator, priors }) =>
  priors?.map((_, code) => "ABCDEFGHIJ"[code]) ?? findExample(generator)?.classes;

/** @param {string} table */
export const isBuiltin = (table) => table.startsWith("builtin:");

/** @param {Scene} scene */
export const usesFile = ({ data }) => data.table !== undefined && !isBuiltin(data.table);

/** @param {SceneData} given @returns {SceneData} */
function completeTable(given) {
  const { table = "" } = given;
  if (isBuiltin(table))
    requireOneOf(table.slice("builtin:".length), catalogue.tables, "a built-in table");
  if (given.X || given.y) throw new Error("A table takes new rows as data.edits, not as X and y.");
  const builtin = findTable(table);
  const target = given.target ?? builtin?.target;
  const data = {
    ...given,
    target,
    features: given.features ?? builtin?.features.filter((name) => name !== target),
  };
  if (data.target === undefined || !data.features) {
    throw new Error("A scene with a table must name its target and features.");
  }
  if (data.features.includes(data.target)) {
    throw new Error(`"${data.target.slice(0, 60)}" is the target, so it cannot also be a feature.`);
  }
  return data;
}

/** How many values each row of `X` holds. @param {SceneData} data @param {Task} task */
export function widthOf(data, task) {
  const usual = task === "classification" ? 2 : 1;
  return data.generator ? usual : (data.features?.length ?? data.X?.[0]?.length ?? usual);
}

/** @param {SceneData} data @param {Task} task */
function checkPoints(data, task) {
  const { X = [], y = [], test = [], classes = [] } = data;
  const width = widthOf(data, task);
  if (X.length !== y.length) {
    throw new Error(`data.X has ${X.length} rows but data.y has ${y.length} values.`);
  }
  if (width > MOST_LISTED_COLUMNS)
    throw new Error(
      `data.features names over ${MOST_LISTED_COLUMNS} columns. Open so wide a table as a file.`,
    );
  const odd = X.findIndex((row) => row.length !== width);
  if (odd >= 0) throw new Error(`Row ${odd} of data.X has ${X[odd].length} values, not ${width}.`);
  if (data.features && data.features.length !== width) {
    throw new Error(`data.features has ${data.features.length} names for ${width} columns.`);
  }
  const stray = test.find((row) => row >= X.length);
  if (stray !== undefined) throw new Error(`data.test names row ${stray}, which data.X lacks.`);

  if (task === "regression") {
    const text = y.find((value) => typeof value !== "number");
    if (text !== undefined)
      throw new Error(`Regression needs numbers, but data.y holds "${String(text).slice(0, 60)}".`);
    return;
  }
  const labels = new Set([...(exampleClasses(data) ?? []), ...classes, ...y]);
  if (labels.size > MOST_CLASSES) {
    throw new Error(`The data has ${labels.size} classes, and the limit is ${MOST_CLASSES}.`);
  }
  const kinds = new Set([...labels].map((label) => typeof label));
  if (kinds.size > 1)
    throw new Error("The classes mix text and numbers. Make them all of one kind.");
}
