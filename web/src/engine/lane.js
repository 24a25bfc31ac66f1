/** One Python worker that takes one request at a time, and is replaced when it is stopped. */

import { tableFile } from "../files/opened.js";
import { PythonStopped, startPython } from "../python/index.js";

/** @typedef {Awaited<ReturnType<typeof startPython>>} Python */

const SLOW_MS = 300; // shorter work shows no progress, which would only flicker
const RESTART_MS = 1500; // about what a new worker costs: work closer to its end is left to finish

/** The request was stopped on purpose. */
export class Interrupted extends Error {}

export class Lane {
  #runtime;
  #onChange;
  /** @type {Promise<Python> | null} */
  #python = null;
  /** @type {string | undefined} The table that the worker holds. */
  #table;
  /** @type {{ started: number, share: number, stale: boolean } | null} */
  #work = null;

  /** @param {Parameters<typeof startPython>[0]} runtime @param {() => void} onChange */
  constructor(runtime, onChange) {
    this.#runtime = runtime;
    this.#onChange = onChange;
  }

  /** The share done of a request that is taking a while, or null. */
  get progress() {
    const work = this.#work;
    return work && performance.now() - work.started >= SLOW_MS ? work.share : null;
  }

  get started() {
    return this.#python !== null;
  }

  start() {
    this.#python ??= startPython(this.#runtime);
    return this.#python;
  }

  /**
   * @param {string} name
   * @param {object} args
   * @param {string} [table] A table that the request needs.
   * @returns {Promise<any>}
   */
  async call(name, args, table) {
    const starting = this.start();
    const work = { started: performance.now(), share: 0, stale: false };
    this.#work = work;
    let watch;
    try {
      const python = await starting;
      work.started = performance.now();
      watch = setInterval(() => this.#review(), SLOW_MS / 3);
      if (table !== undefined && table !== this.#table) {
        await python.call("open_table", { id: table, cells: (await tableFile(table)).cells });
        if (this.#python === starting) this.#table = table;
      }
      return await python.call(name, args, {
        onProgress: (share) => {
          work.share = share;
        },
      });
    } catch (error) {
      if (this.#python !== starting) throw new Interrupted();
      // A worker that failed to start or ran out of memory is of no more use: its heap never shrinks.
      if (watch === undefined || error instanceof PythonStopped || isOutOfMemory(error))
        this.stop();
      throw error;
    } finally {
      clearInterval(watch);
      this.#work = null;
    }
  }

  /** Say that newer work is waiting, so the request under way may be stopped if it is long. */
  hurry() {
    if (this.#work) this.#work.stale = true;
  }

  stop() {
    this.#python?.then(
      (python) => python.terminate(),
      () => {},
    );
    this.#python = null;
    this.#table = undefined;
  }

  #review() {
    if (!this.#work || this.progress === null) return;
    const { started, share, stale } = this.#work;
    const elapsed = performance.now() - started;
    const left = share > 0 ? (elapsed * (1 - share)) / share : elapsed;
    if (stale && elapsed > 2 * SLOW_MS && left > RESTART_MS) this.stop();
    this.#onChange();
  }
}

/** @param {any} error */
const isOutOfMemory = (error) => String(error.kind).endsWith("MemoryError");

/** What to tell the user about a failed request. @param {any} error */
export function inWords(error) {
  if (isOutOfMemory(error)) return "Python ran out of memory. Use fewer rows or a smaller model.";
  if (!error.kind || error.kind === "ValueError") return String(error.message);
  console.error(error.traceback);
  return `The model failed with a ${error.kind}: ${error.message}`;
}
