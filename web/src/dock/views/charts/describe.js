/** A chart in words, for those who cannot see it: its axes, and the main figures of each series. */

import { extent, greatest, least, range } from "d3-array";
import { groupsOf } from "../colours.js";
import { write } from "../numbers.js";

/**
 * @import { Mark } from "../figure.js"
 * @import { Axis, Chart } from "./plot.js"
 * @typedef {(mark: Mark, items: number[], chart: Chart) => string} Describe
 */

const MOST_SERIES = 10;
const MOST_LISTED = 10; // bars or labels
const MOST_POINTS = 4;
const MOST_CELLS = 16;

/** @type {Record<string, string>} What a colour says of a mark that has no name. */
const ROLES = { train: "Training", test: "Test", truth: "Truth" };

/** @param {Axis} axis @param {number} value */
export const onAxis = ({ categories, format }, value) =>
  categories?.[Math.round(value)] ?? write(value, format);

/** @param {Axis} axis @param {number[]} values */
function span(axis, values) {
  const [low, high] = extent(values).map((end) => onAxis(axis, end ?? 0));
  return low === high ? low : `${low} to ${high}`;
}

/** @param {Chart} chart @param {Mark} mark @param {number} i */
export const placeOf = ({ x, y }, mark, i) => `${onAxis(y, mark.y[i])} at ${onAxis(x, mark.x[i])}`;

/** @type {Describe} */
function region(mark, items, chart) {
  const [across, up] = /** @type {const} */ (["x", "y"]).map((name) => {
    const values = items.map((i) => mark[name][i]);
    return `${chart[name].label || name} ${span(chart[name], values)}`;
  });
  return `${across} and ${up}`;
}

/** @type {Describe} */
function line(mark, items, chart) {
  const ends = [items[0], items[items.length - 1]];
  const [first, last] = ends.map((i) => placeOf(chart, mark, i));
  const turns = Object.entries({ lowest: least, highest: greatest }).map(([word, find]) => {
    const at = find(items, (i) => mark.y[i]) ?? 0;
    const isEnd = ends.some((end) => mark.y[end] === mark.y[at]);
    return isEnd ? "" : `, ${word} ${placeOf(chart, mark, at)}`;
  });
  return `a line from ${first} to ${last}${turns.join("")}`;
}

/** @type {Describe} */
function bars(mark, items, { x, y }) {
  const [along, up] = mark.horizontal ? [y, x] : [x, y];
  /** @param {number} i */
  const size = (i) => mark.value[i] - mark.base[i];
  /** @param {number} i */
  const bar = (i) =>
    `${onAxis(up, size(i))} ${along.categories ? "for" : "at"} ${onAxis(along, mark.at[i])}`;
  if (items.length <= MOST_LISTED) return items.map(bar).join(", ");
  return `${items.length} bars, the largest ${bar(greatest(items, (i) => Math.abs(size(i))) ?? 0)}`;
}

/** @param {Mark} mark @param {Chart} chart */
function heat(mark, chart) {
  const { values, width, height, text } = mark;
  /** @param {"x" | "y"} name @param {number} share */
  const at = (name, share, [start, end] = mark[name]) =>
    `${chart[name].label} ${onAxis(chart[name], start + share * (end - start))}`;
  /** @param {number} i */
  const cell = (i) =>
    `${text?.[i] ?? write(values[i], "number")} at ${at("y", (Math.floor(i / width) + 0.5) / height)}, ${at("x", ((i % width) + 0.5) / width)}`;
  const cells = range(values.length).filter((i) => Number.isFinite(values[i]));
  if (!cells.length) return "an empty heat map";
  if (text && cells.length <= MOST_CELLS) return `a heat map with ${cells.map(cell).join("; ")}`;
  return `a heat map, deepest with ${cell(greatest(cells, (i) => (mark.diverging ? Math.abs(values[i]) : values[i])) ?? 0)}`;
}

/** @type {Record<string, Describe>} Segments and rectangles only annotate the other marks. */
const KINDS = {
  line,
  bars,
  points: (mark, items, chart) =>
    items.length <= MOST_POINTS
      ? `${items.length > 1 ? "points" : "a point"}, ${items.map((i) => placeOf(chart, mark, i)).join(", ")}`
      : `${items.length} points over ${region(mark, items, chart)}`,
  shape: (mark, items, chart) => `an outline over ${region(mark, items, chart)}`,
  band: (mark, items, { y }) =>
    `a band over ${span(
      y,
      items.flatMap((i) => [mark.low[i], mark.high[i]]),
    )}`,
  rule: (mark, items, chart) => {
    const name = mark.x ? "x" : "y";
    const places = items.map((i) => onAxis(chart[name], mark[name][i])).join(" and ");
    return `a ${mark.option ? "movable " : ""}line where ${chart[name].label || name} is ${places}`;
  },
  labels: (mark, items) =>
    `labelled ${items
      .slice(0, MOST_LISTED)
      .map((i) => mark.text[i])
      .join(", ")}`,
};

/** A phrase for each of a mark's classes, or one. @param {Mark} mark @param {Chart} chart */
function phrasesOf(mark, chart) {
  if (mark.kind === "heat") return [heat(mark, chart)];
  const isGuide = mark.kind === "rule" && !mark.name && !mark.option;
  if (!(mark.kind in KINDS) || isGuide) return [];
  /** @type {Float64Array[]} */
  const fields = [mark.x, mark.y, mark.at, mark.value, mark.low, mark.high].filter(Boolean);
  return groupsOf(mark, fields[0].length).flatMap(({ items, label }) => {
    const known = items.filter((i) => fields.every((field) => Number.isFinite(field[i])));
    const name = mark.name || (label === undefined ? ROLES[mark.color] : `Class ${label}`);
    const words = known.length ? KINDS[mark.kind](mark, known, chart) : "";
    return words ? [name ? `${name}: ${words}` : words] : [];
  });
}

/** @param {Chart} chart */
export function describe(chart) {
  const { title, x, y, marks } = chart;
  const named = marks.filter(({ name }) => name);
  /** Such as the dots and the band that go with a line. @param {Mark} mark */
  const repeats = ({ color, classes, option }) =>
    !classes && !option && named.some((other) => other.kind === "line" && other.color === color);
  const others = marks.filter((mark) => !mark.name && !repeats(mark));
  const series = [...named, ...others].flatMap((mark) => phrasesOf(mark, chart));
  const more = series.length - MOST_SERIES;
  return [
    title,
    [y.label, x.label].filter(Boolean).join(" against "),
    ...series.slice(0, MOST_SERIES).map((words) => words[0].toUpperCase() + words.slice(1)),
    more > 0 && `And ${more} more`,
  ]
    .filter(Boolean)
    .map((sentence) => `${sentence}.`)
    .join(" ");
}
