/** Cross-validates a fit that has no test rows, aside from the stage's own work. */

import { inWords } from "./lane.js";

/**
 * @import { Lane } from "./lane.js"
 * @import { Fit } from "./results.js"
 * @typedef {{ fit: Fit, score: number | null, baseline?: number | null, folds?: number, problem?: string }} Validation
 */

const REST_MS = 200;

/** @param {Fit | null} fit */
export const needsValidation = (fit) => fit?.error === null && fit.counts?.test === 0;

export class Validator {
  /** @type {Validation | null} The latest, which may belong to an earlier fit. */
  result = null;
  /** @type {number | null} The share done, if it is taking a while. */
  progress = null;
  /** @type {{ fit: Fit, stop: AbortController } | null} */
  #job = null;
  #lane;
  #onChange;

  /** @param {Pick<Lane, "call">} lane @param {() => void} onChange */
  constructor(lane, onChange) {
    this.#lane = lane;
    this.#onChange = onChange;
  }

  /** @param {Fit} fit */
  follow(fit) {
    this.#finish(needsValidation(fit) ? this.result : null);
    if (!needsValidation(fit)) return;
    const stop = new AbortController();
    this.#job = { fit, stop };
    setTimeout(() => this.#run(fit, stop.signal), REST_MS);
  }

  cancel() {
    if (this.#job) this.#finish({ fit: this.#job.fit, score: null, problem: "It was cancelled." });
  }

  /** @param {Fit} fit @param {AbortSignal} signal */
  async #run(fit, signal) {
    /** @param {number} share */
    const onProgress = (share) => {
      if (signal.aborted) return;
      this.progress = share;
      this.#onChange();
    };
    const reply = await this.#lane
      .call("stage.cross_validate", { scene: fit.scene }, { signal, onProgress })
      .catch((error) => ({ score: null, problem: inWords(error) }));
    if (!signal.aborted) this.#finish({ fit, ...reply });
  }

  /** @param {Validation | null} result */
  #finish(result) {
    this.#job?.stop.abort();
    [this.#job, this.progress, this.result] = [null, null, result];
    this.#onChange();
  }
}
