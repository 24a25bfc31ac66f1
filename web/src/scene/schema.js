/** The scene: the page's whole state as one JSON value, validated here wherever it comes from. */

import * as v from "valibot";
import {
  catalogue,
  examplesFor,
  findExample,
  findModel,
  findTable,
  modelsFor,
} from "../catalogue.js";
import { isControl } from "./controls.js";

/**
 * @typedef {"classification" | "regression"} Task
 * @typedef {string | number | boolean} Label
 * @typedef {Label | null} Value
 * @typedef {{ x: [number, number], y: [number, number] }} View
 * @typedef {"number" | "category" | "date" | "text"} Kind
 * @typedef {v.InferOutput<typeof Data>} SceneData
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

export const MOST_CLASSES = 10;
export const MOST_BLOBS = 30;
export const DRAWN = "drawn"; // the generator whose distribution the scene spells out
export const MOST_EXAMPLE_ROWS = 100_000;
export const LARGEST_SEED = 2 ** 31 - 1;
export const LONGEST_CODE = 200_000;
const MOST_TABLE_ROWS = 5_000_000;
const MOST_CELLS = 1_000_000;
const MOST_LISTED_COLUMNS = 2000;
const LARGEST = 1e100; // squares of anything bigger overflow

/** @param {number} low @param {number} high */
const between = (low, high) => v.pipe(v.number(), v.minValue(low), v.maxValue(high));
/** @param {number} low @param {number} high */
const whole = (low, high) => v.pipe(between(low, high), v.integer());

const Coordinate = between(-LARGEST, LARGEST);
const Text = v.pipe(v.string(), v.maxLength(1000));
const Label = v.union([Text, Coordinate, v.boolean()]);
const Value = v.nullable(Label);
const Range = v.pipe(
  v.strictTuple([Coordinate, Coordinate]),
  v.check(isUsableRange, "the second number must be larger"),
);

const Spread = between(1 / LARGEST, LARGEST);
const Blob = v.strictObject({
  class: whole(0, MOST_CLASSES - 1),
  centre: v.strictTuple([Coordinate, Coordinate]),
  spreads: v.pipe(
    v.strictTuple([Spread, Spread]),
    v.check(([a, b]) => Math.min(a / b, b / a) >= 1e-4, "it is too thin"),
  ),
  angle: between(-720, 720),
});
/** @param {typeof Coordinate} value */
const knots = (value) => v.pipe(v.array(value), v.minLength(2), v.maxLength(1000));

const Settings = v.pipe(
  v.record(Text, v.union([Value, v.pipe(v.array(Value), v.maxLength(100))])),
  v.maxEntries(100),
);
const RowNumber = whole(0, MOST_TABLE_ROWS);
const Cell = v.nullable(v.union([Coordinate, v.pipe(v.string(), v.maxLength(100_000))]));

const Data = v.strictObject({
  generator: v.optional(Text),
  n: v.optional(whole(1, MOST_EXAMPLE_ROWS)),
  noise: v.optional(between(0, 10)),
  seed: v.optional(whole(0, LARGEST_SEED)),
  blobs: v.optional(v.pipe(v.array(Blob), v.maxLength(MOST_BLOBS))),
  priors: v.optional(
    v.pipe(v.array(between(1e-9, 1e9)), v.minLength(2), v.maxLength(MOST_CLASSES)),
  ),
  curve: v.optional(
    v.strictObject({ x: Range, y: knots(Coordinate), noise: knots(between(0, LARGEST)) }),
  ),
  table: v.optional(Text),
  reading: v.optional(
    v.strictObject({
      encoding: v.optional(Text),
      separator: v.optional(Text),
      headerRow: v.optional(RowNumber),
      sheet: v.optional(Text),
    }),
  ),
  kinds: v.optional(
    v.array(v.strictTuple([Text, v.picklist(["number", "category", "date", "text"])])),
  ),
  edits: v.optional(v.array(v.strictTuple([RowNumber, Text, Cell]))),
  target: v.optional(Text),
  features: v.optional(
    v.pipe(
      v.array(Text),
      v.nonEmpty(),
      v.check((names) => new Set(names).size === names.length, "it names a column twice"),
    ),
  ),
  removed: v.optional(v.array(whole(-LARGEST_SEED, LARGEST_SEED))),
  X: v.optional(v.array(v.pipe(v.array(v.nullable(Coordinate)), v.nonEmpty()))),
  y: v.optional(v.array(Label)),
  test: v.optional(v.array(RowNumber)),
  classes: v.optional(v.pipe(v.array(Label), v.maxLength(100))),
});

const Control = v.pipe(
  Text,
  v.check(isControl, ({ input }) => `there is no control named "${input}"`),
);
const ControlNames = v.optional(v.pipe(v.array(Control), v.maxLength(200)));

const Given = v.strictObject({
  version: v.optional(v.literal(1)),
  task: v.optional(v.picklist(["classification", "regression"])),
  data: v.optional(Data),
  model: v.optional(
    v.strictObject({
      name: v.optional(Text),
      params: v.optional(Settings),
      run: v.optional(Text),
    }),
  ),
  privateCode: v.optional(v.boolean()),
  code: v.optional(v.pipe(v.string(), v.maxLength(LONGEST_CODE))),
  testShare: v.optional(between(0, 0.9)),
  scale: v.optional(v.boolean()),
  controls: v.optional(v.strictObject({ show: ControlNames, lock: ControlNames })),
  view: v.optional(v.strictObject({ x: Range, y: Range })),
  axes: v.optional(
    v.union([v.picklist(["pca", "lda"]), v.pipe(v.array(Text), v.nonEmpty(), v.maxLength(2))]),
  ),
  focus: v.optional(v.partial(v.strictObject({ row: RowNumber, x: Coordinate, y: Coordinate }))),
  panel: v.optional(
    v.strictObject({ tab: Text, view: v.optional(Text), options: v.optional(Settings) }),
  ),
});

/**
 * Whether an axis can span this range: it rises by enough for its pixels to differ.
 * @param {[number, number]} range
 */
export function isUsableRange([low, high]) {
  const size = Math.max(Math.abs(low), Math.abs(high));
  return size <= LARGEST && high - low > Math.max(size * 1e-12, 1 / LARGEST);
}

/**
 * A complete scene from one that may leave things out. Throws an Error that names what is wrong.
 * @param {unknown} given
 * @returns {Scene}
 */
export function parseScene(given) {
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(1)) }), given)) {
    throw new Error(`This scene has version ${given.version}, and needs a newer pyml.`);
  }
  const parsed = v.safeParse(Given, given, { abortEarly: true });
  if (!parsed.success) throw new Error(describe(parsed.issues[0]));
  const { output } = parsed;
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

/** @param {v.BaseIssue<unknown>} issue */
function describe(issue) {
  const path = v.getDotPath(issue);
  if (!path) return "A scene must be an object.";
  if (issue.expected === "never") return `A scene has no field "${path.slice(0, 60)}".`;
  const reason = issue.expected
    ? `it is ${issue.received.slice(0, 60)} but must be ${issue.expected}`
    : issue.message;
  return `The scene's ${path} is not valid: ${reason}.`;
}

/** @param {string} name @param {{ name: string }[]} known @param {string} kind */
function requireOneOf(name, known, kind) {
  const names = known.map((item) => item.name);
  if (!names.includes(name)) {
    throw new Error(`"${name}" is not ${kind}. Choose one of: ${names.join(", ")}.`);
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
    throw new Error(`"${data.target}" is the target, so it cannot also be a feature.`);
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
  if (X.length * width > MOST_CELLS) {
    throw new Error("data.X has over a million values. Open so large a table as a file.");
  }
  if (width > MOST_LISTED_COLUMNS) {
    throw new Error(
      `data.X has over ${MOST_LISTED_COLUMNS} columns. Open so wide a table as a file.`,
    );
  }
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
      throw new Error(`Regression needs numbers, but data.y holds "${text}".`);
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
