/** Cross-validates a fit that has no test rows, in a worker of its own so the stage stays live. */

import { Interrupted, inWords } from "./lane.js";

/**
 * @import { Lane } from "./lane.js"
 * @import { Fit } from "./results.js"
 * @typedef {{ fit: Fit, score: number | null, folds?: number, problem?: string }} Validation
 */

const REST_MS = 200;

/** @param {Fit | null} fit */
export const needsValidation = (fit) => fit?.error === null && fit.counts?.test === 0;

export class Validator {
  /** @type {Validation | null} The latest, which may belong to an earlier fit. */
  result = null;
  /** @type {Fit | null} */
  #wanted = null;
  #running = false;
  /** @type {number | undefined} */
  #timer;
  #onChange;

  /** @param {Lane} lane @param {() => void} onChange */
  constructor(lane, onChange) {
    this.lane = lane;
    this.#onChange = onChange;
  }

  /** @param {Fit} fit */
  follow(fit) {
    this.#wanted = needsValidation(fit) ? fit : null;
    this.lane.hurry();
    clearTimeout(this.#timer);
    if (this.#wanted) this.#timer = window.setTimeout(() => this.#run(), REST_MS);
    else this.result = null;
  }

  cancel() {
    if (!this.#running) return;
    this.lane.stop();
    if (this.#wanted) this.result = { fit: this.#wanted, score: null, problem: "Cancelled." };
  }

  async #run() {
    if (this.#running) return;
    this.#running = true;
    for (let fit = this.#wanted; fit && fit !== this.result?.fit; fit = this.#wanted) {
      const { scene } = fit;
      try {
        this.result = {
          fit,
          ...(await this.lane.call("cross_validate", { scene }, scene.data.table)),
        };
      } catch (error) {
        if (!(error instanceof Interrupted))
          this.result = { fit, score: null, problem: inWords(error) };
      }
      this.#onChange();
    }
    this.#running = false;
  }
}
