/** A chart's axes and marks, as one SVG of a given size. */

import * as Plot from "@observablehq/plot";
import { max } from "d3-array";
import { scaleLinear, scaleLog } from "d3-scale";
import { withMinus, writeNumber } from "../numbers.js";
import { badges, shapedAmong } from "./badges.js";
import { plotMark } from "./marks.js";
import { magnified, unscaled } from "./scaling.js";

/**
 * @import { Mark } from "../figure.js"
 * @typedef {{ label: string, log: boolean, categories: string[] | null, domain: [number, number] | null, zero: boolean, format: string }} Axis
 * @typedef {{ title: string, x: Axis, y: Axis, marks: Mark[], square: boolean }} Chart
 * @typedef {ReturnType<typeof Plot.plot>} Drawn
 */

const LETTER = 6.2; // about the width of one, in pixels
const LINE = 13;
const MOST_TICKS = 12;
const TICK_DIGITS = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 8,
  useGrouping: "min2",
});
const FIELDS = { x: ["x", "x1", "x2"], y: ["y", "y1", "y2", "low", "high"] };

/** The values that a mark has along an axis. @param {Mark} mark @param {"x" | "y"} name @returns {ArrayLike<number>[]} */
function valuesOf(mark, name) {
  if (mark.kind !== "bars") return FIELDS[name].map((field) => mark[field] ?? []);
  if (mark.horizontal === (name === "x")) return [mark.base, mark.value];
  const edge = (/** @type {number} */ side) =>
    Array.from(mark.at, (at, i) => at + side * mark.width[i]);
  return [edge(-0.5), edge(0.5)];
}

/** @param {Chart} chart @param {"x" | "y"} name @returns {[number, number]} */
function domainOf(chart, name) {
  const { categories, domain, log, zero } = chart[name];
  if (categories)
    return name === "x" ? [-0.5, categories.length - 0.5] : [categories.length - 0.5, -0.5];
  if (domain && domain[0] !== domain[1]) return domain;
  let [low, high] = zero && !log ? [0, 0] : [Infinity, -Infinity];
  for (const values of chart.marks.flatMap((mark) => valuesOf(mark, name)))
    for (const value of Array.from(values))
      if (Number.isFinite(value) && (!log || value > 0))
        [low, high] = [Math.min(low, value), Math.max(high, value)];
  if (low > high) return log ? [1, 10] : [0, 1];
  if (high - low > 1e-12 * Math.abs(high)) return [low, high];
  const room = Math.abs(low) / 10 || 1;
  return log ? [low / 2, low * 2] : [low - room, low + room];
}

/** Where an axis's ticks are and what they say. @param {Axis} axis @param {number[]} domain @param {number} count How many fit. @param {number} letters */
function ticksOf({ categories, log, format }, domain, count, letters) {
  if (categories) {
    const stride = Math.ceil(categories.length / count);
    const ticks = categories.map((_, i) => i).filter((i) => i % stride === 0);
    /** @param {number} i */
    const tickFormat = (i, text = String(categories[i])) =>
      text.length > letters * (letters < 8 ? stride : 1) ? `${text.slice(0, letters - 1)}…` : text;
    return { ticks, tickFormat };
  }
  const decades = log && Math.abs(Math.log10(domain[1] / domain[0])) > 0.5; // or none may be named
  const scale = (decades ? scaleLog() : scaleLinear()).domain(domain);
  const named = decades ? scale.tickFormat(count) : () => "every one";
  const ticks = scale
    .ticks(count)
    .filter((tick) => named(tick) && (format !== "integer" || Number.isInteger(tick)));
  /** @param {number} tick */
  const tickFormat = (tick) =>
    withMinus(writeNumber(format === "percent" ? 100 * tick : tick, TICK_DIGITS)) +
    (format === "percent" ? "%" : "");
  return { ticks, tickFormat };
}

/** A word can be cut short, but a number cannot, so some are left out instead. @param {string[]} categories */
const longestNumber = (categories) =>
  max(categories.map(String), (text) => (/^[−\d.,e+-]+%?$/.test(text) ? text.length : 0)) ?? 0;

/** An axis's name, cut short at its end rather than clipped at both. @param {string} label @param {number} room */
function within(label, room) {
  const letters = Math.floor(room / (0.9 * LETTER)); // letters are narrower than digits
  return label.length > letters ? `${label.slice(0, letters - 1)}…` : label || null;
}

/** Widen one domain, so that a unit is as long on both axes. @param {number[][]} domains @param {number[]} lengths */
function squared(domains, lengths) {
  const unit = Math.max(...domains.map(([low, high], i) => (high - low) / lengths[i]));
  return domains.map(([low, high], i) =>
    [-1, 1].map((side) => (low + high + side * unit * lengths[i]) / 2),
  );
}

/** @param {Chart} chart @param {{ width: number, height: number }} size @param {number | undefined} row The focused one. */
export function plotChart(chart, size, row) {
  const { width, height } = unscaled(size);
  const margins = { marginTop: 8, marginRight: 16, marginBottom: chart.x.label ? 36 : 22 };
  const tall = height - margins.marginTop - margins.marginBottom;
  let [across, up] = /** @type {number[][]} */ ([domainOf(chart, "x"), domainOf(chart, "y")]);
  const free = !chart.x.categories && !(chart.x.domain && chart.y.domain);
  if (chart.square && free) [across, up] = squared([across, up], [width - 70, tall]);

  const rows = chart.y.categories ? Math.floor(tall / LINE) : tall / 45;
  const y = ticksOf(chart.y, up, Math.max(rows, 2), Math.floor((0.35 * width) / LETTER));
  const longest = max(y.ticks, (tick) => y.tickFormat(tick).length) ?? 0;
  const marginLeft = 10 + LETTER * longest + (chart.y.label ? 18 : 0);
  let wide = width - marginLeft - margins.marginRight;
  if (chart.square && !free)
    wide = Math.min(wide, 1.25 * tall * Math.abs((across[1] - across[0]) / (up[1] - up[0])));

  const digits = max(ticksOf(chart.x, across, 5, 1).ticks, (tick) => writeNumber(tick).length) ?? 0;
  const columns = chart.x.categories
    ? Math.floor(wide / Math.max(22, 6 + LETTER * longestNumber(chart.x.categories)))
    : Math.min(wide / (40 + LETTER * digits), MOST_TICKS);
  const letters = wide / Math.min(chart.x.categories?.length ?? 1, columns) / LETTER;
  const x = ticksOf(chart.x, across, Math.max(columns, 2), Math.max(Math.floor(letters), 3));

  /** @param {Axis} axis @param {number[]} domain @returns {Plot.ScaleOptions} */
  const scale = ({ log, categories }, domain) => ({
    type: log ? "log" : "linear",
    domain,
    inset: categories ? 0 : 5,
  });
  const look = /** @type {const} */ ({
    tickSize: 0,
    tickPadding: 5,
    labelAnchor: "center",
    labelArrow: "none",
  });
  const grid = { stroke: "var(--line)", strokeOpacity: 1 };
  return magnified({
    ...margins,
    marginLeft,
    width: marginLeft + wide + margins.marginRight,
    height,
    className: "chart",
    style: { fontSize: "11px", color: "var(--muted)" },
    clip: true,
    x: scale(chart.x, across),
    y: scale(chart.y, up),
    marks: [
      chart.x.categories ? null : Plot.gridX(x.ticks, grid),
      chart.y.categories ? null : Plot.gridY(y.ticks, grid),
      Plot.axisX(x.ticks, {
        ...look,
        text: (tick) => x.tickFormat(tick),
        label: within(chart.x.label, wide + 2 * margins.marginRight),
        labelOffset: 31,
      }),
      Plot.axisY(y.ticks, {
        ...look,
        text: (tick) => y.tickFormat(tick),
        label: within(chart.y.label, tall + 2 * margins.marginTop),
      }),
      ...chart.marks.map((mark) => plotMark(mark, row)),
      badges(shapedAmong(chart.marks, true)),
    ],
  });
}
