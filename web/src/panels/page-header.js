/** The task, the history, and sharing. */

import { html } from "lit";
import { chooseTask } from "../actions.js";
import { loadLessons } from "../lessons/entry.js";
import { complain, store } from "../state.js";
import { isDark, isProjecting, onThemeChange, toggleProjector, toggleTheme } from "../theme.js";
import { classMark } from "./class-mark.js";
import { dialog, openDialog } from "./dialog.js";
import { help } from "./help.js";
import { icon } from "./icons.js";
import { offer, shows } from "./offer.js";
import { Panel } from "./panel.js";
import { ShareBox } from "./share-box.js";

/** @param {import("../scene/schema.js").Task} task @param {string} label */
const taskButton = (task, label) =>
  html`<button aria-pressed=${store.scene.task === task} @click=${() => chooseTask(task)}>${label}</button>`;

/** @param {Parameters<typeof icon>[0]} name @param {string} label @param {() => void} action */
const button = (name, label, action, enabled = true) => html`
  <button class="plain ${name}" aria-label=${label} title=${label} ?disabled=${!enabled} @click=${action}>${icon(name)}<span>${label}</span></button>
`;

const showLessons = () => loadLessons().then((lessons) => lessons.showLessons(), complain);

const looks = () => html`
  <button class="plain screen" aria-label="Projector mode" title="Projector mode" aria-pressed=${isProjecting()} @click=${toggleProjector}>${icon("screen")}</button>
  ${button(isDark() ? "sun" : "moon", isDark() ? "Light theme" : "Dark theme", toggleTheme)}
`;

class PageHeader extends Panel {
  #sharing = new ShareBox();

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
          button("link", "Share", () => this.#sharing.open()),
        )}
        ${offer(
          "header.help",
          button("help", "Help", () => openDialog("help")),
        )}
        ${offer("header.theme", looks())}
      </div>
      ${dialog("share", "Share this picture", this.#sharing)}${dialog("help", "Help", help)}
      ${dialog("lessons", "Lessons", html`<lesson-list></lesson-list>`)}
    `;
  }
}

customElements.define("page-header", PageHeader);
