/** Which part of the plane the stage shows. */

import { extent, range } from "d3-array";
import { scaleLinear } from "d3-scale";
import { findExample } from "../catalogue.js";
import { subjectOf } from "../engine/results.js";
import { isUsableRange } from "../scene/schema.js";
import { onOutline } from "../scene/truth-edits.js";
import { pointsOf } from "./points.js";

/**
 * @import { Scene, View } from "../scene/schema.js"
 * @import { SourceRows } from "../engine/results.js"
 * @import { Place } from "../scene/edits.js"
 * @typedef {{ width: number, height: number }} Size
 * @typedef {[number, number]} Range
 */

/** @type {View} */
const EMPTY = { x: [0, 10], y: [0, 10] };

/** @type {{ key: unknown[], view: View } | undefined} */
let latest;

/**
 * The scene's own view, or else one that frames its data. Drawing on an example or a table does
 * not move that frame.
 * @param {Scene} scene @param {SourceRows | null} rows @param {Size} size
 */
export function viewOf(scene, rows, size) {
  if (scene.view) return scene.view;
  const { generator, table } = scene.data;
  const listed = generator === undefined && table === undefined;
  // A table's rows follow its edits, which must not move the frame under the hand.
  const steady = table !== undefined && rows && rows.axes[0].kind !== "projection";
  const key = [listed ? scene.data : subjectOf(scene), steady || rows, size];
  if (!latest?.key.every((part, i) => part === key[i])) {
    const own = (/** @type {import("./points.js").Point} */ point) =>
      listed || (!point.listed && point.id < (rows?.count ?? 0));
    const points = pointsOf({ ...scene, data: { ...scene.data, removed: [] } }, rows, null).filter(
      own,
    );
    latest = { key, view: generator ? frameExample(scene, points, size) : frame(points) };
  }
  return latest.view;
}

/** @param {Place[]} points @returns {View} */
export function frame(points) {
  if (!points.length) return EMPTY;
  return { x: padded(points.map(({ x }) => x)), y: padded(points.map(({ y }) => y)) };
}

/** An example's own frame while that still holds its points, with circles kept round. @param {Scene} scene @param {Place[]} points @param {Size} size */
function frameExample(scene, points, size) {
  let view = findExample(scene.data.generator)?.view ?? frameDrawn(scene.data);
  const { x, y } = view;
  const outside = points.filter((p) => p.x < x[0] || p.x > x[1] || p.y < y[0] || p.y > y[1]);
  if (outside.length > 0.02 * points.length) {
    const all = frame(points);
    view = { x: union(x, all.x), y: union(y, all.y) };
  }
  if (scene.task === "regression") return view;
  // A low, wide stage has room to spare only at the sides, so the frame gives up its margins.
  if (size.width > 2 * size.height) view = { x: view.x, y: scaled(view.y, 0.82) };
  const stretch = (span(view.y) / size.height) * (size.width / span(view.x));
  return { x: scaled(view.x, Math.max(stretch, 1)), y: scaled(view.y, Math.max(1 / stretch, 1)) };
}

/** A drawn curve sits on the blank stage, and blobs are framed with room to grow. @param {Scene["data"]} data */
function frameDrawn({ blobs }) {
  if (!blobs) return EMPTY;
  const outlines = blobs.flatMap((blob) => range(0, 360, 30).map((turn) => onOutline(blob, turn)));
  return zoomed(frame(outlines), 1.35);
}

/** The view made `factor` times as wide about its middle. @param {View} view @param {number} factor @returns {View} */
export const zoomed = (view, factor) => ({ x: scaled(view.x, factor), y: scaled(view.y, factor) });

/** @param {View} view */
export const isUsable = (view) => isUsableRange(view.x) && isUsableRange(view.y);

/** Data to CSS pixels. @param {View} view @param {Size} size */
export function scalesOf(view, { width, height }) {
  return { x: scaleLinear(view.x, [0, width]), y: scaleLinear(view.y, [height, 0]) };
}

/** Rounded to well under a pixel, which keeps links short and read-outs plain. @param {number} value @param {Range} range */
export function rounded(value, range, steps = 4000) {
  const lastDigit = Math.floor(Math.log10(span(range) / steps));
  const unit = 10 ** lastDigit;
  return Number(`${Math.round(value / unit)}e${lastDigit}`);
}

/** @param {Range} range */
const span = ([low, high]) => high - low;

/** @param {Range} a @param {Range} b @returns {Range} */
const union = (a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])];

/** @param {Range} range @param {number} factor @returns {Range} */
function scaled(range, factor) {
  const more = (span(range) * (factor - 1)) / 2;
  return [rounded(range[0] - more, range), rounded(range[1] + more, range)];
}

/** @param {number[]} values @returns {Range} */
function padded(values) {
  const [low = 0, high = 0] = extent(values);
  if (isUsableRange([low, high])) return scaled([low, high], 1.16);
  const half = Math.max(Math.abs(low) / 10, 1);
  return [low - half, high + half];
}
