/** The library's modules, read from the bytes that Python starts from. */

import { strFromU8, unzipSync } from "fflate";
import { html } from "lit";
import { findModel } from "../../catalogue.js";
import { menu } from "../../panels/fields.js";
import { Panel } from "../../panels/panel.js";
import { store } from "../../state.js";
import { Editor } from "./editor.js";
import { fullRuntime } from "./session.js";

const LIBRARY = /^pyml\/(?!lab\/).*\.py$/;
const YOURS = "Your code";

/** The student's own model is in no module, but in the code that staged it. */
function moduleOfModel() {
  const path = `${findModel(store.scene.model.name)?.module.replaceAll(".", "/")}.py`;
  return LIBRARY.test(path) ? path : YOURS;
}

/** @returns {Promise<Record<string, Uint8Array>>} */
async function readModules() {
  const { packages } = await fullRuntime();
  const filter = (/** @type {{ name: string }} */ { name }) => LIBRARY.test(name);
  return Object.assign({}, ...packages.map((zip) => unzipSync(new Uint8Array(zip), { filter })));
}

class SourceView extends Panel {
  #editor = new Editor("Source, read-only");
  /** @type {Record<string, Uint8Array> | undefined} */
  #modules;
  #status = "Loading the source…";
  /** The module that the user chose, which holds while the model's is the same. */
  #choice = { path: "", over: "" };

  /** @override */
  async firstUpdated() {
    try {
      this.#modules = await readModules();
    } catch (problem) {
      this.#status = /** @type {Error} */ (problem).message;
    }
    this.requestUpdate();
  }

  /** @override */
  render() {
    if (!this.#modules) return html`<p role="status">${this.#status}</p>`;
    const over = moduleOfModel();
    const path = this.#choice.over === over ? this.#choice.path : over;
    const library = Object.keys(this.#modules)
      .sort()
      .map((value) => ({ value, group: value.slice(0, value.lastIndexOf("/")) }));
    const options = over === YOURS ? [{ value: YOURS }, ...library] : library;
    const choose = (/** @type {string} */ path) => {
      this.#choice = { path, over };
      this.requestUpdate();
    };
    const text = path === YOURS ? (store.scene.code ?? "") : strFromU8(this.#modules[path]);
    this.#editor.show(text, { readOnly: true });
    return html`${menu({ id: "source-module", label: "Module", value: path, options, choose })}${this.#editor.element}`;
  }
}

customElements.define("source-view", SourceView);
