/** One frame of the stage's canvas. */

import { subjectOf } from "../engine/results.js";
import { currentClasses, currentLayout, desk, engine, screenFor, store } from "../state.js";
import { Backdrop } from "./backdrop.js";
import { drawCurve, drawResiduals } from "./curve.js";
import { heatRange } from "./heat.js";
import { Marks } from "./marks.js";
import { overlayPicture } from "./overlay.js";
import { readPalette } from "./palette.js";
import { pointsOf } from "./points.js";
import { scalesOf } from "./view.js";

/** The latest picture, unless it shows other data altogether. */
export function currentPicture() {
  const { picture } = engine;
  return picture && picture.subject === subjectOf(store.scene) ? picture : null;
}

export function currentPoints() {
  const { scene } = store;
  return pointsOf(scene, engine.rowsOf(scene), engine.fit);
}

export class Painter {
  #context;
  #palette;
  #backdrop = new Backdrop();
  #marks = new Marks();
  /** @type {unknown[]} What the canvas shows now. */
  #shown = [];

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#context = /** @type {CanvasRenderingContext2D} */ (
      canvas.getContext("2d", { alpha: false })
    );
    this.#palette = readPalette(canvas);
  }

  readTheme() {
    this.#palette = readPalette(this.#context.canvas);
  }

  paint(screen = screenFor(store.scene), picture = overlayPicture() ?? currentPicture()) {
    const { scene } = store;
    const [context, palette] = [this.#context, this.#palette];
    const showing = [
      scene,
      engine.rowsOf(scene),
      engine.fit,
      picture,
      picture?.bands.length,
      palette,
      desk.size,
    ];
    if (showing.every((part, i) => part === this.#shown[i])) return;
    this.#shown = showing;

    const { canvas } = context;
    const { width, height } = screen;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const scales = scalesOf(screen, screen);
    const classify = scene.task === "classification";
    const { kind } = currentLayout();
    // Mistakes and residuals belong to the model's own picture.
    const points = overlayPicture() ? pointsOf(scene, engine.rowsOf(scene), null) : currentPoints();
    const heat = kind === "heat" ? heatRange(points) : null;
    const look = {
      palette,
      classify,
      heat,
      density: width / desk.size.width,
      width: desk.size.width,
    };
    context.fillStyle = palette.paper;
    context.fillRect(0, 0, width, height);

    if (picture?.draft.surface.codes || picture?.draft.surface.values) {
      const classes = currentClasses();
      const inks = picture.fit.classes?.map((label) => classes.indexOf(label)) ?? [];
      const image = this.#backdrop.image(picture, palette, inks, heat ?? [0, 1], look.density);
      // The picture lags the view during a pan, so it goes where its own corners now are.
      const [left, right] = picture.screen.x.map(scales.x);
      const [bottom, top] = picture.screen.y.map(scales.y);
      context.setTransform(
        (right - left) / image.width,
        0,
        0,
        (top - bottom) / image.height,
        left,
        bottom,
      );
      context.drawImage(image, 0, 0);
      context.resetTransform();
    }
    if (picture && kind === "curve") drawResiduals(context, points, scales, look);
    this.#marks.draw(context, points, scales, look);
    if (picture && kind === "curve") drawCurve(context, picture, scales, look);
    const chosen = points.find(({ row }) => row === scene.focus?.row);
    if (chosen) ring(context, scales.x(chosen.x), scales.y(chosen.y), look);
    const { x, y } = scene.focus ?? {};
    if (x !== undefined && y !== undefined && (x !== chosen?.x || y !== chosen.y))
      ring(context, scales.x(x), scales.y(y), look, 7);
    canvas.dataset.picture = picture ? (picture.sharp ? "sharp" : "draft") : "none";
  }
}

/** @param {CanvasRenderingContext2D} context @param {number} x @param {number} y @param {import("./curve.js").Look} look */
function ring(context, x, y, { palette, density }, radius = 11) {
  context.beginPath();
  context.arc(x, y, radius * density, 0, 2 * Math.PI);
  Object.assign(context, { strokeStyle: palette.paper, lineWidth: 6 * density }).stroke();
  Object.assign(context, { strokeStyle: palette.accent, lineWidth: 3 * density }).stroke();
}
