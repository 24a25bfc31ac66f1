/** Taking the work away: an image, the rows, the scene, and Python that repeats the score. */

import { html, nothing } from "lit";
import { sameFit } from "../../engine/results.js";
import { menu } from "../../panels/fields.js";
import { icon } from "../../panels/icons.js";
import { Panel } from "../../panels/panel.js";
import { usesFile } from "../../scene/schema.js";
import { complain, engine, store } from "../../state.js";
import { download } from "./download.js";
import { image, program, rows, sceneFile } from "./saving.js";
import "./export.css";

/**
 * @import { Scene } from "../../scene/schema.js"
 * @import { Save } from "./saving.js"
 * @typedef {{ code?: string, promise: string, zipped?: boolean }} Preview Without code, `promise` says why.
 */

const LIBRARIES = [
  { value: "pyml", words: "pyml" },
  { value: "sklearn", words: "scikit-learn" },
];

const chosenLibrary = () =>
  store.scene.panel?.options?.library === "sklearn" ? "sklearn" : "pyml";

class ExportTab extends Panel {
  /** @type {(Preview & { scene: Scene, library: string }) | null} */
  #preview = null;
  #asking = false;
  /** @type {{ stop: AbortController, share: number } | null} */
  #saving = null;

  get #fresh() {
    return sameFit(this.#preview?.scene, store.scene) && this.#preview?.library === chosenLibrary();
  }

  /** @override */
  render() {
    const holds = usesFile(store.scene)
      ? "Holds your whole file and your edits. Open it here like any file."
      : "Everything as it is now. Open it here like any file.";
    return html`
      <div class="saves">
        ${this.#button("Image", image)}<p>The stage, with its axes, legend and scores, as PNG.</p>
        ${this.#button("Data", rows)}<p>The rows with your changes, marked train or test, as CSV.</p>
        ${this.#button("Scene", sceneFile)}<p>${holds}</p>
        ${this.#progress()}
      </div>
      ${this.#python()}
    `;
  }

  #python() {
    const library = chosenLibrary();
    const { code, promise = "Writing the code…", zipped } = this.#preview ?? {};
    const [stale, ready] = [this.#fresh ? "" : "stale", Boolean(this.#fresh && code)];
    const choose = (/** @type {string} */ library) =>
      store.set({ ...store.scene, panel: { tab: "export", options: { library } } });
    return html`
      <div class="python">
        ${menu({ id: "export-library", label: "Python for", value: library, options: LIBRARIES, choose })}
        <div class="buttons">
          ${this.#button("Script", program(library, false), ready)}
          ${this.#button("Notebook", program(library, true), ready)}
        </div>
        <p class=${stale} role="status">${promise} ${zipped ? "It comes in a zip, with the data." : nothing}</p>
      </div>
      <pre class=${stale} tabindex="0" role="region" aria-label="The script" aria-busy=${!this.#fresh}>${code?.split(/^( *#.*)$/m).map(marked)}</pre>
    `;
  }

  /** @param {string} label @param {Save} save */
  #button(label, save, enabled = true) {
    return html`<button ?disabled=${!enabled} aria-label="Save the ${label.toLowerCase()}" @click=${() => this.#save(save)}>${icon("download")}${label}</button>`;
  }

  #progress() {
    if (!this.#saving) return nothing;
    return html`
      <div class="saving">
        <progress aria-label="Saving" value=${this.#saving.share || nothing}></progress>
        <button class="quiet" @click=${() => this.#stop()}>Cancel</button>
      </div>
    `;
  }

  #stop() {
    this.#saving?.stop.abort();
    this.#saving = null;
    this.requestUpdate();
  }

  /** @param {Save} save */
  async #save(save) {
    this.#stop();
    const saving = { stop: new AbortController(), share: 0 };
    const { signal } = saving.stop;
    /** @param {number} share */
    const onProgress = (share) => {
      saving.share = share;
      this.requestUpdate();
    };
    this.#saving = saving;
    try {
      const [name, content] = await save(store.scene, { signal, onProgress });
      if (!signal.aborted) download(name, content);
    } catch (problem) {
      if (!signal.aborted) complain(problem);
    }
    if (this.#saving === saving) this.#stop();
  }

  /** @override */
  async updated() {
    if (this.#asking || this.#fresh || !engine.current || !this.isConnected) return;
    const asked = { scene: store.scene, library: chosenLibrary() };
    this.#asking = true;
    const reply = await engine
      .ask("export.script.preview", { library: asked.library })
      .catch((error) => ({ promise: error.message }));
    this.#asking = false;
    if (sameFit(asked.scene, store.scene)) this.#preview = { ...reply, ...asked };
    this.requestUpdate();
  }
}

/** Splitting at comments leaves them in the odd places. @param {string} text @param {number} place */
const marked = (text, place) => (place % 2 ? html`<span class="comment">${text}</span>` : text);

customElements.define("export-tab", ExportTab);
