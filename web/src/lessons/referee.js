/** Judges the open task against the scene, whenever the hand has come to rest. */

import { catalogue } from "../catalogue.js";
import { engine, store } from "../state.js";
import { course } from "./course.js";
import { quantityOf } from "./format/quantities.js";

/**
 * @import { Scene } from "../scene/schema.js"
 * @import { Task } from "./format/lesson.js"
 * @typedef {{ holds: boolean[], values: Record<string, unknown>, problem?: string }} Verdict
 */

const REST_MS = 250;

/** The view on show, which the scene names only once the user has chosen one. @param {Scene} scene */
async function viewOf({ panel }) {
  if (!catalogue.views.some(({ tab }) => tab === panel?.tab)) return undefined;
  const views = (await import("../dock/views/views-tab.js")).viewsFor(panel?.tab ?? "");
  return views.find(({ name }) => name === panel?.view) ?? views[0];
}

/** @param {Task} task @param {Scene} scene @param {AbortSignal} signal @returns {Promise<Verdict>} */
async function judge({ goal }, scene, signal) {
  const view = await viewOf(scene);
  const options = view?.name === scene.panel?.view ? scene.panel?.options : undefined;
  const args = {
    scene: { ...scene, panel: view && { tab: view.tab, view: view.name, options } },
    trees: goal.map(({ tree }) => tree),
    module: view?.module ?? null,
  };
  const request = "lessons.conditions.judge";
  return goal.some(({ names }) => names.some((name) => quantityOf(name).slow))
    ? engine.askAside(request, args, { signal })
    : engine.ask(request, args);
}

export class Referee {
  /** @type {(Verdict & { scene: Scene, visit: number }) | undefined} */
  #latest;
  /** @type {{ scene: Scene, visit: number, drop: AbortController } | undefined} */
  #job;
  #announce;

  /** @param {() => void} announce */
  constructor(announce) {
    this.#announce = announce;
  }

  /** The latest for this step, which may be of an earlier scene. */
  get verdict() {
    return this.#latest?.visit === course.visits ? this.#latest : undefined;
  }

  get current() {
    return this.verdict?.scene === store.scene;
  }

  /** Catch up with the scene. Call it on every change. */
  follow() {
    const [{ task, visits: visit }, { scene }] = [course, store];
    if (task && this.#job?.scene === scene && this.#job.visit === visit) return;
    this.#job?.drop.abort();
    this.#job = undefined;
    if (!task || !engine.current) return;
    const drop = new AbortController();
    this.#job = { scene, visit, drop };
    setTimeout(async () => {
      if (drop.signal.aborted) return;
      /** @type {Verdict} */
      const verdict = await judge(task, scene, drop.signal).catch(({ message }) => ({
        holds: [false],
        values: {},
        problem: message,
      }));
      if (drop.signal.aborted) return;
      this.#latest = { ...verdict, scene, visit };
      if (verdict.holds.every(Boolean)) course.markSolved();
      this.#announce();
    }, REST_MS);
  }
}
