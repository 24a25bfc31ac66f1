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

/** The model's picture, or the one that the open view shows in its place. */
export const shownPicture = () => overlayPicture() ?? currentPicture();

export function currentPoints() {
  const { scene } = store;
  return pointsOf(scene, engine.rowsOf(scene), engine.fit);
}

export class Painter {
  #context;
  #palette;
  #scale = 1;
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

  /** Take up the theme's colours. @param {number} scale How much larger to draw marks and lines. */
  restyle(scale) {
    this.#palette = readPalette(this.#context.canvas);
    this.#scale = scale;
  }

  /** Shade a picture that has just arrived, so that the next frame only has to copy it. */
  prepare() {
    const picture = shownPicture();
    // A heat map's colours need the points, which the frame works out anyway.
    if (picture?.draft.surface.codes) this.#shading(picture, null);
  }

  /** @param {import("../engine/picture.js").Picture} picture @param {[number, number] | null} heat */
  #shading(picture, heat) {
    const classes = currentClasses();
    const inks = picture.fit.classes?.map((label) => classes.indexOf(label)) ?? [];
    const density = (this.#scale * picture.screen.width) / desk.size.width;
    return this.#backdrop.image(picture, this.#palette, inks, heat ?? [0, 1], density);
  }

  paint(screen = screenFor(store.scene), picture = shownPicture()) {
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
      density: (this.#scale * width) / desk.size.width,
      width: desk.size.width / this.#scale,
    };
    context.fillStyle = palette.paper;
    context.fillRect(0, 0, width, height);

    if (picture && (picture.draft.surface.codes || picture.draft.surface.values)) {
      const image = this.#shading(picture, heat);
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
