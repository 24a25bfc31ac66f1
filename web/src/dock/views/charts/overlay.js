/** A view's marks in the stage's coordinates, with their legend. */

import * as Plot from "@observablehq/plot";
import { html, nothing } from "lit";
import { legendOf } from "./legend.js";
import { plotMark } from "./marks.js";

/** @param {import("../figure.js").Mark[]} marks @param {import("../../../scene/schema.js").View} view @param {{ width: number, height: number }} size */
export function plotOverlay(marks, view, size) {
  const plot = Plot.plot({
    ...size,
    margin: 0,
    x: { domain: view.x, axis: null },
    y: { domain: view.y, axis: null },
    style: { fontSize: "12px" },
    marks: marks.map((mark) => plotMark(mark, undefined)),
  });
  plot.ariaHidden = "true";
  const legend = legendOf(marks);
  return html`${plot}${legend.length ? html`<ul class="chart-legend">${legend}</ul>` : nothing}`;
}
