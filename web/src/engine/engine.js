/**
 * Keeps Python's answers up with the scene. One request is in flight at a time, and the next is
 * always chosen afresh from what is out of date, so the newest scene wins and none queue up.
 */

import { knowsTruth } from "../scene/edits.js";
import { Crew } from "./crew.js";
import { Interrupted, inWords, isRefusal, rethrowInWords } from "./lane.js";
import { coarse, Picture } from "./picture.js";
import { sameFit, truthOf } from "./results.js";
import { Sources } from "./sources.js";
import { needsValidation, Validator } from "./validator.js";

/**
 * @import { Scene } from "../scene/schema.js"
 * @import { SceneStore } from "../scene/store.js"
 * @import { Arguments } from "./lane.js"
 * @import { Fit, Window } from "./results.js"
 *
 * @typedef {(name: string, args: Arguments) => Promise<any>} Call
 * @typedef {(call: Call, scene: Scene) => Promise<void>} Step
 */

const REST_MS = 120;
export const CANCELLED = "The fit was cancelled.";

export class Engine extends Crew {
  /** @type {number | null} The share done of slow work on the stage. */
  progress = null;
  /** @type {Fit | null} The latest, which may belong to an earlier scene. */
  fit = null;
  /** @type {Picture | null} */
  picture = null;
  validator = new Validator({ call: (...request) => this.call("side", ...request) }, () =>
    this.announce(),
  );

  #store;
  #screenFor;
  #sources = new Sources();
  /** @type {Scene | undefined} The scene that needs no further fit. */
  #fitted;
  /** @type {{ scene: Scene | null, drop: AbortController } | null} The step under way, and the scene that it serves. */
  #step = null;
  /** @type {Step[]} Requests that do not need the model. */
  #errands = [];
  /** @type {Step[]} Requests that do. */
  #questions = [];
  /** @type {{ truth: string, score: number | null } | null} */
  #best = null;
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

  /** @override */
  async start() {
    await super.start();
    this.#run();
  }

  /** The latest points of this scene's example or table. @param {Scene} scene */
  rowsOf(scene) {
    return this.#sources.rowsOf(scene);
  }

  /** What Python understood of this scene's table. @param {Scene} scene */
  describedTable(scene) {
    return this.#sources.describedTable(scene);
  }

  /** The best possible score: null if the truth is not known, and undefined until it is worked out. */
  get best() {
    const { scene } = this.#store;
    if (!knowsTruth(scene.data)) return null;
    return this.#best?.truth === truthOf(scene) ? this.#best.score : undefined;
  }

  /** Whether the fit and its picture belong to the scene as it is now. */
  get current() {
    return sameFit(this.#fitted, this.#store.scene) && !this.#stageIsStale();
  }

  /** Whether the scores are final too. */
  get settled() {
    const validated = !needsValidation(this.fit) || this.validator.result?.fit === this.fit;
    return this.current && validated && this.best !== undefined;
  }

  /** Catch up after a change to the scene or to the stage's size. */
  refresh() {
    if (this.#step?.scene && !sameFit(this.#step.scene, this.#store.scene)) this.#step.drop.abort();
    this.#atRest = false;
    clearTimeout(this.#restTimer);
    this.#restTimer = window.setTimeout(() => {
      this.#atRest = true;
      this.#run();
    }, REST_MS);
    this.#run();
  }

  /** Stop the stage's worker. If it was fitting or painting, the scene is left without a fit. */
  cancel() {
    this.laneFor("stage", this.#step?.scene)?.stop();
    if (!this.#step?.scene || (this.current && this.picture?.sharp)) return;
    this.#conclude({ scene: this.#store.scene, error: CANCELLED, passing: true, notices: [] });
    this.announce();
  }

  refit() {
    this.#fitted = undefined;
    this.#run();
  }

  /**
   * A quick request about the scene, once it is fitted. Python gets the scene as it is by then.
   * Like the one below, it rejects with an Error whose message is a sentence for the user.
   * @param {string} name @param {object} [args]
   * @param {{ needsFit?: boolean }} [options] Without it, a request is answered even if the model refused.
   */
  ask(name, args = {}, { needsFit = true } = {}) {
    return this.#enqueue(this.#questions, name, async (call, scene) => {
      if (needsFit && this.fit?.error) throw new Error(this.fit.error);
      return call(name, { scene, ...args });
    });
  }

  /** A request that goes ahead of any fit, such as one about a new table. @param {string} name @param {Arguments} args */
  askFirst(name, args) {
    if (this.#step?.scene) this.#step.drop.abort();
    return this.#enqueue(this.#errands, name, (call) => call(name, args));
  }

  /** @param {Step[]} queue @param {string} name @param {(call: Call, scene: Scene) => Promise<any>} request @returns {Promise<any>} */
  async #enqueue(queue, name, request) {
    const preparing = this.preparing(name);
    if (preparing) await preparing;
    return new Promise((resolve, reject) => {
      queue.push((call, scene) => request(call, scene).catch(rethrowInWords).then(resolve, reject));
      this.#run();
    });
  }

  async #run() {
    if (this.#step || !this.runtime) return;
    for (let step = this.#nextStep(); step; step = this.#nextStep()) {
      const { scene } = this.#store;
      const drop = new AbortController();
      this.#step = { scene: this.#errands.shift() ? null : scene, drop }; // an errand serves no scene
      /** @param {number} share */
      const onProgress = (share) => {
        this.progress = share;
        this.announce();
      };
      // A step that is nearly done is left to finish, so a drag still gets pictures.
      /** @type {Call} */
      const call = (name, args) =>
        this.call("stage", name, args, { onProgress, stopIfLong: drop.signal });
      try {
        await step(call, scene);
      } catch (error) {
        if (!(error instanceof Interrupted))
          this.#conclude({ scene, error: inWords(error), passing: !isRefusal(error), notices: [] });
      }
      this.progress = null;
      this.announce();
    }
    this.#step = null;
  }

  /** @returns {Step | undefined} */
  #nextStep() {
    if (this.#errands.length) return this.#errands[0];
    if (!sameFit(this.#fitted, this.#store.scene))
      return (call, scene) => this.#fitScene(call, scene);
    if (this.#stageIsStale()) return (call, scene) => this.#repaint(call, scene);
    if (this.#questions.length) return this.#questions.shift();
    if (!this.#atRest) return undefined;
    if (this.best === undefined) return (call, scene) => this.#findBest(call, scene);
    const { picture } = this;
    if (!picture || picture.sharp) return undefined;
    return (call, scene) => picture.addBand((window) => call("stage.surface", { scene, window }));
  }

  /** @param {Call} call @param {Scene} scene */
  async #fitScene(call, scene) {
    if (await this.#sources.update(call, scene)) this.announce();
    const screen = this.#screenFor(scene);
    const { surface, ...result } = await call("stage.fit", { scene, window: coarse(screen) });
    const fit = { scene, ...result };
    this.#conclude(fit, surface && new Picture(fit, scene, screen, surface));
  }

  /** The same fit, on other axes or in another view. @param {Call} call @param {Scene} scene */
  async #repaint(call, scene) {
    const { picture } = this;
    await this.#sources.update(call, scene);
    if (!picture) return;
    const screen = this.#screenFor(scene);
    const surface = await call("stage.surface", { scene, window: coarse(screen) });
    if (picture === this.picture) this.picture = new Picture(picture.fit, scene, screen, surface);
  }

  /** @param {Call} call @param {Scene} scene */
  async #findBest(call, scene) {
    const score = await call("stage.best_possible", { scene }).catch((error) => {
      if (error instanceof Interrupted) throw error; // it is asked for again
      return null;
    });
    this.#best = { truth: truthOf(scene), score };
  }

  /** @param {Fit} fit @param {Picture | null} [picture] */
  #conclude(fit, picture = null) {
    const { scene } = this.#store;
    // An undo may have gone back to the fit that is showing while this one was on its way.
    if (sameFit(this.#fitted, scene) && !sameFit(fit.scene, scene)) return;
    this.#fitted = fit.scene;
    this.#sources.settle(fit.scene);
    this.fit = fit;
    this.picture = picture;
    this.validator.follow(fit);
    // Whoever opens a table soon asks for long work, which then need not wait for its worker.
    if (picture && fit.scene.data.table !== undefined)
      this.laneFor("side", fit.scene)
        ?.start()
        .catch(() => {});
  }

  #stageIsStale() {
    const { scene } = this.#store;
    if (this.#sources.isStale(scene)) return true;
    return this.picture !== null && !this.picture.shows(scene, this.#screenFor(scene));
  }
}
