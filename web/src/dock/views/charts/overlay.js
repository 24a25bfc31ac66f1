/** A view's marks in the stage's coordinates, with their legend. */

import { html } from "lit";
import { badges, shapedAmong } from "./badges.js";
import { legendOf } from "./legend.js";
import { plotMark } from "./marks.js";
import { magnified, unscaled } from "./scaling.js";

/** @param {import("../figure.js").Mark[]} marks @param {import("../../../scene/schema.js").View} view @param {{ width: number, height: number }} size */
export function plotOverlay(marks, view, size) {
  const shaped = shapedAmong(marks, false); // here a class's shape would be taken for a point
  const plot = magnified({
    ...unscaled(size),
    margin: 0,
    x: { domain: view.x, axis: null },
    y: { domain: view.y, axis: null },
    style: { fontSize: "12px" },
    marks: [...marks.map((mark) => plotMark(mark, undefined)), badges(shaped)],
  });
  return html`${plot}${legendOf(marks, shaped)}`;
}
