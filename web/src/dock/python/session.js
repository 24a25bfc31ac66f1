/**
 * Runs the student's code. Only `run` ever hands code to a worker, and only the Run button calls it.
 *
 * A run that stages a model puts a random name for itself in the scene, and its worker becomes the
 * stage's. Any other scene goes to the clean workers, which hold no code and say to press Run.
 */

import { catalogue } from "../../catalogue.js";
import { Interrupted, inWords, Lane } from "../../engine/lane.js";
import { loadExtras } from "../../python/index.js";
import { engine, store } from "../../state.js";
import { fetchNamed, projectOf } from "./wheels.js";

/**
 * @import { Runtime } from "../../python/index.js"
 * @import { Scene } from "../../scene/schema.js"
 * @import { Wheels } from "./wheels.js"
 */

/** @type {Runtime | undefined} */
let extras;

/** Python's bytes, with micropip and the whole standard library. */
export async function fullRuntime() {
  await engine.until(() => engine.runtime !== null);
  extras ??= await loadExtras(/** @type {Runtime} */ (engine.runtime));
  return extras;
}

class Session extends EventTarget {
  /** What the code printed. */
  output = "";
  /** A traceback, or a sentence on what went wrong. */
  problem = "";
  /** How the latest job ended, or what it is doing. */
  status = "";
  /** @type {Wheels} */
  wheels = {};

  /** @type {AbortController | null} */
  #job = null;
  /** @type {Lane | null} */
  #lane = null;

  get busy() {
    return this.#job !== null;
  }

  /** @param {string} code */
  run(code) {
    return this.#work(async (signal) => {
      await this.#install(await fetchNamed(code, this.wheels, signal), signal);
      const lane = await this.#started(signal);
      const args = { scene: store.scene, code };
      this.#update({ status: "Running…" });
      /** @param {string} text */
      const onOutput = (text) => this.#update({ output: this.output + text });
      const { staged, traceback } = await lane.call("own.running.run", args, { onOutput });
      this.problem = traceback ?? "";
      if (!staged) return traceback ? "" : "Finished.";
      await this.#stage(lane, args);
      return `${staged} is on the stage.`;
    });
  }

  /** @param {File[]} files */
  install(files) {
    return this.#work(async (signal) => {
      /** @type {Wheels} */
      const opened = {};
      for (const file of files) opened[file.name] = new Uint8Array(await file.arrayBuffer());
      await this.#install(opened, signal);
      return `Installed ${Object.keys(opened).join(", ")}.`;
    });
  }

  stop() {
    this.#job?.abort();
    this.#job = null;
    this.#dismiss();
    this.#update({ status: "Stopped." });
  }

  /** @param {(signal: AbortSignal) => Promise<string>} task Resolves to the status. */
  async #work(task) {
    if (this.busy) this.stop();
    this.#job = new AbortController();
    const { signal } = this.#job;
    this.#update({ output: "", problem: "", status: "Starting Python…" });
    const ending = await task(signal).then(
      (status) => ({ status }),
      (error) => ({ status: "", problem: signal.aborted ? "" : inWords(error) }),
    );
    if (signal.aborted) return;
    this.#job = null;
    this.#update(ending);
  }

  /** @param {AbortSignal} signal */
  async #started(signal, wheels = this.wheels) {
    const runtime = await fullRuntime();
    if (signal.aborted) throw new Interrupted();
    this.#lane ??= new Lane({ ...runtime, wheels });
    const lane = this.#lane;
    await lane.start().catch((error) => {
      lane.stop();
      throw error;
    });
    if (signal.aborted) throw new Interrupted();
    return lane;
  }

  #dismiss() {
    this.#lane?.stop();
    this.#lane = null;
  }

  /** A worker installs its wheels as it starts. If one is refused, none is kept. @param {Wheels} added @param {AbortSignal} signal */
  async #install(added, signal) {
    const replaced = Object.keys(added).map(projectOf);
    if (!replaced.length || signal.aborted) return;
    const kept = Object.entries(this.wheels).filter(
      ([name]) => !replaced.includes(projectOf(name)),
    );
    const wheels = { ...Object.fromEntries(kept), ...added };
    this.#dismiss();
    const lane = await this.#started(signal, wheels);
    const refusals = Object.values(await lane.call("own.wheels.outcomes", {})).filter(Boolean);
    if (refusals.length) {
      this.#dismiss();
      throw new Error(refusals.join("\n"));
    }
    this.wheels = wheels;
  }

  /** @param {Lane} stage The lane that ran the code. @param {{ scene: Scene, code: string }} args */
  async #stage(stage, args) {
    const side = new Lane({ ...(await fullRuntime()), wheels: this.wheels });
    stage.first = side.first = { name: "own.running.replay", args };
    this.#lane = null;
    stopGuests();
    const run = crypto.getRandomValues(new Uint32Array(2)).join("-");
    engine.guests = { run, stage, side };
    const { scene } = store;
    const [{ name }] = catalogue.own.filter(({ task }) => task === scene.task);
    store.set({ ...scene, code: scene.code ?? args.code, model: { name, params: {}, run } });
  }

  /** @param {Partial<Session>} changes */
  #update(changes) {
    Object.assign(this, changes);
    this.dispatchEvent(new Event("change"));
  }
}

function stopGuests() {
  engine.guests?.stage.stop();
  engine.guests?.side.stop();
}

store.addEventListener("change", () => {
  if (store.scene.model.run !== engine.guests?.run) stopGuests();
});

/** It outlasts the tab, so that output is still there after a look at another. */
export const session = new Session();
