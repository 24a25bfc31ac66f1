/** Each class's shape, and the theme's colours as the canvas needs them. */

import { MOST_CLASSES } from "../scene/schema.js";

/** @param {number} corners @param {number[]} radii Taken in turn. @param {number} [turn] In full turns. */
function polygon(corners, radii, turn = 0) {
  const points = Array.from({ length: corners }, (_, i) => {
    const [angle, radius] = [2 * Math.PI * (i / corners + turn), radii[i % radii.length]];
    return `${(radius * Math.sin(angle)).toFixed(2)} ${(-radius * Math.cos(angle)).toFixed(2)}`;
  });
  return `M${points.join("L")}Z`;
}

/** SVG paths of about equal weight, with the circle's radius as 1. */
export const SHAPES = [
  "M1 0A1 1 0 1 1-1 0A1 1 0 1 1 1 0Z",
  polygon(3, [1.4]),
  polygon(4, [1.25], 1 / 8),
  polygon(4, [1.3]),
  polygon(3, [1.4], 1 / 2),
  "M-.45-1.2h.9v.75h.75v.9h-.75v.75h-.9v-.75h-.75v-.9h.75Z",
  polygon(10, [1.5, 0.7]),
  polygon(3, [1.4], 1 / 4),
  polygon(8, [1.5, 0.65], 1 / 8),
  polygon(3, [1.4], 3 / 4),
];

/** @typedef {{ paper: string, ink: string, accent: string, classes: string[] }} Palette */

/** @param {HTMLElement} probe An element in the page, whose `color` may be overwritten. @returns {Palette} */
export function readPalette(probe) {
  /** @param {string} name */
  const read = (name) => {
    probe.style.color = `var(--${name})`;
    return getComputedStyle(probe).color;
  };
  const classes = Array.from({ length: MOST_CLASSES }, (_, i) => read(`class-${i}`));
  return { paper: read("paper"), ink: read("ink"), accent: read("accent"), classes };
}
