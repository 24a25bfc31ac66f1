/** Zoom, framing, and the axes' ranges. */

import { html } from "lit";
import { isUsableRange } from "../scene/schema.js";
import { currentPoints } from "../stage/painter.js";
import { showView } from "../stage/pointer.js";
import { frame, rounded, zoomed } from "../stage/view.js";
import { currentLayout, currentView, store } from "../state.js";
import { readNumber } from "./fields.js";
import { icon } from "./icons.js";
import { offer } from "./offer.js";
import { Panel } from "./panel.js";

/** @param {Parameters<typeof icon>[0]} name @param {string} label @param {() => void} action */
const button = (name, label, action) =>
  html`<button class="icon" aria-label=${label} title=${label} @click=${action}>${icon(name)}</button>`;

function showAll() {
  const { view, ...scene } = store.scene;
  const framed = currentView(scene);
  const points = currentPoints();
  const inside = points.every(
    ({ x, y }) => x >= framed.x[0] && x <= framed.x[1] && y >= framed.y[0] && y <= framed.y[1],
  );
  store.replace(inside ? scene : { ...scene, view: frame(points) });
}

class ViewControls extends Panel {
  #problem = "";

  /** @override */
  render() {
    return offer("zoom", this.#buttons());
  }

  #buttons() {
    const [across, up] = currentLayout().axes.map(({ name }) => name);
    return html`
      ${button("minus", "Zoom out", () => showView(zoomed(currentView(), 1.5)))}
      ${button("plus", "Zoom in", () => showView(zoomed(currentView(), 1 / 1.5)))}
      ${button("frame", "Show all points", showAll)}
      <details class="popup" @keydown=${this.#closeOnEscape}>
        <summary class="button icon" aria-label="Axis ranges" title="Axis ranges">${icon("axes")}</summary>
        <form class="card ranges" @change=${this.#apply} @submit=${(/** @type {Event} */ event) => event.preventDefault()}>
          ${this.#range("x", across)}${this.#range("y", up)}
          <p role="alert" ?hidden=${!this.#problem}>${this.#problem}</p>
        </form>
      </details>
    `;
  }

  /** @param {"x" | "y"} axis @param {string} name */
  #range(axis, name) {
    const range = currentView()[axis];
    /** @param {number} end @param {string} word */
    const input = (end, word) =>
      html`<input type="text" name=${axis} autocomplete="off" aria-label="${name} ${word}" .value=${String(rounded(range[end], range, 400))}>`;
    return html`<span class="name">${name}</span>${input(0, "from")}<span>to</span>${input(1, "to")}`;
  }

  /** Both ends of the edited axis are read, so they can be typed in either order. @param {Event} event */
  #apply(event) {
    const { name, form } = /** @type {HTMLInputElement} */ (event.target);
    const [low, high] = new FormData(form ?? undefined)
      .getAll(name)
      .map((text) => readNumber(String(text)));
    const usable = isUsableRange([low, high]);
    this.#problem = usable ? "" : "A range needs two numbers, with the larger one second.";
    if (usable) showView({ ...currentView(), [name]: [low, high] });
    this.requestUpdate();
  }

  /** @param {KeyboardEvent} event */
  #closeOnEscape(event) {
    if (event.key !== "Escape") return;
    this.#close();
    this.querySelector("summary")?.focus();
  }

  #close() {
    this.querySelector("details")?.removeAttribute("open");
  }

  /** @override */
  firstUpdated() {
    addEventListener(
      "pointerdown",
      (event) => event.composedPath().includes(this) || this.#close(),
      true,
    );
  }
}

customElements.define("view-controls", ViewControls);
