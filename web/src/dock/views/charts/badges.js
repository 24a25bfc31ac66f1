/** Small shapes along series that only their colours would otherwise tell apart. */

import { group, max, range } from "d3-array";
import { create } from "d3-selection";
import { SHAPES } from "../../../stage/palette.js";
import { groupsOf } from "../colours.js";

/**
 * @import { Dimensions, RenderFunction, ScaleFunctions } from "@observablehq/plot"
 * @import { Mark } from "../figure.js"
 * @typedef {Map<Mark, "badges" | "points">} Shaped What bears each such mark's shape.
 */

/** @type {Record<string, string>} Marks of one family look alike. */
const FAMILIES = { line: "stroke", rule: "stroke", bars: "fill", band: "fill" };
const PLAIN = ["ink", "muted"]; // these are the series without a shape
const SIZE = 3.2;
const INSET = 8; // pixels from the frame

/** @param {Mark} mark */
const coloursOf = (mark) => groupsOf(mark, 0).map(({ variable }) => variable);

/** @param {Mark} mark */
export const widthOf = ({ kind, width }) => (kind === "line" ? width : 1.5);

/** @param {Mark[]} marks @param {boolean} byClass Whether a class's marks count without a name. @returns {Shaped} */
export function shapedAmong(marks, byClass) {
  // A class's curve stands for the bars under it.
  const lead = marks.some(({ kind, classes }) => kind === "line" && classes) ? "line" : "bars";
  /** @param {Mark} mark */
  const isSeries = ({ kind, name, classes }) =>
    kind in FAMILIES && (name || (byClass && kind === lead && classes?.labels.length === 1));
  const alike = group(
    marks.filter(isSeries),
    (mark) => `${FAMILIES[mark.kind]} ${mark.dashed} ${Math.round(widthOf(mark))}`,
  );
  const dotted = marks
    .filter(({ kind, hollow }) => kind === "points" && !hollow)
    .map((mark) => String(coloursOf(mark)));
  return new Map(
    [...alike.values()]
      .filter((series) => new Set(series.flatMap(coloursOf)).size > 1)
      .flat()
      .filter((mark) => !PLAIN.includes(coloursOf(mark)[0]))
      .map((mark) => {
        const hasPoints = mark.kind === "line" && dotted.includes(String(coloursOf(mark)));
        return [mark, hasPoints ? "points" : "badges"];
      }),
  );
}

/** @param {Shaped} shaped @returns {RenderFunction} A mark for Plot. */
export function badges(shaped) {
  const marks = [...shaped.keys()].filter((mark) => shaped.get(mark) === "badges");
  return (_index, scales, _values, dimensions) => {
    const layer = create("svg:g")
      .attr("stroke", "var(--paper)")
      .attr("stroke-width", 0.7)
      .attr("paint-order", "stroke")
      .attr("pointer-events", "none");
    for (const [turn, mark] of marks.entries()) {
      const { length } = mark.at ?? mark.x ?? mark.y;
      const each = marks.length > 4 || ["rule", "band"].includes(mark.kind) ? 1 : 3;
      for (const { items, variable, shape } of groupsOf(mark, length)) {
        const places = placesOn(mark, items, scales, dimensions);
        // Staggered, so that series that run together do not hide each other's.
        const shares = range(each).map((i) => (i + (turn + 1) / (marks.length + 1)) / each);
        const chosen = new Set(shares.map((share) => places[Math.floor(share * places.length)]));
        for (const [x, y] of places.length ? chosen : [])
          layer
            .append("path")
            .attr("d", SHAPES[shape])
            .attr("fill", `var(--${variable})`)
            .attr("transform", `translate(${x} ${y}) scale(${SIZE})`);
      }
    }
    return /** @type {SVGElement} */ (layer.node());
  };
}

/**
 * The pixels within the frame at which a shape would plainly belong to this mark.
 * @param {Mark} mark @param {number[]} items @param {ScaleFunctions} scales @param {Dimensions} frame
 */
function placesOn(mark, items, { x = Number, y = Number }, frame) {
  const [left, right] = [frame.marginLeft, frame.width - frame.marginRight];
  const [top, bottom] = [frame.marginTop, frame.height - frame.marginBottom];
  /** @param {(i: number) => number} size */
  const larger = (size) => {
    const most = max(items, (i) => Math.abs(size(i))) ?? 0;
    return items.filter((i) => Math.abs(size(i)) > 0.15 * most);
  };
  /** @type {Record<string, () => number[][]>} */
  const kinds = {
    line: () => filledIn(items.map((i) => [x(mark.x[i]), y(mark.y[i])])),
    rule: () =>
      filledIn(
        mark.x
          ? [top + INSET, bottom - INSET].map((end) => [x(mark.x[0]), end])
          : [left + INSET, right - INSET].map((end) => [end, y(mark.y[0])]),
      ),
    band: () =>
      larger((i) => mark.high[i] - mark.low[i]).map((i) => [
        x(mark.x[i]),
        y((mark.low[i] + mark.high[i]) / 2),
      ]),
    bars: () =>
      larger((i) => mark.value[i] - mark.base[i]).map((i) => {
        const end = 0.2 * mark.base[i] + 0.8 * mark.value[i];
        return mark.horizontal ? [x(end), y(mark.at[i])] : [x(mark.at[i]), y(end)];
      }),
  };
  return kinds[mark.kind]().filter(([a, b]) => a > left && a < right && b > top && b < bottom);
}

/** A straight line has only its ends. @param {number[][]} places */
function filledIn(places) {
  if (places.length !== 2) return places;
  const [from, to] = places;
  return range(0, 1, 0.02).map((share) => from.map((start, i) => start + share * (to[i] - start)));
}
