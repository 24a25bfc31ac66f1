/** The colours of a heat map, which its background and its points share. */

import { extent } from "d3-array";
import { interpolateViridis } from "d3-scale-chromatic";

/** @import { Point } from "./points.js" */

const HEAT_STEPS = 64;
export const HEAT = Array.from({ length: HEAT_STEPS }, (_, i) =>
  interpolateViridis(i / (HEAT_STEPS - 1)),
);

/** The colours span the points' own targets. @param {Point[]} points @returns {[number, number]} */
export function heatRange(points) {
  const [low = 0, high = 1] = extent(points, ({ label }) => Number(label));
  return [low, high > low ? high : low + 1];
}

/** @param {number} value @param {[number, number]} range */
export const heatStep = (value, [low, high]) =>
  Math.max(0, Math.min(Math.floor((HEAT_STEPS * (value - low)) / (high - low)), HEAT_STEPS - 1));
