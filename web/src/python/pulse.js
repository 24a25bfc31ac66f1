/**
 * Tells a dead worker from a busy one. No event reports a worker's end, and a `data:` worker may
 * hold no Web Lock. So each starts a worker of its own (worker/echo.js), which answers while
 * Python is busy and ends when its parent does.
 */

import { PythonStopped } from "./errors.js";

const BEAT_MS = 500;
// Beats are counted, not timed, so a page that was frozen or busy itself blames no worker.
const MOST_MISSED = 8;

// Silence means nothing until this browser has let an echo through while Python was busy.
let trusted = false;

export class Pulse {
  #channel = new MessageChannel();
  #signs = 0;
  #echoes = false;
  /** @type {number | null} Names Python's present spell of unbroken work, in pings and their echoes. */
  #spell = null;

  constructor() {
    this.#channel.port1.onmessage = ({ data }) => {
      trusted ||= data !== null && data === this.#spell;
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

  /** Note that the worker has begun work that will not pause before `during` ends. */
  busy() {
    this.#spell = ++this.#signs;
    if (!trusted) this.#ping();
  }

  /**
   * What `work` gives, unless the worker dies first. Then it rejects with PythonStopped.
   * @template T @param {Promise<T>} work @returns {Promise<T>}
   */
  during(work) {
    return new Promise((resolve, reject) => {
      let [seen, missed] = [this.#signs, 0];
      const timer = setInterval(() => {
        missed = trusted && this.#echoes && seen === this.#signs ? missed + 1 : 0;
        seen = this.#signs;
        if (missed <= MOST_MISSED) return this.#ping();
        clearInterval(timer);
        reject(new PythonStopped("Python stopped unexpectedly.", { cause: "Its worker is gone." }));
      }, BEAT_MS);
      work.then(resolve, reject).then(() => {
        clearInterval(timer);
        this.#spell = null;
      });
    });
  }

  close() {
    this.#channel.port1.close();
  }

  #ping() {
    this.#channel.port1.postMessage(this.#spell);
  }
}
