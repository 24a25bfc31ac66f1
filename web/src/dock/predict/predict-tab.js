/** Asking the model about new rows: one that is typed, or a file of them. */

import { html } from "lit";
import { openPanel } from "../../actions.js";
import { Panel } from "../../panels/panel.js";
import { store } from "../../state.js";
import { batch } from "./batch.js";
import "./many-rows.js";
import "./typed-case.js";
import "./predict.css";

class PredictTab extends Panel {
  constructor() {
    super();
    this.addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      this.classList.add("dropping");
    });
    this.addEventListener("dragleave", () => this.classList.remove("dropping"));
    this.addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      this.classList.remove("dropping");
      if (!file) return;
      event.preventDefault();
      openPanel("predict", { view: "file" });
      batch.start(file);
    });
  }

  /** @override */
  render() {
    const shown = store.scene.panel?.view === "file" ? "file" : "case";
    /** @param {string} view @param {string} title */
    const choice = (view, title) =>
      html`<button class="plain" aria-pressed=${view === shown} @click=${() => openPanel("predict", { view })}>${title}</button>`;
    return html`
      <div class="predict-ways" role="group" aria-label="What to predict">${choice("case", "One case")}${choice("file", "Many rows")}</div>
      ${shown === "file" ? html`<many-rows></many-rows>` : html`<typed-case></typed-case>`}
    `;
  }
}

customElements.define("predict-tab", PredictTab);
