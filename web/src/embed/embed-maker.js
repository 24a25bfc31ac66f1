/** Share → Embed: the ticks, a preview, and the `<iframe>` to copy. */

import { html, LitElement, nothing, render } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { findModel } from "../catalogue.js";
import { download } from "../dock/export/download.js";
import { toSceneFile } from "../dock/export/scene-file.js";
import { ENDING } from "../dock/export/scene-format.js";
import { loadLessons } from "../lessons/entry.js";
import { copyFrom } from "../panels/copying.js";
import { dialog, openDialog } from "../panels/dialog.js";
import { toggle } from "../panels/fields.js";
import { toFragment } from "../scene/link.js";
import { parseScene, usesFile } from "../scene/schema.js";
import { address, store } from "../state.js";
import { isProjecting, PROJECTOR, plainAddress } from "../theme.js";
import { ticks } from "./ticks.js";
import "./embed-maker.css";

/** @import { Controls } from "../scene/controls.js" */

const LONGEST_FRAGMENT = 30_000; // platforms cap the length of a page, some at 64 kB
const ON_THIS_COMPUTER = /^(file:|https?:\/\/(localhost|127\.0\.0\.1|\[::1\])[:/])/;

/** @param {string} text */
const attribute = (text) => text.replaceAll("&", "&amp;").replaceAll('"', "&quot;");

/** @param {Event} event */
const typed = ({ target }) => /** @type {HTMLInputElement} */ (target).value.trim();

class EmbedMaker extends LitElement {
  #scene = store.scene;
  #controls = this.#scene.controls ?? {
    show: [
      "draw",
      "settings",
      "scores",
      ...(this.#scene.panel ? [`dock.${this.#scene.panel.tab}`] : []),
    ],
  };
  #page = plainAddress();
  #projector = isProjecting();
  #site = this.#page;
  #title = findModel(this.#scene.model.name)?.title;
  #fragment = "";
  /** The preview's first address. */
  #first = "";
  /** @type {{ blob: Blob, url: string } | null} The scene file, where a link cannot hold the rows. */
  #file = null;
  #fileName = `scene${ENDING}`;
  #height = 560;
  #status = "";

  /** @override */
  createRenderRoot() {
    return this;
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    addEventListener("message", this.#takeHeight);
    this.#prepare().catch((problem) => this.#say(problem.message));
  }

  /** @override */
  disconnectedCallback() {
    super.disconnectedCallback();
    removeEventListener("message", this.#takeHeight);
    if (this.#file) URL.revokeObjectURL(this.#file.url);
  }

  async #prepare() {
    if (address.detour) {
      [this.#fragment, this.#first] = [address.detour, this.#previewOf(address.detour)];
      this.#title = (await loadLessons()).course.lesson?.title;
      return this.requestUpdate();
    }
    const whole = await toFragment(this.#scene);
    if (usesFile(this.#scene) || !whole || whole.length > LONGEST_FRAGMENT) {
      const blob = await toSceneFile({ ...this.#scene, controls: undefined });
      this.#file = { blob, url: URL.createObjectURL(blob) };
    }
    await this.#choose(this.#controls);
  }

  /** @param {Controls} controls */
  async #choose(controls) {
    this.#controls = controls;
    this.#say("");
    const { task, panel } = this.#scene;
    const scene = this.#file ? parseScene({ task, panel, data: {} }) : this.#scene;
    const fragment = await toFragment({ ...scene, controls });
    if (controls !== this.#controls) return;
    // Changing `src` would add a step to the browser's history.
    if (this.#fragment)
      this.querySelector("iframe")?.contentWindow?.location.replace(this.#previewOf(fragment));
    this.#fragment = fragment;
    this.#first ||= this.#previewOf(fragment);
    this.requestUpdate();
  }

  /** @param {string} fragment */
  #previewOf(fragment) {
    return this.#inMode(this.#page) + fragment + (this.#file ? `&file=${this.#file.url}` : "");
  }

  /** @param {string} site */
  #inMode(site) {
    return this.#projector ? `${site}${site.includes("?") ? "&" : "?"}${PROJECTOR}` : site;
  }

  /** @param {boolean} projector */
  #project(projector) {
    this.#projector = projector;
    this.#first = this.#previewOf(this.#fragment);
    this.#say("");
  }

  /** The file is for presenting, so it keeps the button for projector mode. */
  async #saveOneFile() {
    const { show, lock } = this.#controls;
    const controls = { show: show && [...new Set([...show, "header.theme"])], lock };
    this.#say("Putting the file together…");
    try {
      await (await import("../offline/copy.js")).downloadCopy({ ...this.#scene, controls });
      this.#say("Saved. It opens with a double click, and needs no network.");
    } catch (problem) {
      this.#say(/** @type {Error} */ (problem).message);
    }
  }

  /** @param {MessageEvent} event */
  #takeHeight = ({ source, data }) => {
    if (source !== this.querySelector("iframe")?.contentWindow || typeof data !== "string") return;
    this.#height = JSON.parse(data).height;
    this.requestUpdate();
  };

  get #code() {
    const file = this.#file ? `&file=${encodeURIComponent(this.#fileName)}` : "";
    const title = `pyml: ${this.#title}`;
    return `<iframe src="${attribute(this.#inMode(this.#site) + this.#fragment + file)}" title="${attribute(title)}" width="100%" height="${this.#height}" loading="lazy" style="border: 1px solid #ccc"></iframe>`;
  }

  /** @override */
  render() {
    const status = html`<p role="status">${this.#status}</p>`;
    if (!this.#fragment) return status;
    /** @param {Event} event */
    const moveSite = (event) => {
      this.#site = typed(event).split("#")[0];
      this.#say("");
    };
    return html`
      <div class="choices">
        ${address.detour ? html`<p>The embed opens this step of the lesson, which chooses its own controls.</p>` : ticks(this.#scene, this.#controls, (controls) => this.#choose(controls))}
        ${toggle({ id: "embed-projector", label: "Large type, for slides", value: this.#projector, choose: (on) => this.#project(on) })}
      </div>
      ${keyed(this.#projector, html`<iframe title="Preview" src=${this.#first} height=${this.#height}></iframe>`)}
      <div class="embed-code">
        ${this.#file ? this.#hosting(this.#file.blob) : nothing}
        <label>Address of pyml <input type="text" .value=${this.#page} @input=${moveSite}></label>
        ${ON_THIS_COMPUTER.test(this.#site) ? html`<p class="about">That address works only on this computer. Put pyml on a web host, and give its address here.</p>` : nothing}
        <div class="copy">
          <input type="text" readonly aria-label="HTML to paste" .value=${this.#code}>
          <button @click=${this.#copy}>Copy</button>
        </div>
        ${address.detour ? nothing : this.#oneFile()}
        ${status}
      </div>
    `;
  }

  #oneFile() {
    return html`
      <div class="way">
        <button @click=${this.#saveOneFile}>Download as one file</button>
        <p>To present with these controls and no network.${usesFile(this.#scene) ? html` <strong>It includes all of your file's rows.</strong>` : nothing}</p>
      </div>
    `;
  }

  /** @param {Blob} blob */
  #hosting(blob) {
    /** @param {Event} event */
    const rename = (event) => {
      this.#fileName = typed(event);
      this.#say("");
    };
    return html`
      <p>A link cannot hold these rows. Save them as a scene file, and put it in pyml's folder on your web host. Whoever can see the embed can then read every column.</p>
      <div class="copy">
        <input type="text" aria-label="File name" .value=${`scene${ENDING}`} @input=${rename}>
        <button @click=${() => download(this.#fileName, blob)}>Save the scene file</button>
      </div>
    `;
  }

  async #copy() {
    this.#say(await copyFrom(/** @type {HTMLInputElement} */ (this.querySelector("[readonly]"))));
  }

  /** @param {string} status */
  #say(status) {
    this.#status = status;
    this.requestUpdate();
  }
}

customElements.define("embed-maker", EmbedMaker);

/** The dialog is made afresh each time, and takes the preview's Python with it when it closes. */
export function showEmbedMaker() {
  const holder = document.body.appendChild(document.createElement("div"));
  render(dialog("embed", "Embed in a course page", html`<embed-maker></embed-maker>`), holder);
  holder.addEventListener("close", () => holder.remove(), { capture: true });
  openDialog("embed");
}
