/**
 * Drawing on a table. A moved point is a row with two cells changed, and a new point is a new row,
 * so both outlast a change of axes.
 */

import { withData } from "./edits.js";

/**
 * @import { Label, Scene } from "./schema.js"
 * @import { Place } from "./edits.js"
 * @import { Axis, SourceRows } from "../engine/results.js"
 * @import { Point } from "../stage/points.js"
 * @typedef {[number, string, number | string | null]} Edit The row, the column and the new value.
 */

/** @param {Scene} scene @param {Edit[]} changes */
export function withCells(scene, changes) {
  const changed = new Set(changes.map(([row, column]) => `${row} ${column}`));
  const others = (scene.data.edits ?? []).filter(
    ([row, column]) => !changed.has(`${row} ${column}`),
  );
  return withData(scene, { edits: [...others, ...changes] });
}

/** The number that the next new row takes. @param {Scene} scene @param {number} count The file's rows. */
export const nextRow = ({ data }, count) =>
  (data.edits ?? []).reduce((next, [row]) => Math.max(next, row + 1), count);

/** @param {Scene} scene @param {SourceRows} rows @param {Place[]} places @param {Label} label @param {boolean} forTest */
export function addRows(scene, rows, places, label, forTest) {
  const { target = "", test = [] } = scene.data;
  const ids = places.map((_, i) => nextRow(scene, rows.count) + i);
  const edits = places.flatMap((place, i) => cellsAt(scene, rows, ids[i], place));
  if (scene.task === "classification")
    edits.push(...ids.map((id) => /** @type {Edit} */ ([id, target, String(label)])));
  return withCells(forTest ? withData(scene, { test: [...test, ...ids] }) : scene, edits);
}

/** @param {Scene} scene @param {SourceRows} rows @param {Point} point @param {Place} place */
export const moveRow = (scene, rows, point, place) =>
  withCells(scene, cellsAt(scene, rows, point.id, place));

/** @param {Scene} scene @param {SourceRows} rows @param {number} row @param {Place} place @returns {Edit[]} */
function cellsAt({ task, data }, { axes: [across, up] }, row, { x, y }) {
  /** @type {Edit[]} */
  const cells = [[row, across.name, valueAt(across, x)]];
  if (up) cells.push([row, up.name, valueAt(up, y)]);
  else if (task === "regression") cells.push([row, data.target ?? "", y]);
  return cells;
}

/** A category owns the band around its whole number. @param {Axis} axis @param {number} position */
export function valueAt({ kind, labels }, position) {
  return kind === "category"
    ? labels[Math.max(0, Math.min(Math.round(position), labels.length - 1))]
    : position;
}
