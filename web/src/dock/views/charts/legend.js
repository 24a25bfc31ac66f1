/** A chart's legend: one entry for each name among its marks. */

import { html, nothing, svg } from "lit";
import { SHAPES } from "../../../stage/palette.js";
import { scale } from "../../../theme.js";
import { groupsOf } from "../colours.js";
import { widthOf } from "./badges.js";
import "./legend.css";

/**
 * @import { Mark } from "../figure.js"
 * @import { Shaped } from "./badges.js"
 */

/** @param {number} shape @param {string} fill @param {string} outline */
const symbol = (shape, fill, outline) =>
  svg`<path d=${SHAPES[shape]} transform="translate(10 6) scale(3.3)" fill=${fill} stroke=${outline} stroke-width=${fill === "none" ? 0.4 : 0.7} paint-order="stroke"></path>`;

/** @param {Mark} mark @param {{ variable: string, shape: number }} group @param {Shaped} shaped */
function swatch(mark, { variable, shape }, shaped) {
  const { kind, dashed, hollow } = mark;
  const colour = `var(--${variable})`;
  if (kind === "points")
    return hollow ? symbol(shape, "none", colour) : symbol(shape, colour, "none");
  const sample = ["line", "rule", "segments"].includes(kind)
    ? svg`<path d="M0 6h20" stroke=${colour} stroke-width=${widthOf(mark)} stroke-dasharray=${dashed ? "4 2" : "none"}></path>`
    : svg`<rect x="2" width="16" height="12" fill=${colour} opacity=${kind === "bars" ? (mark.opacity ?? 0.85) : 0.35}></rect>`;
  return [sample, shaped.has(mark) ? symbol(shape, colour, "var(--paper)") : nothing];
}

/** @param {Mark[]} marks @param {Shaped} shaped */
export function legendOf(marks, shaped) {
  const entries = new Map();
  for (const mark of marks.filter(({ name }) => name)) {
    const groups = groupsOf(mark, 0);
    for (const group of groups) {
      const name = groups.length > 1 ? `${mark.name}: ${group.label}` : mark.name;
      entries.set(name, swatch(mark, group, shaped));
    }
  }
  const items = [...entries].map(
    ([name, sample]) =>
      html`<li><svg viewBox="0 0 20 12" width=${20 * scale()} height=${12 * scale()} aria-hidden="true">${sample}</svg><span>${name}</span></li>`,
  );
  return items.length ? html`<ul class="chart-legend" aria-label="Legend">${items}</ul>` : nothing;
}
