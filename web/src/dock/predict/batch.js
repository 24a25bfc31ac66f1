/** Predicting many rows in the second worker. The result outlasts a visit to another tab. */

import { checkBytes } from "../../files/limits.js";
import { engine, store } from "../../state.js";

/**
 * @import { Label, Scene } from "../../scene/schema.js"
 *
 * @typedef {object} Predicted
 * @property {string[]} names
 * @property {string[]} columns Each has a line for each row.
 * @property {{ name: string, values: ArrayLike<Label> }[]} outcomes The predictions, then any probabilities.
 * @property {{ model: number, baseline: number, rows: number } | null} scores
 * @property {string[]} notices
 */

class Batch extends EventTarget {
  /** @type {File | null} The latest file, or null for the open table's rows with no target. */
  file = null;
  /** @type {{ scene: Scene, result: Predicted } | null} */
  done = null;
  /** @type {{ share: number, stop: AbortController } | null} */
  running = null;
  /** @type {string | null} */
  error = null;

  /** @param {File | null} file */
  async start(file) {
    this.running?.stop.abort();
    const running = { share: 0, stop: new AbortController() };
    const { signal } = running.stop;
    this.#update({ file, running, done: null, error: null });
    const onProgress = (/** @type {number} */ share) => {
      running.share = share;
      this.#update({});
    };
    try {
      const args = file ? { cells: await cellsIn(file, signal) } : {};
      const { scene } = store;
      const name = `sheet.batch.${file ? "from_file" : "without_target"}`;
      const result = await engine.askAside(name, { scene, ...args }, { signal, onProgress });
      if (!signal.aborted) this.#update({ running: null, done: { scene, result } });
    } catch (problem) {
      const { message } = /** @type {Error} */ (problem);
      if (!signal.aborted) this.#update({ running: null, error: message });
    }
  }

  cancel() {
    this.running?.stop.abort();
    this.#update({ running: null });
  }

  /** @param {Partial<Batch>} changes */
  #update(changes) {
    Object.assign(this, changes);
    this.dispatchEvent(new Event("change"));
  }
}

export const batch = new Batch();

/** The file is read as an opened one is, but is not kept. @param {File} file @param {AbortSignal} signal */
async function cellsIn(file, signal) {
  const { name } = file;
  checkBytes(file.size, `"${name}" is`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  // One column is no table, but it is all that a model of one feature needs.
  const [first] = new TextDecoder().decode(bytes.subarray(0, 2000)).split(/[\r\n]/);
  const plain = (/** @type {string} */ text) => text.toLowerCase().replace(/["\s_]/g, "");
  const [only, ...others] = engine.fit?.features ?? [""];
  const reading = !others.length && plain(first) === plain(only) ? { separator: "\t" } : {};
  const { read } = await import("../../files/background.js");
  return (await read({ id: "", name, bytes }, reading, signal)).cells;
}
