/** The part of Share that saves pyml as one file. */

import { html } from "lit";
import { Panel } from "../panels/panel.js";
import { isBuiltin } from "../scene/schema.js";
import { address, store } from "../state.js";
import { sentenceOf } from "./files.js";

class OfflineCopy extends Panel {
  #busy = false;
  #problem = "";

  /** @override */
  render() {
    const { table } = store.scene.data;
    const rows = !address.detour && table !== undefined && !isBuiltin(table);
    return html`
      <button aria-busy=${this.#busy} @click=${this.#save}>Download for offline use</button>
      <p role="status">
        ${this.#problem || (this.#busy ? "Putting the file together…" : `One file with all of pyml and this ${address.detour ? "lesson" : "picture"}.`)}
        ${rows ? html`<strong>It includes all of your file's rows.</strong>` : ""}
      </p>
    `;
  }

  async #save() {
    if (this.#busy) return;
    this.#show(true, "");
    try {
      await (await import("./copy.js")).downloadCopy();
      this.#show(false, "");
    } catch (problem) {
      this.#show(false, sentenceOf(problem));
    }
  }

  /** @param {boolean} busy @param {string} problem */
  #show(busy, problem) {
    [this.#busy, this.#problem] = [busy, problem];
    this.requestUpdate();
  }
}

customElements.define("offline-copy", OfflineCopy);
