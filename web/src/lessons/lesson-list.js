/** The site's lessons, with the student's progress in each. */

import { html, nothing } from "lit";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { openDialog } from "../panels/dialog.js";
import { icon } from "../panels/icons.js";
import { Panel } from "../panels/panel.js";
import { desk } from "../state.js";
import { course } from "./course.js";
import { outline } from "./format/lesson.js";
import { listLessons, readLesson } from "./library.js";
import { progressOf } from "./progress.js";

/** @typedef {{ name: string, title: string, summary: string, count: number }} Entry */

/** @type {Entry[] | undefined} */
let entries;
let problem = "";

/** One that cannot be read is listed by its name, and says why when it is chosen. @param {string} name @returns {Promise<Entry>} */
async function entryFor(name) {
  try {
    const { title, summary, steps } = outline(await readLesson(name));
    return { name, title, summary, count: steps.length };
  } catch {
    return { name, title: name, summary: "", count: 0 };
  }
}

/** @param {() => Promise<unknown>} work */
async function reporting(work) {
  problem = "";
  try {
    await work();
  } catch (error) {
    problem = /** @type {Error} */ (error).message;
  }
  desk.update({});
}

export function showLessons() {
  openDialog("lessons");
  return reporting(async () => {
    desk.update({});
    entries = await Promise.all((await listLessons()).map(entryFor));
  });
}

class LessonList extends Panel {
  /** @override */
  render() {
    return html`
      <p role="alert" ?hidden=${!problem}>${problem}</p>
      ${entries ? html`<ol>${entries.map((entry) => this.#item(entry))}</ol>` : problem ? nothing : html`<progress aria-label="Loading the lessons"></progress>`}
      <div class="own">
        <p class="about">Your own work is kept while a lesson is open.</p>
        <label class="button">
          ${icon("file")} Open a lesson file
          <input id="open-lesson" class="unseen" type="file" accept=".md,.markdown" @change=${this.#fileChosen}>
        </label>
      </div>
    `;
  }

  /** @param {Entry} entry */
  #item({ name, title, summary, count }) {
    const { at, done } = progressOf(name);
    const passed = done.filter((step) => step < count).length;
    const finished = count > 0 && passed === count;
    const state = passed ? `${passed} of ${count}` : `${count} ${count === 1 ? "step" : "steps"}`;
    return html`
      <li>
        <button class="plain" aria-current=${name === course.name} @click=${() => this.#open(() => course.open(name, finished ? 0 : at))}>${title}</button>
        <span class="state ${finished ? "finished" : ""}">${finished ? html`${icon("tick")}Done` : count ? state : ""}</span>
        <div class="about">${unsafeHTML(summary)}</div>
      </li>
    `;
  }

  /** @param {() => Promise<void>} open */
  async #open(open) {
    await reporting(async () => {
      await open();
      this.closest("dialog")?.close();
      document.getElementById("step-title")?.focus({ preventScroll: true });
    });
    if (problem) this.closest("dialog")?.scrollTo({ top: 0 });
  }

  /** @param {Event} event */
  #fileChosen(event) {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    const file = input.files?.[0];
    if (file) this.#open(() => course.openFile(file));
    input.value = "";
  }
}

customElements.define("lesson-list", LessonList);
