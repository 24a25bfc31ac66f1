/**
 * The shapes of Python's replies (see `pyml/lab/requests.py`), and which scene each belongs to.
 *
 * @import { Label, Scene, View } from "../scene/schema.js"
 *
 * @typedef {{ name: string, kind: "number" | "date" | "category" | "projection", labels: string[] }} Axis
 *
 * @typedef {object} SourceRows An example's or a table's points.
 * @property {ArrayLike<number>} ids
 * @property {ArrayLike<number>} first
 * @property {ArrayLike<number> | null} second
 * @property {ArrayLike<number>} targets A position in `classes`, or the value to predict.
 * @property {ArrayLike<number>} test
 * @property {Axis[]} axes One or two.
 * @property {string[]} classes
 * @property {number} total With test rows and added ones.
 * @property {number} count The data rows, drawn or not.
 *
 * @typedef {View & { width: number, height: number }} Window
 *
 * @typedef {object} Surface The model's answers in a window: classes, values or a curve.
 * @property {number} width
 * @property {number} height
 * @property {boolean} final Whether no finer one is to be had.
 * @property {Float32Array} [values]
 * @property {Uint8Array} [codes]
 * @property {Uint8Array} [depth]
 * @property {Float32Array} [boundary]
 * @property {"probability" | "score" | "class"} [shading]
 * @property {Float64Array} [curve]
 *
 * @typedef {object} Fit
 * @property {Scene} scene
 * @property {string | null} error
 * @property {boolean} [passing] Whether another try may get past the error.
 * @property {string[]} notices
 * @property {number} [rows]
 * @property {string[]} [traits] What kind of data it is.
 * @property {string[]} [features]
 * @property {string} [target]
 * @property {{ train: number, test: number }} [counts]
 * @property {number[]} [heldOut] The listed points that are for testing.
 * @property {{ train: number | null, test: number | null }} [scores]
 * @property {{ train: number | null, test: number | null }} [baseline]
 * @property {string[]} [preparation] What is done to the columns before the model.
 * @property {Float64Array} [fitted] For the source's points, then for the listed ones.
 * @property {Label[]} [classes] What codes stand for.
 *
 * @typedef {object} Answer
 * @property {Label[]} predictions
 * @property {number[][] | null} probabilities
 * @property {number[] | null} scores The predicted class's, for a model with no probabilities.
 *
 * @typedef {{ name: string, kind: string, missing: number, distinct: number } & Record<string, any>} Column
 * @typedef {{ columns: Column[], rows: number, headerRow: number, notices: string[] }} DescribedTable
 */

/** @param {Scene} scene */
const originOf = ({ task, data }) => [
  task,
  data.generator,
  data.table,
  data.reading,
  data.kinds,
  data.target,
];

/** Scenes with the same subject have the same axes and classes. @param {Scene} scene */
export const subjectOf = (scene) =>
  JSON.stringify([originOf(scene), scene.data.features, scene.axes]);

/** Scenes with the same truth have their rows from the same distribution. @param {Scene} scene */
export const truthOf = ({ data }) =>
  JSON.stringify([data.generator, data.noise, data.blobs, data.priors, data.curve]);

/** Scenes with the same sample have the same rows, but for edits. @param {Scene} scene */
export const sampleOf = (scene) =>
  JSON.stringify([originOf(scene), truthOf(scene), scene.data.n, scene.data.seed, scene.testShare]);

/** Whether two scenes differ only in how they are looked at. @param {Scene | undefined} a @param {Scene} b */
export const sameFit = (a, b) =>
  a?.data === b.data && a.model === b.model && a.testShare === b.testShare && a.scale === b.scale;
