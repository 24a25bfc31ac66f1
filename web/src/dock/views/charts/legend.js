/** A chart's legend: one entry for each name among its marks. */

import { html, svg } from "lit";
import { SHAPES } from "../../../stage/palette.js";
import { groupsOf } from "../colours.js";

/** @import { Mark } from "../figure.js" */

/** @param {Mark} mark @param {{ variable: string, shape: number }} group */
function swatch({ kind, dashed, hollow }, { variable, shape }) {
  const colour = `var(--${variable})`;
  if (kind === "points")
    return svg`<path d=${SHAPES[shape]} transform="translate(8 6) scale(3.5)" fill=${hollow ? "none" : colour} stroke=${colour} stroke-width="0.35"></path>`;
  if (["line", "rule", "segments"].includes(kind))
    return svg`<path d="M0 6h16" stroke=${colour} stroke-width="2" stroke-dasharray=${dashed ? "4 2" : "none"}></path>`;
  return svg`<rect x="2" y="1" width="12" height="10" fill=${colour} opacity=${kind === "bars" ? 0.85 : 0.35}></rect>`;
}

/** @param {Mark[]} marks */
export function legendOf(marks) {
  const entries = new Map();
  for (const mark of marks.filter(({ name }) => name)) {
    const groups = groupsOf(mark, 0);
    for (const group of groups) {
      const name = groups.length > 1 ? `${mark.name}: ${group.label}` : mark.name;
      entries.set(name, swatch(mark, group));
    }
  }
  return [...entries].map(
    ([name, sample]) =>
      html`<li><svg width="16" height="12" aria-hidden="true">${sample}</svg><span>${name}</span></li>`,
  );
}
