/** Python's workers: starting them, choosing one for a request, and replacing one that dies. */

import { isForTabs, loadRuntime, PythonStopped } from "../python/index.js";
import { inWords, Lane, rethrowInWords } from "./lane.js";

/**
 * @import { Scene } from "../scene/schema.js"
 * @import { Arguments, Options } from "./lane.js"
 * @typedef {"stage" | "side"} Role Long work goes to the side, so that the stage stays live.
 */

export class Crew extends EventTarget {
  /** @type {{ loaded: number, total: number } | null} Until Python is up. */
  loading = null;
  /** @type {string | null} Why Python did not start. */
  failure = null;
  /** @type {import("../python/index.js").Runtime | null} Once Python is up. */
  runtime = null;
  /** @type {{ run: string, stage: Lane, side: Lane } | null} Students' workers, for the model that this run staged. */
  guests = null;
  /** @type {Record<Role, Lane> | null} */
  #lanes = null;

  /** Download and start Python. Call it again to retry. */
  async start() {
    this.failure = null;
    this.#showLoading(0, 1);
    try {
      const runtime = await loadRuntime({ onProgress: (...bytes) => this.#showLoading(...bytes) });
      const lanes = { stage: new Lane(runtime), side: new Lane(runtime) };
      await lanes.stage.start();
      this.#lanes = lanes;
      this.runtime = runtime;
    } catch (error) {
      this.failure = inWords(error);
    }
    this.loading = null;
    this.announce();
  }

  /** Resolves once `done` holds, or rejects if Python fails to start. @param {() => boolean} done */
  async until(done) {
    while (!done()) {
      if (this.failure) throw new Error(this.failure);
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
    }
  }

  /**
   * Long work. Pass the scene among `args`. It rejects with a sentence for the user.
   * @param {string} name @param {Arguments} args @param {Options} [options]
   */
  async askAside(name, args, options) {
    await this.preparing(name);
    return this.call("side", name, args, options).catch(rethrowInWords);
  }

  /**
   * What a request must wait for, if anything. It waits outside the queues, where a slow download
   * would hold up the fits behind it.
   * @protected @param {string} name
   */
  preparing(name) {
    if (this.runtime && !isForTabs(name)) return undefined;
    return this.until(() => this.runtime !== null).then(() =>
      isForTabs(name) ? this.runtime?.tabs?.() : undefined,
    );
  }

  /** @protected @param {Role} role @param {Scene | null} [scene] */
  laneFor(role, scene) {
    const { guests } = this;
    return (guests && guests.run === scene?.model.run ? guests : this.#lanes)?.[role];
  }

  /**
   * If the worker dies, a new one gets the request. If that dies too, the request is to blame.
   * @protected @param {Role} role @param {string} name @param {Arguments} args @param {Options} [options]
   */
  async call(role, name, args, options) {
    const send = () => this.laneFor(role, args.scene)?.call(name, args, options);
    return send()?.catch((error) => {
      if (error instanceof PythonStopped) return send();
      throw error;
    });
  }

  /** @protected */
  announce() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} loaded @param {number} total */
  #showLoading(loaded, total) {
    if (this.failure) return;
    this.loading = { loaded, total };
    this.announce();
  }
}
