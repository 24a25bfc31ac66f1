/** The stage: a canvas between two axes, with the read-out and the status over it. */

import { html } from "lit";
import { findModel } from "../catalogue.js";
import { Panel } from "../panels/panel.js";
import { currentLayout, currentTool, currentView, desk, engine, store } from "../state.js";
import { onThemeChange } from "../theme.js";
import { drawAxes } from "./axes.js";
import { Brush } from "./brush.js";
import { listenToKeys } from "./keyboard.js";
import { Painter } from "./painter.js";
import { listenToPointer } from "./pointer.js";
import { Readout } from "./readout.js";
import "./overlay.js";
import "./status.js";
import "./truth-editor.js";

/** @import { Pixel } from "./brush.js" */

const axisNames = () => currentLayout().axes.map(({ name }) => name);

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
          aria-label="${up} against ${across}, with the ${shown} of: ${findModel(scene.model.name)?.title}. Arrow keys move a cursor, and Enter uses the ${currentTool()} tool."
        ></canvas>
        <stage-overlay></stage-overlay>
        <truth-editor></truth-editor>
        ${this.#readout}
        <stage-status></stage-status>
      </div>
      <div class="axis-name across"><span>${across}</span></div>
    `;
  }

  /** @override */
  firstUpdated() {
    const canvas = /** @type {HTMLCanvasElement} */ (this.querySelector("canvas"));
    // After a reload, as after opening a table, a click must not add a row to it.
    if (store.scene.data.table !== undefined) desk.update({ tool: "select" });
    const brush = new Brush();
    /** @param {Pixel | null} at */
    const hover = (at, byKey = false) => this.#readout.show(at, { byKey, quiet: brush.down });
    listenToPointer(canvas, brush, hover);
    listenToKeys(canvas, brush, hover);
    this.#painter = new Painter(canvas);
    onThemeChange(() => {
      this.#painter?.readTheme();
      this.paint();
    });
    new ResizeObserver(([{ contentRect }]) => {
      const { width, height } = contentRect;
      if (width < 1 || height < 1) return;
      desk.update({ size: { width, height } });
      engine.refresh();
      this.#painter?.paint();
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
    const axes = JSON.stringify([view, desk.size, currentLayout().axes]);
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
