/** The link from a frame to the same scene in a tab of its own. */

import { html } from "lit";
import { namesLesson } from "../lessons/entry.js";
import { icon } from "../panels/icons.js";
import { Panel } from "../panels/panel.js";
import { toFragment } from "../scene/link.js";
import { complain, store } from "../state.js";
import { namesFile } from "./framed.js";

const PAUSE_MS = 200;
const LABEL = "Open full size";

export class FullSize extends Panel {
  #href = location.href;
  #scene = store.scene;
  /** @type {number | undefined} */
  #timer;

  /** @override */
  render() {
    return html`<a class="button icon" href=${this.#href} target="_blank" rel="noopener" aria-label=${LABEL} title=${LABEL} @click=${this.#open}>${icon("outward")}</a>`;
  }

  /** @override */
  updated() {
    if (this.#scene === store.scene) return;
    this.#scene = store.scene;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#follow(), PAUSE_MS);
  }

  async #follow() {
    const { hash, href } = location;
    const fragment = namesFile(hash) || namesLesson(hash) ? hash : await toFragment(store.scene);
    this.#href = href.split("#")[0] + (fragment || hash);
    this.requestUpdate();
  }

  /** A sandbox refuses a link without a word, but `open` tells. @param {Event} event */
  async #open(event) {
    event.preventDefault();
    await this.#follow();
    const tab = window.open(this.#href);
    if (tab) tab.opener = null;
    else complain("This frame may not open a tab. Right-click the link, and open it from there.");
  }
}

customElements.define("full-size", FullSize);
