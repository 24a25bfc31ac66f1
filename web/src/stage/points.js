/** The points on the stage: the source's that remain, then those that the scene lists. */

import { sourceOf, subjectOf } from "../engine/results.js";
import { classesOf } from "../scene/classes.js";
import { widthOf } from "../scene/schema.js";

/**
 * @import { Label, Scene } from "../scene/schema.js"
 * @import { Fit, SourceRows } from "../engine/results.js"
 *
 * @typedef {object} Point
 * @property {number} x
 * @property {number} y
 * @property {Label} label Its class, or for regression its y.
 * @property {number} ink Its class's position among the colours.
 * @property {boolean} test
 * @property {boolean} listed Whether `id` is a row of the scene's X, or else an id in its source.
 * @property {number} id
 * @property {Label | undefined} fitted The model's prediction, once known.
 */

/**
 * @param {Scene} scene
 * @param {SourceRows | null} rows
 * @param {Fit | null} latestFit It may be a step behind the scene.
 * @returns {Point[]}
 */
export function pointsOf(scene, rows, latestFit) {
  const fit = latestFit && subjectOf(latestFit.scene) === subjectOf(scene) ? latestFit : null;
  const inks = new Map(classesOf(scene, rows).map((label, ink) => [label, ink]));
  const classify = scene.task === "classification";
  /** With one column, each class gets a line of its own. */
  const stripes = classify && (rows ? !rows.second : widthOf(scene.data, scene.task) === 1);
  /** @type {Point[]} */
  const points = [];

  /**
   * @param {number | null} x @param {number | null | undefined} second @param {Label} label
   * @param {boolean} test @param {boolean} listed @param {number} id @param {number} answer Its place in `fit.fitted`.
   */
  function add(x, second, label, test, listed, id, answer) {
    const ink = inks.get(label) ?? 0;
    const y = stripes ? ink : classify ? second : Number(label);
    if (x === null || y === null || y === undefined) return;
    const value = fit?.fitted?.[answer];
    const fitted = classify && value !== undefined ? fit?.classes?.[value] : value;
    points.push({ x, y, label, ink, test, listed, id, fitted });
  }

  if (rows) {
    const removed = new Set(scene.data.removed);
    const answered = fit !== null && sourceOf(fit.scene) === sourceOf(scene);
    for (let i = 0; i < rows.ids.length; i++) {
      if (removed.has(rows.ids[i])) continue;
      const label = classify ? rows.classes[rows.targets[i]] : rows.targets[i];
      add(
        rows.first[i],
        rows.second?.[i],
        label,
        rows.test[i] > 0,
        false,
        rows.ids[i],
        answered ? i : -1,
      );
    }
  }
  const { X = [], y = [] } = scene.data;
  const tested = new Set(heldOut(scene, fit));
  const answers = answersFor(X, fit);
  X.forEach((row, i) => {
    add(row[0], row[1], y[i], tested.has(i), true, i, answers(i));
  });
  return points;
}

/** The listed points that are for testing, whether named by the scene or chosen by Python. @param {Scene} scene @param {Fit | null} fit */
export function heldOut({ data }, fit) {
  return data.test ?? (fit?.scene.data.X === data.X ? fit?.heldOut : null) ?? [];
}

/** Where in `fit.fitted` each listed row's prediction is, or −1. @param {unknown[]} X @param {Fit | null} fit */
function answersFor(X, fit) {
  /** @type {unknown[]} */
  const before = fit?.scene.data.X ?? [];
  const offset = (fit?.fitted?.length ?? 0) - before.length;
  if (before.length === X.length) return (/** @type {number} */ i) => offset + i;
  const places = new Map(before.map((row, i) => [row, offset + i]));
  return (/** @type {number} */ i) => places.get(X[i]) ?? -1;
}
