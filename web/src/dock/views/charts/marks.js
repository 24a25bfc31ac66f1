/** Each kind of mark, as Plot's. */

import * as Plot from "@observablehq/plot";
import { create } from "d3-selection";
import { SHAPES } from "../../../stage/palette.js";
import { groupsOf } from "../colours.js";
import { heat } from "./heat.js";

/**
 * @import { Mark } from "../figure.js"
 * @typedef {{ items: number[], colour: string, shape: number, row: number | undefined }} Group
 */

/** Plot's channels for these fields of a mark. @param {Mark} mark @param {Record<string, string>} fields */
const channels = (mark, fields) =>
  Object.fromEntries(
    Object.entries(fields).map(([to, from]) => [to, (/** @type {number} */ i) => mark[from][i]]),
  );

const CORNERS = { x1: "x1", y1: "y1", x2: "x2", y2: "y2" };
const XY = { x: "x", y: "y" };

/** @param {Mark} mark @param {string} colour */
const stroked = ({ dashed, opacity, width = 1.5 }, colour) => ({
  stroke: colour,
  strokeWidth: width,
  strokeOpacity: opacity ?? 1,
  strokeDasharray: dashed ? "5 4" : undefined,
});

/** @param {Mark} mark @param {string} colour */
const tinted = (mark, colour) => ({
  ...stroked(mark, colour),
  strokeOpacity: 1,
  fill: mark.hollow ? "none" : colour,
  fillOpacity: mark.opacity ?? 0.12,
});

/** @type {Record<string, (mark: Mark, group: Group) => Plot.Markish>} */
const KINDS = {
  points,
  rule,
  line: (mark, { items, colour }) =>
    Plot.line(items, {
      ...channels(mark, XY),
      ...stroked(mark, colour),
      curve: mark.stepped ? "step-after" : "linear",
    }),
  band: (mark, { items, colour }) =>
    Plot.areaY(items, {
      ...channels(mark, { x: "x", y1: "low", y2: "high" }),
      fill: colour,
      fillOpacity: mark.opacity ?? 0.18,
    }),
  shape: (mark, { items, colour }) =>
    Plot.line(items, {
      ...channels(mark, XY),
      ...tinted(mark, colour),
      z: null,
      curve: "linear-closed",
    }),
  bars: (mark, { items, colour }) => {
    const [along, up] = mark.horizontal ? "yx" : "xy";
    return Plot.rect(items, {
      [`${along}1`]: (/** @type {number} */ i) => mark.at[i] - mark.width[i] / 2,
      [`${along}2`]: (/** @type {number} */ i) => mark.at[i] + mark.width[i] / 2,
      ...channels(mark, { [`${up}1`]: "base", [`${up}2`]: "value" }),
      fill: colour,
      fillOpacity: mark.opacity ?? 0.85,
    });
  },
  segments: (mark, { items, colour }) =>
    Plot.link(items, {
      ...channels(mark, CORNERS),
      ...stroked(mark, colour),
      markerEnd: mark.arrow ? "arrow" : undefined,
    }),
  rects: (mark, { items, colour }) =>
    Plot.rect(items, { ...channels(mark, CORNERS), ...tinted(mark, colour) }),
  labels: (mark, { items, colour }) =>
    Plot.text(items, {
      ...channels(mark, XY),
      text: (i) => String(mark.text[i]),
      fill: colour,
      stroke: "var(--paper)",
      textAnchor: mark.anchor,
      dx: { start: 5, end: -5 }[String(mark.anchor)] ?? 0,
      dy: mark.dy,
    }),
};

/** Drawn here, since Plot's symbols are not the stage's shapes. @param {Mark} mark @param {Group} group */
function points(mark, { items, colour, shape, row }) {
  /** @type {Plot.RenderFunction} */
  const render = (index, _scales, { x = [], y = [] }) => {
    const group = create("svg:g")
      .attr("fill", mark.hollow ? "transparent" : colour)
      .attr("stroke", mark.hollow ? colour : "none")
      .attr("stroke-width", 0.4)
      .attr("stroke-dasharray", mark.dashed ? "0.65 0.4" : null)
      .attr("fill-opacity", mark.opacity ?? (items.length > 60 ? 0.7 : 1));
    const dots = group
      .selectAll("path")
      .data(index)
      .join("path")
      .attr("d", SHAPES[shape])
      .attr("transform", (i) => `translate(${x[i]} ${y[i]}) scale(${mark.size[items[i]]})`)
      .attr("data-row", (i) => mark.rows?.[items[i]] ?? null);
    if (mark.tips) dots.append("title").text((i) => mark.tips[items[i]]);
    return /** @type {SVGElement} */ (group.node());
  };
  const focused = items.filter((i) => row !== undefined && mark.rows?.[i] === row);
  const ring = { r: 8, stroke: "var(--ink)", strokeWidth: 2, pointerEvents: "none" };
  return [
    Plot.dot(items, { ...channels(mark, XY), render }),
    focused.length ? Plot.dot(focused, { ...channels(mark, XY), ...ring }) : null,
  ];
}

/** @param {Mark} mark @param {Group} group */
function rule(mark, { items, colour }) {
  const axis = mark.x ? "x" : "y";
  const options = { ...channels(mark, { [axis]: axis }), ...stroked(mark, colour) };
  const draw = mark.x ? Plot.ruleX : Plot.ruleY;
  if (!mark.option) return draw(items, options);
  /** @type {Plot.RenderFunction} */
  const render = (index, scales, values, dimensions, context, next) => {
    const node = next?.(index, scales, values, dimensions, context) ?? null;
    Object.assign(node?.dataset ?? {}, { option: mark.option, axis });
    return node;
  };
  const knob = {
    r: 5,
    clip: false,
    fill: colour,
    stroke: "var(--paper)",
    strokeDasharray: undefined,
  };
  return [
    draw(items, options),
    Plot.dot(items, { ...options, ...knob, frameAnchor: mark.x ? "top" : "right" }),
    draw(items, {
      ...options,
      stroke: "transparent",
      strokeWidth: 24,
      strokeDasharray: undefined,
      render,
    }),
  ];
}

/** @param {Mark} mark @param {number | undefined} row The focused one. @returns {Plot.Markish} */
export function plotMark(mark, row) {
  if (mark.kind === "heat") return heat(mark);
  const { length } = mark.x ?? mark.y ?? mark.x1 ?? mark.at;
  return groupsOf(mark, length).map(({ items, variable, shape }) =>
    KINDS[mark.kind](mark, { items, colour: `var(--${variable})`, shape, row }),
  );
}
