/** What Share offers: a link, an embed, one file, and a lesson's step. */

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { loadLessons } from "../lessons/entry.js";
import "../offline/offline-copy.js";
import { toFragment } from "../scene/link.js";
import { usesFile } from "../scene/schema.js";
import { address, complain, store } from "../state.js";
import { plainAddress } from "../theme.js";
import { copyFrom } from "./copying.js";
import { openDialog } from "./dialog.js";
import { Panel } from "./panel.js";

/** @param {{ currentTarget: HTMLElement }} event */
function copyStep({ currentTarget }) {
  const place = /** @type {HTMLElement} */ (currentTarget.parentElement?.lastElementChild);
  loadLessons().then((lessons) => lessons.copyStep(place), complain);
}

/** @param {{ currentTarget: HTMLElement }} event */
function embed({ currentTarget }) {
  currentTarget.closest("dialog")?.close();
  import("../embed/embed-maker.js").then((maker) => maker.showEmbedMaker(), complain);
}

export class ShareBox extends Panel {
  #link = "";
  #copied = "";
  #scene = store.scene;

  async open() {
    this.#scene = store.scene;
    const fragment = address.detour ?? (await toFragment(this.#scene));
    this.#link = fragment && plainAddress() + fragment;
    this.#copied = "";
    this.requestUpdate();
    await this.updateComplete;
    openDialog("share");
  }

  /** @override */
  render() {
    const step = html`
      <div class="way">
        <button @click=${copyStep}>Copy as a lesson step</button>
        <p>For a lesson that you are writing.</p>
        <div class="copied-step"></div>
      </div>
    `;
    return html`
      ${this.#link ? this.#linkPart() : html`<p>There are too many points for a link. Save the scene as a file, under Export.</p>`}
      <div class="way">
        <button @click=${embed}>Embed</button>
        <p>For a course page or slides, with only the controls that you choose.</p>
      </div>
      <offline-copy class="way"></offline-copy>
      ${this.#link ? keyed(this.#scene, step) : nothing}
    `;
  }

  #linkPart() {
    const file = html`<p>It holds nothing from your file's cells, not even the names of its columns, and none of your edits. Whoever follows it needs to open the same file.</p>`;
    const onlyHere = html`<p>It works only on this computer, where pyml is a file.</p>`;
    return html`
      <p>${address.detour ? "The link opens this step of the lesson." : "The link holds the example, your drawing, the model and its settings."}</p>
      ${!address.detour && usesFile(this.#scene) ? file : nothing}
      ${location.protocol === "file:" ? onlyHere : nothing}
      <div class="copy">
        <input type="text" readonly aria-label="Link" .value=${this.#link}>
        <button autofocus @click=${this.#copy}>Copy</button>
        <p role="status">${this.#copied}</p>
      </div>
    `;
  }

  async #copy() {
    this.#copied = await copyFrom(/** @type {HTMLInputElement} */ (this.querySelector("input")));
    this.requestUpdate();
  }
}

customElements.define("share-box", ShareBox);
