/**
 * The shapes of Python's replies (see `pyml/lab/requests.py`), and which scene each belongs to.
 *
 * @import { Label, Scene, View } from "../scene/schema.js"
 *
 * @typedef {object} SourceRows An example's or a table's points.
 * @property {ArrayLike<number>} ids
 * @property {ArrayLike<number>} first
 * @property {ArrayLike<number> | null} second
 * @property {ArrayLike<number>} targets A position in `classes`, or the value to predict.
 * @property {ArrayLike<number>} test
 * @property {string[]} classes
 * @property {number} count The data rows, drawn or not.
 *
 * @typedef {View & { width: number, height: number }} Window
 *
 * @typedef {object} Surface The model's answers in a window: an image, or a curve.
 * @property {Uint8Array} [codes]
 * @property {Uint8Array} [depth]
 * @property {Float32Array} [boundary]
 * @property {"probability" | "score" | "class"} [shading]
 * @property {Float64Array} [curve]
 *
 * @typedef {object} Fit
 * @property {Scene} scene
 * @property {string | null} error
 * @property {string[]} notices
 * @property {number} [rows]
 * @property {string[]} [traits] What kind of data it is.
 * @property {string[]} [features]
 * @property {string} [target]
 * @property {{ train: number, test: number }} [counts]
 * @property {number[]} [heldOut] The listed points that are for testing.
 * @property {{ train: number | null, test: number | null }} [scores]
 * @property {Float64Array} [fitted] For the source's points, then for the listed ones.
 * @property {Label[]} [classes] What codes stand for.
 *
 * @typedef {object} Answer
 * @property {Label[]} predictions
 * @property {number[][] | null} probabilities
 *
 * @typedef {{ name: string, kind: string, distinct: number }} Column
 */

/** Scenes with the same subject have the same axes and classes. @param {Scene} scene */
export const subjectOf = ({ task, data }) =>
  JSON.stringify([task, data.generator, data.table, data.target, data.features]);

/** Scenes with the same source have the same `SourceRows`. @param {Scene} scene */
export const sourceOf = (scene) =>
  JSON.stringify([
    subjectOf(scene),
    scene.data.n,
    scene.data.noise,
    scene.data.seed,
    scene.testShare,
  ]);

/** Whether two scenes differ at most in their view. @param {Scene | undefined} a @param {Scene} b */
export const sameFit = (a, b) =>
  a?.data === b.data && a.model === b.model && a.testShare === b.testShare && a.scale === b.scale;
