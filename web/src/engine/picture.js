/** A model's surface over one view: first coarse, then band by band at the screen's resolution. */

import { subjectOf } from "./results.js";

/**
 * @import { Scene } from "../scene/schema.js"
 * @import { Fit, Surface, Window } from "./results.js"
 * @typedef {{ window: Window, firstRow: number, surface: Surface }} Band
 */

const COARSE = 256;
const BAND_MS = 25; // an edit waits for at most one band
const FEWEST_ROWS = 8;

/** The window that is painted while things move. @param {Window} screen */
export const coarse = (screen) => ({ ...screen, width: COARSE, height: COARSE });

/** @param {Scene} scene @param {Window} screen */
const sightOf = (scene, screen) =>
  JSON.stringify([subjectOf(scene), scene.data.table && scene.focus?.row, screen]);

export class Picture {
  /** @type {Band[]} From the bottom up. Each repeats the last row of the one before. */
  bands = [];
  #rowsPerBand = 64;
  #rowsDone = 0;
  #sight;

  /** @param {Fit} fit @param {Scene} scene @param {Window} screen @param {Surface} draft Painted in `coarse(screen)`. */
  constructor(fit, scene, screen, draft) {
    this.fit = fit;
    this.subject = subjectOf(scene);
    this.screen = screen;
    this.draft = {
      window: { ...screen, width: draft.width, height: draft.height },
      firstRow: 0,
      surface: draft,
    };
    this.#sight = sightOf(scene, screen);
  }

  /** Whether it is as fine as it will get. */
  get sharp() {
    return this.draft.surface.final || this.#rowsDone >= this.screen.height;
  }

  /** @param {Scene} scene @param {Window} screen */
  shows(scene, screen) {
    return this.#sight === sightOf(scene, screen);
  }

  /** @param {(window: Window) => Promise<Surface>} paint */
  async addBand(paint) {
    const { y, height } = this.screen;
    const firstRow = Math.max(this.#rowsDone - 1, 0);
    const end = this.draft.surface.curve ? height : Math.min(firstRow + this.#rowsPerBand, height);
    /** @param {number} row */
    const at = (row) => y[0] + ((y[1] - y[0]) * row) / height;
    /** @type {Window} */
    const window = { ...this.screen, y: [at(firstRow), at(end)], height: end - firstRow };
    const started = performance.now();
    this.bands.push({ window, firstRow, surface: await paint(window) });
    this.#rowsDone = end;
    // Some of a band's cost is fixed, so it is never cut to less than the draft's pixels.
    const fewest = Math.max(FEWEST_ROWS, COARSE ** 2 / this.screen.width);
    const affordable = (window.height * BAND_MS) / (performance.now() - started + 1);
    this.#rowsPerBand = Math.round(Math.max(fewest, Math.min(affordable, 2 * window.height)));
  }
}
