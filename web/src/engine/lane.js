/** One Python worker that takes one request at a time, and is replaced when it is stopped. */

import { cellsOf } from "../files/opened.js";
import { sentenceOf } from "../offline/files.js";
import { PythonStopped, startPython } from "../python/index.js";
import { isBuiltin } from "../scene/schema.js";

/**
 * @import { Python, Runtime } from "../python/index.js"
 * @import { Scene, SceneData } from "../scene/schema.js"
 *
 * @typedef {{ scene?: Scene, data?: SceneData } & Record<string, unknown>} Arguments
 *   The worker opens the table that `scene` or `data` names before it answers.
 *
 * @typedef {object} Options
 * @property {AbortSignal} [signal] Drops the request. Long work under way is stopped.
 * @property {AbortSignal} [stopIfLong] Says that newer work is waiting, but this is still of use.
 * @property {(share: number) => void} [onProgress] Called only once the request is taking a while.
 * @property {(text: string) => void} [onOutput] What a student's code prints.
 */

const SLOW_MS = 300; // shorter work shows no progress, which would only flicker
const RESTART_MS = 1500; // about what a new worker costs: work closer to its end is left to finish

/** The request was stopped on purpose. */
export class Interrupted extends Error {}

export class Lane {
  /** @type {{ name: string, args: Arguments } | undefined} A request that each new worker gets first. */
  first;
  /** @type {Python | undefined} The worker that is past that. */
  #primed;
  #runtime;
  /** @type {Promise<Python> | null} */
  #python = null;
  /** @type {string | undefined} The table that the worker holds, and how it was read. */
  #table;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Runtime} runtime */
  constructor(runtime) {
    this.#runtime = runtime;
  }

  start() {
    this.#python ??= startPython(this.#runtime);
    return this.#python;
  }

  stop() {
    this.#python?.then(
      (python) => python.terminate(),
      () => {},
    );
    this.#python = null;
    this.#table = undefined;
  }

  /**
   * Rejects with `Interrupted` if it is dropped or stopped. `inWords` explains any other failure.
   * @param {string} name @param {Arguments} args @param {Options} [options]
   * @returns {Promise<any>}
   */
  call(name, args, options = {}) {
    const reply = this.#queue.then(() => this.#send(name, args, options));
    this.#queue = reply.catch(() => {});
    return reply;
  }

  /** @param {string} name @param {Arguments} args @param {Options} options */
  async #send(name, args, { signal, stopIfLong = signal, onProgress, onOutput }) {
    if (signal?.aborted) throw new Interrupted();
    const starting = this.start();
    let share = 0;
    let watch;
    try {
      const python = await starting;
      const started = performance.now();
      watch = setInterval(() => {
        const elapsed = performance.now() - started;
        const left = share > 0 ? (elapsed * (1 - share)) / share : elapsed;
        if (
          stopIfLong?.aborted &&
          elapsed > 2 * SLOW_MS &&
          Math.max(left, elapsed / 2) > RESTART_MS
        )
          this.stop();
        else if (elapsed >= SLOW_MS) onProgress?.(share);
      }, SLOW_MS / 3);
      const listening = {
        onOutput,
        onProgress: (/** @type {number} */ done) => {
          share = done;
        },
      };
      if (this.first && this.#primed !== python) {
        await this.#openTable(python, this.first.args.scene?.data ?? {}, listening);
        await python.call(this.first.name, this.first.args);
      }
      this.#primed = python;
      await this.#openTable(python, args.scene?.data ?? args.data ?? {}, listening);
      share = 0;
      return await python.call(name, args, listening);
    } catch (error) {
      if (this.#python !== starting) throw new Interrupted();
      // A worker that failed to start or ran out of memory is of no more use: its heap never shrinks.
      if (watch === undefined || error instanceof PythonStopped || isOutOfMemory(error))
        this.stop();
      throw error;
    } finally {
      clearInterval(watch);
    }
  }

  /** @param {Python} python @param {SceneData} data @param {Options} listening */
  async #openTable(python, { table, reading }, listening) {
    const key = JSON.stringify([table, reading]);
    if (table === undefined || key === this.#table) return;
    const cells = isBuiltin(table) ? null : await cellsOf(table, reading);
    await python.call(
      "opening.open_table",
      { table, cells, header_row: reading?.headerRow ?? null },
      listening,
    );
    this.#table = key;
  }
}

/** @param {any} error */
const isOutOfMemory = (error) =>
  String(error.kind).endsWith("MemoryError") || /array is too big/.test(error.message);

/** Whether the scene itself is the cause, so that it would fail again. @param {any} error */
export const isRefusal = (error) => error.kind !== undefined;

/** What to tell the user about a failed request. @param {any} error */
export function inWords(error) {
  if (error instanceof Interrupted) return "That was stopped before it finished.";
  if (isOutOfMemory(error))
    return "Python ran out of memory. Your data is intact: use fewer columns or a smaller model.";
  if (!error.kind || error.kind === "ValueError") return sentenceOf(error);
  console.error(error.traceback);
  return `Python failed with a ${error.kind}: ${error.message}`;
}

/** @param {unknown} error @returns {never} */
export function rethrowInWords(error) {
  throw new Error(inWords(error));
}
