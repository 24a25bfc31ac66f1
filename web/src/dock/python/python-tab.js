/** The editor with its output, and the library's source. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { openPanel } from "../../actions.js";
import { catalogue } from "../../catalogue.js";
import { sameFit } from "../../engine/results.js";
import { icon } from "../../panels/icons.js";
import { canChange } from "../../panels/offer.js";
import { Panel } from "../../panels/panel.js";
import { engine, store } from "../../state.js";
import { Editor } from "./editor.js";
import { session } from "./session.js";
import "./source-view.js";
import { STARTERS } from "./starters.js";
import "./python.css";

/** @import { Scene } from "../../scene/schema.js" */

const NO_SCRIPT = "# Write a model here, choose a starter, or choose a built-in model.\n";
const KEYS = "Ctrl or ⌘ with Enter runs. Esc then Tab leaves.";

/** Like the session it outlasts the tab, with its cursor and its undo. */
const editor = new Editor("Python code", {
  onEdit: (code) => store.type(code),
  onRun: run,
  describedBy: "python-keys",
});

/** @type {{ scene?: Scene, code: string }} What the editor shows until it is edited. */
let script = { code: "" };

function run() {
  if (canChange("dock.python")) session.run(editor.text);
}

/** The reason may quote a link's text, so it is kept to one line of comment. @param {Error} problem */
const excuse = ({ message }) => `# This scene has no script. ${message.replace(/\s+/g, " ")}\n`;

/** A step that Undo takes back. @param {string | undefined} code */
const replaceCode = (code) => store.set({ ...store.scene, code });

/** Whether the student's model is keeping the stage busy. */
const isFitting = () => engine.progress !== null && store.scene.model.run !== undefined;

function stop() {
  if (isFitting()) engine.cancel();
  if (session.busy) session.stop();
}

/** @param {Event} event */
function install(event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  if (input.files?.length) session.install([...input.files]);
  input.value = "";
}

function starters() {
  const choose = (/** @type {Event} */ { target }) =>
    replaceCode(STARTERS[/** @type {HTMLSelectElement} */ (target).value]);
  return html`
    <select aria-label="Starters" @change=${choose}>
      <option value="" disabled .selected=${live(true)}>Starters</option>
      ${Object.keys(STARTERS).map((name) => html`<option>${name}</option>`)}
    </select>
  `;
}

function tools() {
  const { code, task } = store.scene;
  return html`
    <button class="run" ?disabled=${!editor.text} @click=${run}>${icon("play")}Run</button>
    <button ?disabled=${!session.busy && !isFitting()} @click=${stop}>Stop</button>
    ${task === "classification" ? starters() : nothing}
    <label class="button" title="Install a pure-Python wheel">${icon("file")}Install<input id="open-wheel" class="unseen" type="file" accept=".whl" multiple aria-label="Install a wheel" @change=${install}></label>
    ${code === undefined ? nothing : html`<button class="quiet" title="Replace this code with the scene's script. Undo brings it back." @click=${() => replaceCode(undefined)}>Follow the scene</button>`}
    <p id="python-keys" class="keys">${KEYS}</p>
  `;
}

function results() {
  const { output, problem, status } = session;
  return html`
    <div class="output" tabindex="0" role="region" aria-label="Output">
      <div>
        <pre>${output}</pre>
        <pre class="traceback" role="alert">${problem}</pre>
        <p role="status">${status || (problem || output ? "" : "Output appears here.")}</p>
      </div>
    </div>
  `;
}

class PythonTab extends Panel {
  #asking = false;
  #frame = 0;

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    script.scene = undefined; // so that opening the tab again retries after a failed download
    // Output can come a character at a time.
    const soon = () => {
      this.#frame ||= requestAnimationFrame(() => {
        this.#frame = 0;
        this.requestUpdate();
      });
    };
    session.addEventListener("change", soon, { signal: this.connection });
  }

  /** @override */
  render() {
    const { code, panel } = store.scene;
    const source = panel?.view === "source";
    editor.show(code ?? script.code, {
      readOnly: !canChange("dock.python"),
      undoable: code !== undefined && editor.text !== "",
    });
    return html`
      <div class="python-bar">
        <button class="plain" aria-pressed=${!source} @click=${() => openPanel("python")}>Code</button>
        <button class="plain" aria-pressed=${source} @click=${() => openPanel("python", { view: "source" })}>Source</button>
        ${source ? nothing : tools()}
      </div>
      ${source ? html`<source-view></source-view>` : html`${editor.element}${results()}`}
    `;
  }

  /** @override */
  async updated() {
    const { scene } = store;
    const follows = scene.code === undefined && !sameFit(script.scene, scene);
    if (!follows || this.#asking || !engine.current || !this.isConnected) return;
    this.#asking = true;
    const code = catalogue.own.some(({ name }) => name === scene.model.name)
      ? NO_SCRIPT
      : await engine.ask("own.script.write", { scene }, { needsFit: false }).catch(excuse);
    script = { scene, code };
    this.#asking = false;
    await this.updateComplete;
    this.requestUpdate();
  }
}

customElements.define("python-tab", PythonTab);
