/** The stage: a canvas between two axes, with the read-out and the status over it. */

import { html } from "lit";
import { findModel } from "../catalogue.js";
import { Panel } from "../panels/panel.js";
import {
  currentClasses,
  currentLayout,
  currentTool,
  currentView,
  desk,
  engine,
  store,
} from "../state.js";
import { isProjecting, onThemeChange, scale } from "../theme.js";
import { drawAxes } from "./axes.js";
import { Brush } from "./brush.js";
import { listenToKeys } from "./keyboard.js";
import { narrate } from "./narrator.js";
import { Painter } from "./painter.js";
import { listenToPointer } from "./pointer.js";
import { Readout } from "./readout.js";
import "./overlay.js";
import "./region-names.js";
import "./status.js";
import "./truth-editor.js";

/** @import { Pixel } from "./brush.js" */

/** From the back of a hall, marks and lines need more help than text. */
const markScale = () => (isProjecting() && scale() > 1 ? 1.2 * scale() : 1);

const axisNames = () => currentLayout().axes.map(({ name }) => name);

/** It is in the stage's name, so a screen reader tells when a key changes it. */
function toolInWords() {
  const [tool, label] = [currentTool(), currentClasses()[desk.ink]];
  if (tool !== "pen" && tool !== "spray") return `the ${tool} tool`;
  return `the ${tool} tool, for ${desk.testPen ? "test" : "training"} points${label === undefined ? "" : ` of class ${label}`}`;
}

export class Stage extends Panel {
  #readout = new Readout();
  /** @type {Painter | null} */
  #painter = null;
  #frame = 0;
  #axes = "";
  #gutter = { subject: "", characters: 0 };

  /** @override */
  render() {
    const { scene } = store;
    const [across, up] = axisNames();
    const shown = scene.task === "regression" ? "predictions" : "boundary";
    return html`
      <div class="axis-name up"><span>${up}</span></div>
      <div class="plot">
        <svg class="axes" aria-hidden="true"><g class="x"></g><g class="y"></g></svg>
        <canvas
          id="stage"
          tabindex="0"
          role="application"
          data-tool=${currentTool()}
          aria-label="${up} against ${across}, with the ${shown} of: ${findModel(scene.model.name)?.title}. Arrow keys move a cursor, and Enter uses ${toolInWords()}."
          aria-describedby="stage-description"
        ></canvas>
        <region-names aria-hidden="true"></region-names>
        <stage-overlay></stage-overlay>
        <truth-editor></truth-editor>
        ${this.#readout}
        <stage-status></stage-status>
      </div>
      <div class="axis-name across"><span>${across}</span></div>
      <p id="stage-description" class="unseen"></p>
      <p id="stage-result" class="unseen" aria-live="polite"></p>
    `;
  }

  /** @override */
  firstUpdated() {
    const canvas = /** @type {HTMLCanvasElement} */ (this.querySelector("canvas"));
    // After a reload, as after opening a table or Explain, a click must not add a row.
    const { data, panel } = store.scene;
    if (data.table !== undefined || panel?.tab === "explain") desk.update({ tool: "select" });
    const brush = new Brush();
    /** @param {Pixel | null} at */
    const hover = (at, byKey = false) => this.#readout.show(at, { byKey, quiet: brush.down });
    listenToPointer(canvas, brush, hover);
    listenToKeys(canvas, brush, hover);
    const [description, result] = this.querySelectorAll(":scope > p");
    narrate(description, result);
    const painter = new Painter(canvas);
    this.#painter = painter;
    painter.restyle(markScale());
    onThemeChange(() => {
      painter.restyle(markScale());
      this.paint();
    });
    // In a task of its own, so that Python is first sent its next request.
    engine.addEventListener("change", () => setTimeout(() => painter.prepare()));
    new ResizeObserver(([{ contentRect }]) => {
      const { width, height } = contentRect;
      if (width < 1 || height < 1) return;
      desk.update({ size: { width, height } });
      engine.refresh();
      painter.paint();
    }).observe(canvas);
  }

  /** @override */
  updated() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.paint();
    });
  }

  paint() {
    this.#painter?.paint();
    const [svg, view] = [this.querySelector("svg"), currentView()];
    const axes = JSON.stringify([view, desk.size, currentLayout().axes, scale()]);
    if (!svg || axes === this.#axes) return;
    this.#axes = axes;
    this.#makeRoom(drawAxes(svg, view, desk.size, currentLayout().axes));
  }

  /**
   * Widen the margin for the y axis's labels. For the same columns it never narrows again, or the
   * stage would shift under a pan.
   * @param {number} characters
   */
  #makeRoom(characters) {
    const subject = String(axisNames());
    const least = subject === this.#gutter.subject ? this.#gutter.characters : 4;
    this.#gutter = { subject, characters: Math.max(least, characters) };
    this.style.setProperty("--label-characters", String(this.#gutter.characters));
  }
}

customElements.define("pyml-stage", Stage);
