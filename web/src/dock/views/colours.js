/** A mark's colours, as CSS that follows the theme, and the shape that goes with each. */

import { currentClasses } from "../../state.js";

/**
 * @import { Label } from "../../scene/schema.js"
 * @import { Mark } from "./figure.js"
 */

/** @type {Record<string, [variable: string, shape: number]>} How each role looks. */
const ROLES = {
  model: ["accent", 0],
  train: ["class-1", 2],
  test: ["class-3", 3],
  truth: ["class-4", 4],
  baseline: ["muted", 0],
  problem: ["class-5", 5],
  ink: ["ink", 0],
  muted: ["muted", 0],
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
export function groupsOf({ color, classes, hollow }, count) {
  const items = Array.from({ length: count }, (_, i) => i);
  if (!classes) {
    const series = SERIES[Number(color) % SERIES.length];
    const [variable, shape] = ROLES[color] ?? [`class-${series}`, series];
    return [{ items, variable, shape: hollow ? 0 : shape }]; // a ring goes round any shape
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
