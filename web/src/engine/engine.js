/**
 * Keeps Python's answers up with the scene. One request is in flight at a time, and the next is
 * always chosen afresh from what is out of date, so the newest scene wins and none queue up.
 */

import { catalogue } from "../catalogue.js";
import { loadRuntime } from "../python/index.js";
import { hasSource } from "../scene/edits.js";
import { parseScene } from "../scene/schema.js";
import { Interrupted, inWords, Lane } from "./lane.js";
import { coarse, Picture } from "./picture.js";
import { sameFit, sourceOf, subjectOf } from "./results.js";
import { needsValidation, Validator } from "./validator.js";

/**
 * @import { Scene } from "../scene/schema.js"
 * @import { SceneStore } from "../scene/store.js"
 * @import { Answer, Column, Fit, SourceRows, Window } from "./results.js"
 *
 * @typedef {{ scene: Scene, rows: SourceRows }} Source
 * @typedef {(lane: Lane) => Promise<void>} Step
 */

const REST_MS = 120;
export const CANCELLED = "The fit was cancelled.";

export class Engine extends EventTarget {
  /** @type {{ loaded: number, total: number } | null} Until Python is up. */
  loading = null;
  /** @type {string | null} Why Python did not start. */
  failure = null;
  /** @type {Fit | null} The latest, which may belong to an earlier scene. */
  fit = null;
  /** @type {Picture | null} */
  picture = null;
  /** @type {Validator | null} */
  validator = null;

  #store;
  #screenFor;
  /** @type {Lane | null} */
  #lane = null;
  /** @type {Source | null} */
  #source = null;
  /** @type {Map<string | undefined, Column[]>} */
  #columns = new Map();
  /** @type {Scene | undefined} The scene that needs no further fit. */
  #fitted;
  /** @type {Scene | undefined} The scene being fitted. */
  #fitting;
  /** @type {Step[]} Requests that do not need the model. */
  #errands = [];
  /** @type {Step[]} Requests that do. */
  #questions = [];
  #running = false;
  #atRest = true;
  /** @type {number | undefined} */
  #restTimer;

  /** @param {SceneStore} store @param {(scene: Scene) => Window} screenFor */
  constructor(store, screenFor) {
    super();
    this.#store = store;
    this.#screenFor = screenFor;
    store.addEventListener("change", () => this.refresh());
  }

  /** Download and start Python. Call it again to retry. */
  async start() {
    this.failure = null;
    this.#showLoading(0, 1);
    try {
      const runtime = await loadRuntime({ onProgress: (...bytes) => this.#showLoading(...bytes) });
      const lane = new Lane(runtime, () => this.#announce());
      await lane.start();
      this.#lane = lane;
      const announce = () => this.#announce();
      this.validator = new Validator(new Lane(runtime, announce), announce);
    } catch (error) {
      this.failure = inWords(error);
    }
    this.loading = null;
    this.#announce();
    this.#run();
  }

  /** The latest rows of this scene's example or table. @param {Scene} scene @returns {Source | null} */
  sourceFor(scene) {
    if (this.#source && subjectOf(this.#source.scene) === subjectOf(scene)) return this.#source;
    const first = FIRST_SOURCES[scene.task];
    return sourceOf(first.scene) === sourceOf(scene) ? first : null;
  }

  /** @param {string | undefined} table */
  columnsOf(table) {
    return this.#columns.get(table);
  }

  /** The share done of slow work on the stage, or null. */
  get progress() {
    return this.#lane?.progress ?? null;
  }

  /** Whether the fit and its picture belong to the scene as it is now. */
  get current() {
    return sameFit(this.#fitted, this.#store.scene) && !this.#pictureIsStale();
  }

  /** Whether the scores are final too. */
  get settled() {
    return this.current && (!needsValidation(this.fit) || this.validator?.result?.fit === this.fit);
  }

  /** Catch up after a change to the scene or to the stage's size. */
  refresh() {
    if (!sameFit(this.#fitting ?? this.#fitted, this.#store.scene)) this.#lane?.hurry();
    this.#atRest = false;
    clearTimeout(this.#restTimer);
    this.#restTimer = window.setTimeout(() => {
      this.#atRest = true;
      this.#run();
    }, REST_MS);
    this.#run();
  }

  cancel() {
    this.#lane?.stop();
    this.#conclude({ scene: this.#store.scene, error: CANCELLED, notices: [] });
    this.#announce();
  }

  refit() {
    this.#fitted = undefined;
    this.#run();
  }

  /** Resolves once `done` holds, or rejects if Python fails to start. @param {() => boolean} done */
  async until(done) {
    while (!done()) {
      if (this.failure) throw new Error(this.failure);
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
    }
  }

  /** Ask about a table, ahead of any fit. @param {string} name @param {{ table: string } & Record<string, unknown>} args */
  async askTable(name, args) {
    await this.until(() => this.#lane !== null);
    this.#lane?.hurry();
    return this.#enqueue(this.#errands, (lane) => lane.call(name, args, args.table));
  }

  /** The current scene's predictions. @param {unknown} X @returns {Promise<Answer>} */
  async predict(X) {
    await this.until(() => this.#lane !== null);
    return this.#enqueue(this.#questions, async (lane) => {
      if (this.fit?.error) throw new Error(this.fit.error);
      return lane.call("predict", { X });
    });
  }

  /** @param {Step[]} queue @param {(lane: Lane) => Promise<any>} request @returns {Promise<any>} */
  #enqueue(queue, request) {
    return new Promise((resolve, reject) => {
      queue.push((lane) =>
        request(lane).then(resolve, (error) => {
          const stopped = error instanceof Interrupted;
          reject(new Error(stopped ? "That was stopped before it finished." : inWords(error)));
        }),
      );
      this.#run();
    });
  }

  async #run() {
    const lane = this.#lane;
    if (this.#running || !lane) return;
    this.#running = true;
    for (let step = this.#nextStep(lane); step; step = this.#nextStep(lane)) {
      const { scene } = this.#store;
      try {
        await step(lane);
      } catch (error) {
        if (!(error instanceof Interrupted))
          this.#conclude({ scene, error: inWords(error), notices: [] });
      }
      this.#fitting = undefined;
      this.#announce();
    }
    this.#running = false;
  }

  /** @param {Lane} lane @returns {Step | undefined} */
  #nextStep(lane) {
    if (!lane.started && this.fit?.error === null) this.#fitted = undefined; // the model went with its worker
    if (this.#errands.length) return this.#errands.shift();
    if (!sameFit(this.#fitted, this.#store.scene)) return (lane) => this.#fitScene(lane);
    if (this.#pictureIsStale()) return (lane) => this.#repaint(lane);
    if (this.#questions.length) return this.#questions.shift();
    const { picture } = this;
    if (!picture || picture.sharp || !this.#atRest) return undefined;
    return (lane) => picture.addBand((window) => lane.call("surface", { window }));
  }

  /** @param {Lane} lane */
  async #fitScene(lane) {
    const { scene } = this.#store;
    const { table } = scene.data;
    this.#fitting = scene;
    if (
      hasSource(scene.data) &&
      (!this.#source || sourceOf(this.#source.scene) !== sourceOf(scene))
    ) {
      if (table !== undefined && !this.#columns.has(table)) {
        this.#columns.set(table, await lane.call("columns", { table }, table));
      }
      this.#source = { scene, rows: await lane.call("rows", { scene }, table) };
      this.#announce();
    }
    const screen = this.#screenFor(scene);
    const { surface, ...result } = await lane.call("fit", { scene, window: coarse(screen) }, table);
    const fit = { scene, ...result };
    this.#conclude(fit, surface && new Picture(fit, screen, surface));
  }

  /** @param {Lane} lane */
  async #repaint(lane) {
    const { picture } = this;
    const screen = this.#screenFor(this.#store.scene);
    const surface = await lane.call("surface", { window: coarse(screen) });
    if (picture && picture === this.picture)
      this.picture = new Picture(picture.fit, screen, surface);
  }

  /** @param {Fit} fit @param {Picture | null} [picture] */
  #conclude(fit, picture = null) {
    this.#fitted = fit.scene;
    this.fit = fit;
    this.picture = picture;
    this.validator?.follow(fit);
  }

  #pictureIsStale() {
    const { picture } = this;
    return (
      picture !== null &&
      JSON.stringify(picture.screen) !== JSON.stringify(this.#screenFor(this.#store.scene))
    );
  }

  /** @param {number} loaded @param {number} total */
  #showLoading(loaded, total) {
    if (this.failure) return;
    this.loading = { loaded, total };
    this.#announce();
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }
}

/** Each task's first example comes with the page, so its points show while Python loads. */
const FIRST_SOURCES = Object.fromEntries(
  Object.entries(catalogue.first).map(([task, { rows }]) => [
    task,
    { scene: parseScene({ task }), rows },
  ]),
);
