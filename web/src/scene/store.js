/** The current scene and its history. Scenes are never changed in place. */

import { usesFile } from "./schema.js";

/** @import { Scene } from "./schema.js" */

const MOST_STEPS = 200;

export class SceneStore extends EventTarget {
  /** @type {Scene[]} */
  #past = [];
  /** @type {Scene[]} */
  #future = [];
  /** @type {Scene | null} The scene when the gesture under way began. */
  #before = null;

  /** Counts the steps taken, undone and redone, so a gesture can tell that it was cut short. */
  steps = 0;

  /** @param {Scene} scene */
  constructor(scene) {
    super();
    this.scene = scene;
  }

  get canUndo() {
    return this.#past.length > 0 || this.#before !== null;
  }

  get canRedo() {
    return this.#future.length > 0 && this.#before === null;
  }

  /** Change the scene, as one step that can be undone. @param {Scene} scene */
  set(scene) {
    this.preview(scene);
    this.commit();
  }

  /** Change the scene in the course of a drag. `commit` makes it all one step. @param {Scene} scene */
  preview(scene) {
    if (scene === this.scene) return;
    this.#before ??= this.scene;
    const { code } = this.scene; // it stays, unless the new scene speaks of it
    this.replace(code === undefined || "code" in scene ? scene : this.#withCode(scene, code));
  }

  /** The editor has its own undo, so typing is no step, and no step takes it back. @param {string} code */
  type(code) {
    const old = this.scene.code;
    const typed = (/** @type {Scene} */ scene) =>
      scene.code === old ? this.#withCode(scene, code) : scene;
    this.#past = this.#past.map(typed);
    this.#future = this.#future.map(typed);
    this.#before &&= typed(this.#before);
    this.replace(typed(this.scene));
  }

  /** Code that was in the editor beside a file may quote it, wherever it goes. @param {Scene} scene @param {string} code */
  #withCode(scene, code) {
    const isPrivate = this.scene.privateCode || usesFile(this.scene);
    return isPrivate ? { ...scene, code, privateCode: true } : { ...scene, code };
  }

  commit() {
    if (!this.#before) return;
    this.#past = [...this.#past.slice(1 - MOST_STEPS), this.#before];
    this.#future = [];
    this.#before = null;
    this.steps++;
    this.replace(this.scene);
  }

  /** Take back the gesture under way. */
  rollBack() {
    const before = this.#before;
    this.#before = null;
    if (before) this.replace(before);
  }

  /** Change the scene without a step in the history, as panning does. @param {Scene} scene */
  replace(scene) {
    this.scene = scene;
    this.dispatchEvent(new Event("change"));
  }

  /** The scene with its history. */
  snapshot() {
    this.commit();
    return { scene: this.scene, past: [...this.#past], future: [...this.#future] };
  }

  /** @param {ReturnType<SceneStore["snapshot"]>} snapshot */
  restore({ scene, past, future }) {
    [this.#past, this.#future, this.#before] = [past, future, null];
    this.steps++;
    this.replace(scene);
  }

  undo() {
    this.commit();
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.commit();
    this.#travel(this.#future, this.#past);
  }

  /** @param {Scene[]} from @param {Scene[]} to */
  #travel(from, to) {
    const scene = from.pop();
    if (!scene) return;
    to.push(this.scene);
    this.steps++;
    this.replace(scene);
  }
}
