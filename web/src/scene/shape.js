/** The fields that a scene can have, each judged on its own. ./schema.js judges them together. */

import * as v from "valibot";
import { isControl } from "./controls.js";

/** @typedef {v.InferOutput<typeof Data>} SceneData */

export const MOST_CLASSES = 10;
export const MOST_BLOBS = 30;
export const MOST_EXAMPLE_ROWS = 100_000;
export const LARGEST_SEED = 2 ** 31 - 1;
export const LONGEST_CODE = 200_000;
const MOST_TABLE_ROWS = 5_000_000;
const MOST_CELLS = 1_000_000;
export const MOST_LISTED_COLUMNS = 2000;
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
      matchCase: v.optional(v.boolean()),
      rules: v.optional(v.picklist([1, 2])),
    }),
  ),
  columns: v.optional(v.union([v.array(Text), RowNumber])),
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
  v.check(isControl, ({ input }) => `there is no control named "${input.slice(0, 60)}"`),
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
 * Throws an Error that names the first field that is wrong.
 * @param {unknown} given
 */
export function checkShape(given) {
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(1)) }), given)) {
    throw new Error(`This scene has version ${given.version}, and needs a newer pyml.`);
  }
  if (Array.isArray(given)) throw new Error("A scene must be an object.");
  if (v.is(v.object({ data: v.object({ X: v.instance(Array) }) }), given)) checkSize(given.data.X);
  const parsed = v.safeParse(Given, given, { abortEarly: true });
  if (!parsed.success) throw new Error(describe(parsed.issues[0]));
  return parsed.output;
}

/** Before any value is looked at, since a script can give one huge row a million times. @param {any[]} X */
function checkSize(X) {
  let cells = 0;
  for (const row of X) {
    const width = Array.isArray(row) ? row.length : 0;
    if (width > MOST_LISTED_COLUMNS)
      throw new Error(
        `data.X has over ${MOST_LISTED_COLUMNS} columns. Open so wide a table as a file.`,
      );
    cells += width || 1;
    if (cells > MOST_CELLS)
      throw new Error("data.X has over a million values. Open so large a table as a file.");
  }
}

/** @type {Record<string, string>} */
const WORDS = {
  string: "text",
  number: "a number",
  boolean: "true or false",
  Array: "a list",
  Object: "an object",
  undefined: "missing",
  NaN: "not a number",
};

/** @param {string} name Valibot's, for a type or a value. */
const inWords = (name) => (Object.hasOwn(WORDS, name) ? WORDS[name] : name.slice(0, 60));

/** @param {v.BaseIssue<unknown>} issue */
function describe(issue) {
  // A value of the right type for one of a union's options is judged as that.
  const inner = issue.issues?.find(({ kind, path }) => kind === "validation" || path);
  const path = v.getDotPath(issue)?.slice(0, 100);
  if (path === undefined) return "A scene must be an object.";
  if (issue.expected === "never" && issue.type === "strict_object")
    return `A scene has no field "${path.slice(0, 60)}".`;
  return `The scene's ${path} is not valid: ${reasonFor(inner ?? issue)}.`;
}

/** @param {v.BaseIssue<unknown>} issue */
function reasonFor({ type, expected, received, requirement, message }) {
  if (type === "check") return message;
  if (received === "undefined") return "it is missing";
  if (expected === "never") return "the list is too long";
  if (type === "non_empty") return "it is empty";
  if (type === "min_length") return `it needs at least ${requirement} values`;
  if (type === "max_length" || type === "max_entries")
    return `its length is ${received} but can be at most ${requirement}`;
  const wanted = {
    min_value: `at least ${requirement}`,
    max_value: `at most ${requirement}`,
    integer: "a whole number",
  }[type];
  const options = new Set(expected?.replace(/[()]/g, "").split(" | ").map(inWords));
  return `it is ${inWords(received)} but must be ${wanted ?? [...options].join(", or ")}`;
}
