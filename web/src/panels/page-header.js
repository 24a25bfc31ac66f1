/** The task, the history, and sharing. */

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { chooseTask } from "../actions.js";
import { loadLessons } from "../lessons/entry.js";
import "../offline/offline-copy.js";
import { toFragment } from "../scene/link.js";
import { address, complain, store } from "../state.js";
import { isDark, onThemeChange, toggleTheme } from "../theme.js";
import { classMark } from "./class-mark.js";
import { copyFrom } from "./copying.js";
import { dialog, openDialog } from "./dialog.js";
import { help } from "./help.js";
import { icon } from "./icons.js";
import { offer, shows } from "./offer.js";
import { Panel } from "./panel.js";

/** @param {import("../scene/schema.js").Task} task @param {string} label */
const taskButton = (task, label) =>
  html`<button aria-pressed=${store.scene.task === task} @click=${() => chooseTask(task)}>${label}</button>`;

/** @param {Parameters<typeof icon>[0]} name @param {string} label @param {() => void} action */
const button = (name, label, action, enabled = true) => html`
  <button class="plain ${name}" aria-label=${label} title=${label} ?disabled=${!enabled} @click=${action}>${icon(name)}<span>${label}</span></button>
`;

const showLessons = () => loadLessons().then((lessons) => lessons.showLessons(), complain);

/** @param {{ currentTarget: HTMLElement }} event */
function copyStep({ currentTarget }) {
  const place = /** @type {HTMLElement} */ (currentTarget.nextElementSibling);
  loadLessons().then((lessons) => lessons.copyStep(place), complain);
}

/** @param {{ currentTarget: HTMLElement }} event */
function embed({ currentTarget }) {
  currentTarget.closest("dialog")?.close();
  import("../embed/embed-maker.js").then((maker) => maker.showEmbedMaker(), complain);
}

const embedButton = html`<div><button @click=${embed}>Embed</button></div>`;

/** It starts afresh for each scene. */
const stepCopier = () =>
  keyed(
    store.scene,
    html`<div><button class="quiet" @click=${copyStep}>Copy as a lesson step</button><div class="copied-step"></div></div>`,
  );

class PageHeader extends Panel {
  #link = "";
  #copied = "";

  /** @override */
  firstUpdated() {
    onThemeChange(() => this.requestUpdate());
  }

  /** @override */
  render() {
    this.hidden = !shows("task", "header");
    return html`
      <h1>${classMark(0)}${classMark(1)}<span>pyml</span></h1>
      <div class="segments" role="group" aria-label="Task" ?hidden=${!shows("task")}>
        ${offer("task", [taskButton("classification", "Classify"), taskButton("regression", "Regress")])}
      </div>
      <div class="actions">
        ${offer("header.lessons", button("book", "Lessons", showLessons))}
        ${offer(
          "header.undo",
          button("undo", "Undo", () => store.undo(), store.canUndo),
        )}
        ${offer(
          "header.undo",
          button("redo", "Redo", () => store.redo(), store.canRedo),
        )}
        ${offer(
          "header.share",
          button("link", "Share", () => this.#share()),
        )}
        ${offer(
          "header.help",
          button("help", "Help", () => openDialog("help")),
        )}
        ${offer("header.theme", button(isDark() ? "sun" : "moon", isDark() ? "Light theme" : "Dark theme", toggleTheme))}
      </div>
      ${dialog("share", "Share this picture", html`${this.#sharing()}<offline-copy></offline-copy>`)}${dialog("help", "Help", help)}
      ${dialog("lessons", "Lessons", html`<lesson-list></lesson-list>`)}
    `;
  }

  #sharing() {
    if (!this.#link)
      return html`<p>There are too many points for a link. Save the scene as a file, under Export.</p>${embedButton}`;
    const file = html`<p>It names your file's columns but holds none of its rows, nor your edits to them. Whoever follows it needs to open the same file.</p>`;
    return html`
      <p>${address.detour ? "The link opens this step of the lesson." : "The link holds the example, your drawing, the model and its settings."}</p>
      ${store.scene.data.table === undefined ? nothing : file}
      <div class="copy">
        <input type="text" readonly aria-label="Link" .value=${this.#link}>
        <button autofocus @click=${this.#copy}>Copy</button>
      </div>
      <p role="status">${this.#copied}</p>
      ${embedButton}
      ${stepCopier()}
    `;
  }

  async #share() {
    const fragment = address.detour ?? (await toFragment(store.scene));
    this.#link = fragment && location.href.split("#")[0] + fragment;
    this.#copied = "";
    this.requestUpdate();
    await this.updateComplete;
    openDialog("share");
  }

  async #copy() {
    this.#copied = await copyFrom(
      /** @type {HTMLInputElement} */ (this.querySelector("#share input")),
    );
    this.requestUpdate();
  }
}

customElements.define("page-header", PageHeader);
