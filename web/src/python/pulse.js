/**
 * Tells a dead worker from a busy one. No event reports a worker's end, and a `data:` worker may
 * hold no Web Lock. So each starts a worker of its own (worker/echo.js), which answers while
 * Python is busy and ends when its parent does.
 */

import { PythonStopped } from "./errors.js";

const BEAT_MS = 500;
// Beats are counted, not timed, so a page that was frozen or busy itself blames no worker.
const MOST_MISSED = 8;

export class Pulse {
  #channel = new MessageChannel();
  #signs = 0;
  #echoes = false;

  constructor() {
    this.#channel.port1.onmessage = () => {
      this.#echoes = true;
      this.feel();
    };
  }

  /** To hand to the worker. */
  get port() {
    return this.#channel.port2;
  }

  /** Note a sign of life. */
  feel() {
    this.#signs++;
  }

  /**
   * What `work` gives, unless the worker dies first. Then it rejects with PythonStopped.
   * @template T @param {Promise<T>} work @returns {Promise<T>}
   */
  during(work) {
    return new Promise((resolve, reject) => {
      let [seen, missed] = [this.#signs, 0];
      const timer = setInterval(() => {
        missed = this.#echoes && seen === this.#signs ? missed + 1 : 0;
        seen = this.#signs;
        if (missed <= MOST_MISSED) return this.#channel.port1.postMessage(null);
        clearInterval(timer);
        reject(new PythonStopped("Python stopped unexpectedly.", { cause: "Its worker is gone." }));
      }, BEAT_MS);
      work.finally(() => clearInterval(timer)).then(resolve, reject);
    });
  }

  close() {
    this.#channel.port1.close();
  }
}
