/** Keeps one view's figure up with the scene, with at most one request in flight. */

import { sameFit } from "../../engine/results.js";
import { currentView, desk, engine, screenFor, store } from "../../state.js";
import { optionsOf } from "./figure.js";

/**
 * @import { ViewEntry } from "../../catalogue.js"
 * @import { Scene } from "../../scene/schema.js"
 * @import { Figure } from "./figure.js"
 * @typedef {{ scene: Scene, sight: Record<string, string>, drop: AbortController }} Job
 */

const DEBOUNCE_MS = 250;
let runs = 0;

export class Runner {
  /** @type {Figure | null} The latest, which may belong to an earlier scene. */
  figure = null;
  /** @type {string | null} Why there is no figure. */
  refusal = null;
  /** @type {number | null} The share done of slow work. */
  progress = null;
  cancelled = false;

  #announce;
  /** The parts of the sight that the view has been seen to depend on. */
  #reads = new Set(["options"]);
  /** @type {Job | null} */
  #running = null;
  /** @type {Job | null} The one that needs no further request. */
  #settled = null;
  /** @type {Job | null} The one that the figure or the refusal came from. */
  #shown = null;
  #stopped = false;

  /** @param {ViewEntry} view @param {() => void} announce Called when there is something new to show. */
  constructor(view, announce) {
    this.view = view;
    this.#announce = announce;
  }

  /** Whether the figure belongs to the scene as it is now. It may still be filling in. */
  get current() {
    return this.#holds(this.#shown);
  }

  get busy() {
    return !this.#holds(this.#settled);
  }

  /** Catch up with the scene. Call it on every change. */
  follow() {
    if (this.#running) {
      if (!this.#holds(this.#running)) this.#running.drop.abort();
    } else if (!this.#stopped && this.busy && this.#canStart()) this.#run();
  }

  cancel() {
    this.#settled = this.#running && { ...this.#running, drop: new AbortController() };
    this.#running?.drop.abort();
    Object.assign(this, { cancelled: true, progress: null });
    this.#announce();
  }

  retry() {
    this.#settled = null;
    this.follow();
    this.#announce();
  }

  stop() {
    this.#stopped = true;
    this.#running?.drop.abort();
  }

  /** Only the fit tells whether there are test rows. */
  #canStart() {
    return this.view.slow !== "without test rows" || sameFit(engine.fit?.scene, store.scene);
  }

  #isSlow() {
    const { slow } = this.view;
    return slow === "without test rows" ? engine.fit?.counts?.test === 0 : slow;
  }

  async #run() {
    const scene = { ...store.scene, focus: focusOf(this.view) };
    const job = { scene, sight: sightOf(this.view), drop: new AbortController() };
    const { module, name, usesModel } = this.view;
    const args = { module, name, options: optionsOf(this.view), window: screenFor(scene) };
    this.#running = job;
    this.cancelled = false;
    try {
      if (this.#isSlow()) await this.#fillIn(job, { ...args, scene, run: ++runs });
      else
        this.#show(
          job,
          await engine.ask(
            "views.running.advance",
            { ...args, ...(this.view.followsPointer && { scene }) },
            { needsFit: usesModel },
          ),
        );
    } catch (error) {
      const refusal = /** @type {Error} */ (error).message;
      if (!job.drop.signal.aborted) this.#show(job, { figure: null, refusal, reads: [] });
    }
    if (!job.drop.signal.aborted) this.#settled = job;
    this.#running = null;
    this.progress = null;
    this.follow();
    this.#announce();
  }

  /** @param {Job} job @param {Record<string, unknown>} args */
  async #fillIn(job, args) {
    const { signal } = job.drop;
    /** @param {number | null} share */
    const report = (share) => {
      if (signal.aborted) return;
      this.progress = share;
      this.#announce();
    };
    // A figure's own progress covers the whole run. A request's covers only that request.
    /** @type {number | null} */
    let overall = null;
    const onProgress = (/** @type {number} */ share) => report(overall ?? share);
    report(0);
    if (this.#shown && this.#shown.sight.options === job.sight.options)
      await new Promise((resolve) => setTimeout(resolve, DEBOUNCE_MS));
    for (let done = false; !done && !signal.aborted; ) {
      const reply = await engine.askAside("views.running.advance", args, { signal, onProgress });
      if (!this.cancelled) this.#show(job, reply);
      done = reply.done;
      overall = reply.figure?.progress ?? overall;
      report(overall ?? 0);
    }
  }

  /** @param {Job} job @param {{ figure: Figure | null, refusal: string | null, reads: string[] }} reply */
  #show(job, { figure, refusal, reads }) {
    for (const part of reads) this.#reads.add(part);
    if (figure || refusal) Object.assign(this, { figure, refusal });
    this.#shown = job;
    this.#settled = null; // its figure is gone, even if the scene has gone back to it
  }

  /** @param {Job | null} job */
  #holds(job) {
    if (!job) return false;
    const { scene } = store;
    const then = this.view.usesModel ? job.scene : { ...job.scene, model: scene.model };
    const sight = sightOf(this.view);
    return (
      sameFit(then, scene) && [...this.#reads].every((part) => sight[part] === job.sight[part])
    );
  }
}

/** @param {ViewEntry} view */
function focusOf({ followsPointer }) {
  const { focus } = store.scene;
  return followsPointer && desk.pointer ? { ...focus, ...desk.pointer } : focus;
}

/** What a figure may depend on beside the fit. @param {ViewEntry} view @returns {Record<string, string>} */
function sightOf(view) {
  const [axes, focus] = [store.scene.axes, focusOf(view)];
  return {
    options: JSON.stringify(optionsOf(view)),
    window: JSON.stringify(currentView()),
    plane: JSON.stringify([axes, focus?.row]),
    focus: JSON.stringify([focus]),
  };
}
