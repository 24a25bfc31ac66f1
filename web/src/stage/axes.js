/** The stage's two axes. */

import { axisBottom, axisLeft } from "d3-axis";
import { scaleUtc } from "d3-scale";
import { select } from "d3-selection";
import { valueAt } from "../scene/table-edits.js";
import { scale as pageScale } from "../theme.js";
import { rounded, scalesOf } from "./view.js";

/**
 * @import { View } from "../scene/schema.js"
 * @import { Axis } from "../engine/results.js"
 * @import { Size } from "./view.js"
 */

/**
 * @param {SVGSVGElement} svg Its origin is the canvas's top left corner.
 * @param {View} view @param {Size} size @param {Axis[]} axes
 * @returns {number} How many characters the longest label on the y axis has.
 */
export function drawAxes(svg, view, size, axes) {
  const { x, y } = scalesOf(view, size);
  const [width, height] = [size.width / pageScale(), size.height / pageScale()];
  const [across, up] = [labelled(axes[0], x, width / 90), labelled(axes[1], y, height / 60)];
  const fewer = labelled(axes[0], x, width / Math.max(90, 12 * across.longest));
  /** @param {string} name */
  const group = (name) => /** @type {any} */ (select(svg).select(name));
  group(".x")
    .attr("transform", `translate(0 ${size.height})`)
    .call(axisBottom(x).tickValues(fewer.ticks).tickFormat(fewer.format).tickSize(4));
  group(".y").call(axisLeft(y).tickValues(up.ticks).tickFormat(up.format).tickSize(4));
  return up.longest;
}

/** A position on an axis, as the table would have it. @param {Axis} axis @param {number} position @param {[number, number]} range */
export const inWords = (axis, position, range) =>
  axis.kind === "date"
    ? dateOf(position).toJSON()?.split("T")[0]
    : valueAt(axis, rounded(position, range, 100));

/** @param {Axis} axis @param {import("d3-scale").ScaleLinear<number, number>} scale @param {number} room How many labels fit. */
function labelled(axis, scale, room) {
  const { ticks, format } = (
    axis.kind === "category" ? categories : axis.kind === "date" ? dates : numbers
  )(scale, Math.max(2, room), axis);
  return { ticks, format, longest: Math.max(1, ...ticks.map((tick) => format(tick).length)) };
}

/** @typedef {(scale: import("d3-scale").ScaleLinear<number, number>, count: number, axis: Axis) => { ticks: number[], format: (tick: any) => string }} Labeller */

/** @type {Labeller} */
function numbers(scale, count) {
  const size = Math.max(...scale.domain().map(Math.abs));
  // No thousands separators on what may be years.
  const style = size >= 1e12 || size < 1e-4 ? "~e" : size >= 1e4 ? ",f" : "f";
  return { ticks: scale.ticks(count), format: scale.tickFormat(count, style) };
}

/** @type {Labeller} */
function categories(scale, count, { labels }) {
  const [low, high] = scale.domain();
  const inView = [...labels.keys()].filter((code) => code >= low && code <= high);
  const step = Math.ceil(inView.length / (1.5 * count));
  /** @param {number} code */
  const format = (code) =>
    labels[code].length > 12 ? `${labels[code].slice(0, 11)}…` : labels[code];
  return { ticks: inView.filter((code) => code % step === 0), format };
}

/** A date is held as a decimal year. @type {Labeller} */
function dates(scale, count, axis) {
  const [low, high] = scale.domain();
  if (high - low > count || low < 1 || high > 9999) return numbers(scale, count, axis);
  const time = scaleUtc([dateOf(low), dateOf(high)], [0, 1]);
  const ticks = time.ticks(count).map((date) => 1970 + date.getTime() / YEAR_MS);
  return { ticks, format: (year) => time.tickFormat()(dateOf(year)) };
}

const YEAR_MS = 365.2425 * 86_400_000;

/** @param {number} year */
const dateOf = (year) => new Date(1000 * Math.round(((year - 1970) * YEAR_MS) / 1000));
