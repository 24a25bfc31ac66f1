/** The keyboard's hold on a chart: a slider on each handle, and one that walks the linked points. */

import { range, sort } from "d3-array";
import { html, nothing } from "lit";
import { focusOn } from "../../../actions.js";
import { store } from "../../../state.js";
import { scale } from "../../../theme.js";
import { onAxis, placeOf } from "./describe.js";

/**
 * @import { Host, Mark } from "../figure.js"
 * @import { Chart, Drawn } from "./plot.js"
 */

const STEPS = 50; // of an arrow key, from one end of an axis to the other
/** @type {Record<string, number>} */
const KEYS = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -Infinity,
  End: Infinity,
};

/** @param {Chart} chart */
export const handlesOf = ({ marks }) => marks.filter(({ option }) => option);

/** @param {Mark} handle */
export const axisOf = (handle) => (handle.x ? "x" : "y");

/** How far from the plot's corner a value is on the screen. @param {Drawn} plot @param {"x" | "y"} axis @param {number} value */
export const pixelOf = (plot, axis, value) => plot.scale(axis)?.apply(value) * scale();

/** The value at a pixel, or at the nearer end of the axis. @param {Drawn} plot @param {"x" | "y"} axis @param {number} pixel */
export function valueAt(plot, axis, pixel) {
  const along = plot.scale(axis);
  const [low, high] = sort(along?.range ?? []);
  return Number(along?.invert?.(Math.max(low, Math.min(pixel / scale(), high))).toPrecision(6));
}

/** Choose a row, or let go of it if it is chosen. @param {number} row */
export const toggleRow = (row) => focusOn(row === store.scene.focus?.row ? undefined : { row });

/**
 * @param {{ label: string, text: string, value: number, ends: number[], at: number[], move: (steps: number) => void, press?: () => void }} grip
 */
function slider({ label, text, value, ends, at, move, press }) {
  /** @param {KeyboardEvent} event */
  const pressed = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in KEYS) move(KEYS[event.key]);
    else if (press && ["Enter", " "].includes(event.key)) press();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  return html`<div class="chart-grip" role="slider" tabindex="0" aria-label=${label}
    aria-valuemin=${ends[0]} aria-valuemax=${ends[1]} aria-valuenow=${value} aria-valuetext=${text}
    style="--x: ${at[0]}px; --y: ${at[1]}px" @keydown=${pressed}></div>`;
}

/** @param {Chart} chart @param {Drawn} plot @param {Host} host */
export function handleGrips(chart, plot, host) {
  return handlesOf(chart).map((handle, place, all) => {
    const axis = axisOf(handle);
    const [value] = handle[axis];
    const [[start, end], across] = [axis, axis === "x" ? "y" : "x"].map((name) =>
      [...(plot.scale(/** @type {"x" | "y"} */ (name))?.range ?? [])].map((px) => px * scale()),
    );
    /** @param {number} steps */
    const move = (steps) =>
      host.nudge(handle.option, value, (from) =>
        valueAt(plot, axis, pixelOf(plot, axis, from) + (steps * (end - start)) / STEPS),
      );
    const at = [pixelOf(plot, axis, value), (across[0] + across[1]) / 2];
    return slider({
      label: `The line ${all.length > 1 ? `numbered ${place + 1} ` : ""}on ${chart[axis].label}`,
      text: onAxis(chart[axis], value),
      value,
      ends: sort(plot.scale(axis)?.domain ?? []),
      at: axis === "x" ? at : at.reverse(),
      move,
    });
  });
}

/** @param {Chart} chart @param {Drawn} plot @param {number | undefined} row The one that the grip is on. @param {(row: number) => void} goTo */
export function pointGrip(chart, plot, row, goTo) {
  const linked = chart.marks
    .filter(({ rows }) => rows)
    .flatMap((mark) => range(mark.rows.length).map((i) => ({ mark, i, row: mark.rows[i] })))
    .filter(({ mark, i }) => Number.isFinite(mark.x[i] + mark.y[i]));
  const once = new Map(linked.map((point) => [point.row, point])); // a row may be drawn twice
  const points = sort(once.values(), ({ mark, i }) => mark.x[i]);
  if (!points.length) return nothing;
  const place = Math.max(
    points.findIndex((point) => point.row === row),
    0,
  );
  const { mark, i, row: here } = points[place];
  const chosen = here === store.scene.focus?.row ? ", chosen" : "";
  return slider({
    label: `Points of ${chart.title || "the chart"}. Enter chooses one`,
    text: `Row ${here + 1}${chosen}: ${placeOf(chart, mark, i)}`,
    value: place + 1,
    ends: [1, points.length],
    at: [pixelOf(plot, "x", mark.x[i]), pixelOf(plot, "y", mark.y[i])],
    move: (steps) => goTo(points[Math.max(0, Math.min(place + steps, points.length - 1))].row),
    press: () => toggleRow(here),
  });
}
