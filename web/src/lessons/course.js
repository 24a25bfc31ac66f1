/** The open lesson, the step that it is at, and what the student has done there. */

import { DRAWN } from "../scene/schema.js";
import { address, desk, store } from "../state.js";
import { parseLesson } from "./format/lesson.js";
import { isOpened, keepOpened, nameOfFile, readFile, readLesson } from "./library.js";
import { setAside } from "./own-work.js";
import { progressOf, record } from "./progress.js";

/**
 * @import { Scene } from "../scene/schema.js"
 * @import { Lesson } from "./format/lesson.js"
 */

class Course {
  /** @type {Lesson | null} */
  lesson = null;
  name = "";
  /** The lesson's Markdown. */
  text = "";
  /** The step, from 0. */
  at = 0;
  /** @type {number | undefined} The choice made at this step's question. */
  answer;
  solved = false;
  /** Counts the times that a step was started, or started again. */
  visits = 0;
  /** @type {(() => void) | undefined} */
  #bringBack;
  #attempts = 0;

  constructor() {
    store.addEventListener("change", () => this.#keepView());
  }

  get step() {
    return this.lesson?.steps[this.at];
  }

  /** The step's task, once any question is answered. */
  get task() {
    return this.step?.question && this.answer === undefined ? undefined : this.step?.task;
  }

  /** The step's own scene, before or after its question. */
  get #scene() {
    const { step } = this;
    return step?.question && this.answer !== undefined ? step.question.reveal.scene : step?.scene;
  }

  /** @param {string} fragment As in `#lesson=NAME&step=2`. @param {boolean} [reloaded] */
  follow(fragment, reloaded) {
    const fields = new URLSearchParams(fragment.slice(1));
    return this.open(fields.get("lesson") ?? "", Number(fields.get("step")) - 1, reloaded);
  }

  /** @param {string} name @param {number} at @param {boolean} [reloaded] */
  open(name, at, reloaded) {
    const same = this.lesson && name === this.name;
    return this.#open(name, async () => (same ? this.text : readLesson(name)), at, reloaded);
  }

  /** A file that is opened again stays at its step, which suits whoever is writing it. @param {File} file */
  openFile(file) {
    const name = nameOfFile(file);
    return this.#open(name, () => readFile(file), name === this.name ? this.at : 0);
  }

  /** Rejects with the reason, and then changes nothing. @param {string} name @param {() => Promise<string>} read @param {number} at */
  async #open(name, read, at, reloaded = false) {
    const mine = ++this.#attempts;
    desk.update({ opening: "the lesson" });
    try {
      const text = await read();
      if (mine !== this.#attempts || desk.opening === null) return; // replaced, or cancelled
      Object.assign(this, { lesson: parseLesson(text), name, text });
      if (isOpened(name)) keepOpened(name, text);
      this.#bringBack ??= setAside(reloaded);
      this.go(at);
    } catch (problem) {
      if (reloaded) setAside(true)(); // or the work from before the reload would be out of reach
      const title = name.replace(/^file:/, "").slice(0, 100);
      throw new Error(
        `The lesson "${title}" did not open. ${/** @type {Error} */ (problem).message}`,
      );
    } finally {
      if (mine === this.#attempts) desk.update({ opening: null });
    }
  }

  /** @param {number} at Out of range, it means the nearest step. */
  go(at) {
    const steps = this.lesson?.steps ?? [];
    this.at = Math.max(0, Math.min(Math.floor(at) || 0, steps.length - 1));
    const answer = progressOf(this.name).answers[this.at];
    this.answer = this.step?.question?.choices[answer] ? answer : undefined;
    this.solved = false;
    this.visits++;
    record(this.name, { at: this.at });
    this.#show();
    const fragment = `#lesson=${encodeURIComponent(this.name)}${this.at ? `&step=${this.at + 1}` : ""}`;
    address.divert({ fragment, leave: () => this.leave() });
  }

  reset() {
    const { done, answers } = progressOf(this.name);
    const { [this.at]: _, ...others } = answers;
    record(this.name, { answers: others, done: done.filter((step) => step !== this.at) });
    this.go(this.at);
  }

  /** @param {number} answer */
  choose(answer) {
    this.answer = answer;
    record(this.name, { answers: { ...progressOf(this.name).answers, [this.at]: answer } });
    this.#show();
  }

  showSolution() {
    if (this.task) store.set(this.task.solution.scene);
  }

  markSolved() {
    this.solved = true;
    this.#recordIfDone();
    desk.update({});
  }

  leave() {
    this.#attempts++;
    Object.assign(this, { lesson: null, name: "", text: "" });
    this.#bringBack?.();
    this.#bringBack = undefined;
    desk.update({ message: null, opening: null });
    address.divert(null);
  }

  #show() {
    const scene = /** @type {Scene} */ (this.#scene);
    this.#recordIfDone();
    store.restore({ scene, past: [], future: [] });
    const selects = scene.data.table !== undefined || scene.focus || scene.panel?.tab === "explain";
    const tool = scene.data.generator === DRAWN ? "shape" : "pen";
    desk.update({ tool: selects ? "select" : tool, ink: 0, testPen: false, message: null });
  }

  #recordIfDone() {
    const { step } = this;
    if ((step?.question && this.answer === undefined) || (step?.task && !this.solved)) return;
    record(this.name, { done: [...new Set([...progressOf(this.name).done, this.at])] });
  }

  /** A tab that is closed and opened again shows the step's view, which may be the only one offered. */
  #keepView() {
    const [wanted, { panel }] = [this.#scene?.panel, store.scene];
    if (wanted?.view && panel?.tab === wanted.tab && !panel.view)
      store.replace({ ...store.scene, panel: wanted });
  }
}

export const course = new Course();
