/** The points on the stage: the source's that remain, then those that the scene lists. */

import { sampleOf } from "../engine/results.js";
import { classesOf } from "../scene/classes.js";
import { layoutOf } from "./layout.js";

/**
 * @import { Label, Scene } from "../scene/schema.js"
 * @import { Axis, Fit, SourceRows } from "../engine/results.js"
 *
 * @typedef {object} Point
 * @property {number} x
 * @property {number} y
 * @property {Label} label Its class, or for regression its target.
 * @property {number} ink Its class's position among the colours.
 * @property {boolean} test
 * @property {boolean} listed Whether `id` is a row of the scene's X, or else an id in its source.
 * @property {number} id
 * @property {number} row Its row of Python's dataset: the source's rows, then the listed ones.
 * @property {Label | undefined} fitted The model's prediction, once known.
 *
 * @typedef {object} Row A point before it is placed. NaN or undefined is a missing value.
 * @property {number} first
 * @property {number} second
 * @property {Label | undefined} label
 * @property {boolean} test
 * @property {boolean} listed
 * @property {number} id
 * @property {number} answer Where in `fit.fitted` its prediction is, or −1.
 */

/**
 * @param {Scene} scene
 * @param {SourceRows | null} rows
 * @param {Fit | null} latestFit It may be a step behind the scene.
 * @returns {Point[]}
 */
export function pointsOf(scene, rows, latestFit) {
  const fit = latestFit && sampleOf(latestFit.scene) === sampleOf(scene) ? latestFit : null;
  const classes = classesOf(scene, rows);
  const inks = new Map(classes.map((label, ink) => [label, ink]));
  const { kind, axes } = layoutOf(scene, rows, classes);
  const afterSource = rows?.total ?? 0;
  const points = [];
  for (const row of [...(rows ? sourceRows(scene, rows) : []), ...listedRows(scene, fit)]) {
    const { label, test, listed, id } = row;
    if (label === undefined || Number.isNaN(label)) continue;
    const ink = inks.get(label) ?? 0;
    const up = kind === "stripes" ? ink : kind === "curve" ? Number(label) : row.second;
    const [x, y] = [
      row.first + jitter(axes[0], id, 0.7548776662),
      up + jitter(axes[1], id, 0.569840291),
    ];
    if (Number.isNaN(x + y)) continue;
    const value = fit?.fitted?.[row.answer];
    const fitted = classes.length && value !== undefined ? fit?.classes?.[value] : value;
    points.push({
      x,
      y,
      label,
      ink,
      test,
      listed,
      id,
      row: listed ? afterSource + id : id < 0 ? (rows?.count ?? 0) - 1 - id : id,
      fitted,
    });
  }
  return points;
}

/** Spreads the rows of one category evenly over its band, always in the same way. @param {Axis} axis @param {number} id @param {number} step */
const jitter = ({ kind }, id, step) =>
  kind === "category" ? 0.7 * (((Math.abs(id) * step + 0.5) % 1) - 0.5) : 0;

/** @param {Scene} scene @param {SourceRows} rows @returns {Row[]} */
function sourceRows({ task, data }, rows) {
  const byId = new Map();
  for (let i = 0; i < rows.ids.length; i++) {
    const [id, target] = [rows.ids[i], rows.targets[i]];
    const label = task === "classification" ? rows.classes[target] : target;
    byId.set(id, {
      first: rows.first[i],
      second: rows.second?.[i] ?? Number.NaN,
      label,
      test: rows.test[i] > 0,
      listed: false,
      id,
      answer: i,
    });
  }
  // Python's rows take in a table's edits a moment later. Until then they are applied here.
  const tested = new Set(data.edits && data.test);
  for (const [id, column, value] of data.edits ?? []) {
    const blank = {
      first: Number.NaN,
      second: Number.NaN,
      test: tested.has(id),
      listed: false,
      id,
      answer: -1,
    };
    if (id >= rows.count && !byId.has(id)) byId.set(id, blank);
    const row = byId.get(id) ?? blank;
    if (column === data.target && !row.label && value !== null) row.label = value;
    else if (column === data.target && task === "regression" && typeof value === "number")
      row.label = value;
    rows.axes.forEach(({ name, kind, labels }, axis) => {
      const position = kind === "category" ? labels.indexOf(String(value)) : value;
      const known = typeof position === "number" && (kind !== "category" || position >= 0);
      if (name === column && known) row[axis ? "second" : "first"] = position;
    });
  }
  for (const id of data.removed ?? []) byId.delete(id);
  return [...byId.values()];
}

/** @param {Scene} scene @param {Fit | null} fit @returns {Row[]} */
function listedRows(scene, fit) {
  const { X = [], y = [] } = scene.data;
  const tested = new Set(heldOut(scene, fit));
  /** @type {unknown[]} */
  const before = fit?.scene.data.X ?? [];
  const offset = (fit?.fitted?.length ?? 0) - before.length;
  const places =
    before.length === X.length ? null : new Map(before.map((row, i) => [row, offset + i]));
  return X.map((row, id) => ({
    first: row[0] ?? Number.NaN,
    second: row[1] ?? Number.NaN,
    label: y[id],
    test: tested.has(id),
    listed: true,
    id,
    answer: places ? (places.get(row) ?? -1) : offset + id,
  }));
}

/** The listed points that are for testing, whether named by the scene or chosen by Python. @param {Scene} scene @param {Fit | null} fit */
export function heldOut({ data }, fit) {
  return data.test ?? (fit?.scene.data.X === data.X ? fit?.heldOut : null) ?? [];
}
