/** The stage's two axes. */

import { axisBottom, axisLeft } from "d3-axis";
import { select } from "d3-selection";
import { widthOf } from "../scene/schema.js";
import { scalesOf } from "./view.js";

/**
 * @import { Scene, View } from "../scene/schema.js"
 * @import { Size } from "./view.js"
 */

/** The names along x and y. @param {Scene} scene */
export function axisNames({ task, data }) {
  const width = widthOf(data, task);
  const [first, second] = data.features ?? (width === 1 ? ["x"] : ["x₁", "x₂"]);
  return task === "regression"
    ? [first, data.target ?? "y"]
    : [first, second ?? data.target ?? "class"];
}

/**
 * @param {SVGSVGElement} svg Its origin is the canvas's top left corner.
 * @param {View} view @param {Size} size
 * @returns {number} How many characters the longest label on the y axis has.
 */
export function drawAxes(svg, view, size) {
  const { x, y } = scalesOf(view, size);
  const [across, up] = [labelled(x, size.width / 90), labelled(y, size.height / 60)];
  const fewer = labelled(x, size.width / Math.max(90, 12 * across.longest));
  /** @param {string} name */
  const group = (name) => /** @type {any} */ (select(svg).select(name));
  group(".x")
    .attr("transform", `translate(0 ${size.height})`)
    .call(axisBottom(x).tickValues(fewer.ticks).tickFormat(fewer.format).tickSize(4));
  group(".y").call(axisLeft(y).tickValues(up.ticks).tickFormat(up.format).tickSize(4));
  return up.longest;
}

/** @param {import("d3-scale").ScaleLinear<number, number>} scale @param {number} room */
function labelled(scale, room) {
  const count = Math.max(2, room);
  const ticks = scale.ticks(count);
  const size = Math.max(...scale.domain().map(Math.abs));
  // No thousands separators on what may be years.
  const format = scale.tickFormat(
    count,
    size >= 1e12 || size < 1e-4 ? "~e" : size >= 1e4 ? ",f" : "f",
  );
  return { ticks, format, longest: Math.max(1, ...ticks.map((tick) => format(tick).length)) };
}
