/**
 * Drawing, as functions from a scene to a scene.
 *
 * An example's or a table's rows never enter the scene. Erasing one notes its id in `removed`,
 * and new points go in `X` and `y`, so links stay short. For tables, see also table-edits.js.
 */

import { widthOf } from "./schema.js";

/**
 * @import { Label, Scene, SceneData } from "./schema.js"
 * @import { Point } from "../stage/points.js"
 *
 * @typedef {{ x: number, y: number }} Place
 */

/** Whether the scene refers to rows that it does not list. @param {SceneData} data */
export const hasSource = (data) => data.generator !== undefined || data.table !== undefined;

/** Whether `testShare` has any rows to act on. @param {SceneData} data */
export const usesShare = (data) => hasSource(data) || (!data.test && Boolean(data.X?.length));

/** Whether points were added to or erased from an example or a table. @param {SceneData} data */
export const isEdited = (data) =>
  hasSource(data) && Boolean(data.X?.length || data.removed?.length || data.edits?.length);

/** Whether the rows still come from a known distribution. @param {SceneData} data */
export const knowsTruth = (data) => data.generator !== undefined && !isEdited(data);

/** @param {Scene} scene @param {Partial<SceneData>} changes @returns {Scene} */
export const withData = (scene, changes) => ({ ...scene, data: { ...scene.data, ...changes } });

/** @param {Scene} scene */
export function withoutEdits(scene) {
  const { X, y, test, removed, classes, edits, ...data } = scene.data;
  return { ...scene, data };
}

/**
 * @param {Scene} scene
 * @param {Place[]} places
 * @param {Label} label
 * @param {boolean} forTest
 */
export function addPoints(scene, places, label, forTest) {
  const { X = [], y = [], test = [] } = scene.data;
  const blank = Array(widthOf(scene.data, scene.task)).fill(null);
  return withData(scene, {
    X: [...X, ...places.map((place) => placed(blank, place))],
    y: [...y, ...places.map((place) => (scene.task === "regression" ? place.y : label))],
    test: forTest ? [...test, ...places.map((_, i) => X.length + i)] : test,
  });
}

/** @param {Scene} scene @param {Point[]} points */
export function removePoints(scene, points) {
  if (!points.length) return scene;
  const { X = [], y = [], test = [], removed = [] } = scene.data;
  const gone = new Set(points.filter((point) => point.listed).map((point) => point.id));
  const ids = points.filter((point) => !point.listed).map((point) => point.id);
  if (!gone.size) return withData(scene, { removed: [...removed, ...ids] });
  const kept = [...X.keys()].filter((row) => !gone.has(row));
  const tested = new Set(test);
  return withData(scene, {
    X: kept.map((row) => X[row]),
    y: kept.map((row) => y[row]),
    test: [...kept.keys()].filter((row) => tested.has(kept[row])),
    ...(ids.length && { removed: [...removed, ...ids] }),
  });
}

/** A source's point becomes a listed one when it moves. @param {Scene} scene @param {Point} point @param {Place} place */
export function movePoint(scene, point, place) {
  if (!point.listed)
    return addPoints(removePoints(scene, [point]), [place], point.label, point.test);
  const { X = [], y = [] } = scene.data;
  return withData(scene, {
    X: X.with(point.id, placed(X[point.id], place)),
    y: scene.task === "regression" && X[point.id].length === 1 ? y.with(point.id, place.y) : y,
  });
}

/** @param {(number | null)[]} row @param {Place} place */
function placed(row, { x, y }) {
  return row.map((value, column) => [x, y][column] ?? value);
}
