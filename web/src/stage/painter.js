/** One frame of the stage's canvas. */

import { subjectOf } from "../engine/results.js";
import { currentClasses, desk, engine, screenFor, store } from "../state.js";
import { Backdrop } from "./backdrop.js";
import { drawCurve, drawResiduals } from "./curve.js";
import { Marks } from "./marks.js";
import { readPalette } from "./palette.js";
import { pointsOf } from "./points.js";
import { scalesOf } from "./view.js";

/** The latest picture, unless it shows other data altogether. */
export function currentPicture() {
  const { picture } = engine;
  return picture && subjectOf(picture.fit.scene) === subjectOf(store.scene) ? picture : null;
}

export function currentPoints() {
  const { scene } = store;
  return pointsOf(scene, engine.sourceFor(scene)?.rows ?? null, engine.fit);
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

  paint() {
    const { scene } = store;
    const [context, palette, picture] = [this.#context, this.#palette, currentPicture()];
    const screen = screenFor(scene);
    const showing = [
      scene,
      engine.sourceFor(scene),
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
    const look = { palette, classify, density: width / desk.size.width, width: desk.size.width };
    context.fillStyle = palette.paper;
    context.fillRect(0, 0, width, height);

    const points = currentPoints();
    if (picture && classify) {
      const classes = currentClasses();
      const inks = picture.fit.classes?.map((label) => classes.indexOf(label)) ?? [];
      const image = this.#backdrop.image(picture, palette, inks, look.density);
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
    if (picture && !classify) drawResiduals(context, points, scales, look);
    this.#marks.draw(context, points, scales, look);
    if (picture && !classify) drawCurve(context, picture, scales, look);
    canvas.dataset.picture = picture ? (picture.sharp ? "sharp" : "draft") : "none";
  }
}
