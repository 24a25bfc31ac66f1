/** Regression's picture: the fitted curve, and each point's residual. */

/**
 * @import { Picture } from "../engine/picture.js"
 * @import { Scales } from "./marks.js"
 * @import { Palette } from "./palette.js"
 * @import { Point } from "./points.js"
 * @typedef {{ palette: Palette, density: number }} Look
 */

/** A canvas drops a line that ends very far outside it. @param {number} pixel */
const near = (pixel) => Math.max(-1e5, Math.min(pixel, 1e5));

/** @param {CanvasRenderingContext2D} context @param {Point[]} points @param {Scales} scales @param {Look} look */
export function drawResiduals(context, points, scales, { palette, density }) {
  context.save();
  Object.assign(context, {
    fillStyle: palette.classes[1],
    globalAlpha: points.length > 1000 ? 0.25 : 0.65,
  });
  for (const { x, y, fitted } of points) {
    if (typeof fitted !== "number") continue;
    const [from, to] = [near(scales.y(y)), near(scales.y(fitted))];
    context.fillRect(Math.round(scales.x(x) - density / 2), from, Math.round(density), to - from);
  }
  context.restore();
}

/** @param {CanvasRenderingContext2D} context @param {Picture} picture @param {Scales} scales @param {Look} look */
export function drawCurve(context, picture, scales, { palette, density }) {
  const { window, surface } = picture.bands[0] ?? picture.draft;
  const step = (window.x[1] - window.x[0]) / window.width;
  context.beginPath();
  surface.curve?.forEach((value, i) => {
    context.lineTo(scales.x(window.x[0] + (i + 0.5) * step), near(scales.y(value)));
  });
  Object.assign(context, {
    strokeStyle: palette.ink,
    lineWidth: 2.2 * density,
    lineJoin: "round",
  }).stroke();
}
