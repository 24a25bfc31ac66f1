/** A mark's colours, as CSS that follows the theme. */

import { currentClasses } from "../../state.js";

/**
 * @import { Label } from "../../scene/schema.js"
 * @import { Mark } from "./figure.js"
 */

/** @type {Record<string, string>} The theme's variable for each role. */
const ROLES = {
  model: "accent",
  train: "class-1",
  test: "class-3",
  truth: "class-4",
  baseline: "muted",
  problem: "class-5",
  ink: "ink",
  muted: "muted",
};
// The first classes' colours come last, so that a series is not taken for a class.
const SERIES = [2, 5, 7, 6, 3, 4, 8, 9, 0, 1];

/** A class's position among the stage's colours and shapes, or −1. @param {Label} label */
export const inkOf = (label, classes = currentClasses()) =>
  classes.findIndex((each) => String(each) === String(label));

/**
 * A mark's items, in groups of one colour and shape. `variable` names the colour in theme.css.
 * @param {Mark} mark @param {number} count
 * @returns {{ items: number[], variable: string, shape: number, label?: Label }[]}
 */
export function groupsOf({ color, classes }, count) {
  const items = Array.from({ length: count }, (_, i) => i);
  if (!classes) {
    const series = `class-${SERIES[Number(color) % SERIES.length]}`;
    return [{ items, variable: typeof color === "number" ? series : ROLES[color], shape: 0 }];
  }
  const known = currentClasses();
  return classes.labels.map((label, code) => {
    const ink = inkOf(label, known);
    return {
      items: items.filter((i) => classes.codes[i] === code),
      variable: ink < 0 ? "muted" : `class-${ink}`,
      shape: Math.max(ink, 0),
      label,
    };
  });
}
