/** A heat map, as Plot's marks. */

import * as Plot from "@observablehq/plot";
import { extent } from "d3-array";
import { inkOf } from "../colours.js";
import { currentPalette } from "../palette.js";

/** @import { Mark } from "../figure.js" */

const GREY = "#808080"; // it suits both themes
const MOST_CELLS = 900; // a larger heat map is drawn as an image

/** @param {Mark} mark @returns {Plot.Markish} */
export function heat({ values, width, height, x, y, text, diverging, sides, limits }) {
  const [least = 0, most = 1] = limits ?? extent(values.filter(Number.isFinite));
  const [low, high] = diverging ? [0, Math.max(-least, most)] : [least, most];
  const { accent, classes } = currentPalette();
  // Signs have purple and green, as blue and orange would be read as the first two classes.
  const [below, above] = sides?.map(
    (/** @type {string | null} */ label) => classes[label === null ? -1 : inkOf(label)] ?? GREY,
  ) ?? [classes[4], diverging ? classes[2] : accent];
  /** @param {number} i */
  const share = (i) => Math.max(-1, Math.min((values[i] - low) / (high - low || 1), 1));
  const cells = Array.from(values, (_, i) => i);
  const colours = {
    fill: {
      value: (/** @type {number} */ i) => (share(i) < 0 && diverging ? below : above),
      scale: null,
    },
    fillOpacity: {
      value: (/** @type {number} */ i) =>
        0.04 + (text ? 0.5 : 0.85) * (diverging ? Math.abs(share(i)) : Math.max(share(i), 0)),
      scale: null,
    },
  };
  if (cells.length > MOST_CELLS)
    return Plot.raster(cells, {
      width,
      height,
      x1: x[0],
      x2: x[1],
      y1: y[0],
      y2: y[1],
      ...colours,
    });
  /** @param {number} offset */
  const across = (offset) => (/** @type {number} */ i) =>
    x[0] + (((i % width) + offset) * (x[1] - x[0])) / width;
  /** @param {number} offset */
  const up = (offset) => (/** @type {number} */ i) =>
    y[0] + ((Math.floor(i / width) + offset) * (y[1] - y[0])) / height;
  return [
    Plot.rect(cells, {
      x1: across(0),
      x2: across(1),
      y1: up(0),
      y2: up(1),
      inset: text ? 1 : 0,
      ...colours,
    }),
    text &&
      Plot.text(cells, {
        x: across(0.5),
        y: up(0.5),
        text: (i) => String(text[i]),
        fill: "var(--ink)",
        fontSize: width > 5 ? 11 : 14,
      }),
  ];
}
