/** The points: filled for training, hollow for testing, and ringed where the model is wrong. */

import { HEAT, heatStep } from "./heat.js";
import { SHAPES } from "./palette.js";

/**
 * @import { Palette } from "./palette.js"
 * @import { Point } from "./points.js"
 * @typedef {{ x: (value: number) => number, y: (value: number) => number }} Scales
 */

const MOST_DRAWN = 12_000;

export class Marks {
  /** @type {Map<number, OffscreenCanvas>} */
  #sprites = new Map();
  /** @type {unknown[]} */
  #style = [];

  /**
   * @param {CanvasRenderingContext2D} context In the canvas's own pixels.
   * @param {Point[]} points @param {Scales} scales To those pixels.
   * @param {{ palette: Palette, density: number, width: number, classify: boolean, heat: [number, number] | null }} look
   */
  draw(context, points, scales, { palette, density, width, classify, heat }) {
    const crowding = points.length * Math.max(1, 700 / width) ** 2;
    const radius = crowding > 3000 ? 2.4 : crowding > 800 ? 3.2 : crowding > 150 ? 4 : 5;
    const style = [palette, density, radius];
    if (style.some((part, i) => part !== this.#style[i])) this.#sprites.clear();
    this.#style = style;

    const stride = Math.ceil(points.length / MOST_DRAWN);
    for (const test of [true, false]) {
      // Counted from the end, so the point just drawn is never the one that is skipped.
      for (let i = (points.length - 1) % stride; i < points.length; i += stride) {
        const point = points[i];
        if (point.test !== test) continue;
        const wrong = classify && point.fitted !== undefined && point.fitted !== point.label;
        const step = heat ? heatStep(Number(point.label), heat) : -1;
        const key =
          (heat ? SHAPES.length + step : point.ink) * 4 + (test ? 2 : 0) + (wrong ? 1 : 0);
        const image =
          this.#sprites.get(key) ??
          sprite(point, HEAT[step], wrong, radius * density, density, palette);
        this.#sprites.set(key, image);
        const half = image.width / 2;
        context.drawImage(
          image,
          Math.round(scales.x(point.x) - half),
          Math.round(scales.y(point.y) - half),
        );
      }
    }
  }
}

/** @param {Point} point @param {string | undefined} heat @param {boolean} wrong @param {number} radius @param {number} density @param {Palette} palette */
function sprite({ ink, test }, heat, wrong, radius, density, palette) {
  const half = Math.ceil((wrong ? 1.9 : 1.5) * radius + 2 * density);
  const canvas = new OffscreenCanvas(2 * half, 2 * half);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const shape = new Path2D(SHAPES[ink]);
  const colour = heat ?? palette.classes[ink] ?? palette.ink;
  const size = test ? 0.8 * radius : radius;
  context.translate(half, half);
  if (wrong) {
    context.arc(0, 0, 1.9 * radius, 0, 2 * Math.PI);
    Object.assign(context, { strokeStyle: palette.ink, lineWidth: 1.2 * density }).stroke();
  }
  if (heat && test) {
    // On a heat map the ring has the background's colour, so it needs an edge.
    context.arc(0, 0, size + 1.9 * density, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: palette.paper }).fill();
  }
  context.scale(size, size);
  Object.assign(context, {
    lineJoin: "round",
    fillStyle: test ? palette.paper : colour,
    strokeStyle: test ? colour : palette.paper,
    lineWidth: ((test ? 2.4 : 1.6) * density) / size,
  });
  context.stroke(shape);
  context.fill(shape);
  return canvas;
}
