/** A chart that fills its space, with its legend, its handles and its linked points. */

import { html, LitElement, nothing } from "lit";
import { focusOn } from "../../../actions.js";
import { icon } from "../../../panels/icons.js";
import { complain, store } from "../../../state.js";
import { legendOf } from "../charts/legend.js";
import { plotChart } from "../charts/plot.js";
import { saveChart } from "../charts/save.js";
import { currentPalette } from "../palette.js";

/**
 * @import { Host } from "../figure.js"
 * @import { Chart } from "../charts/plot.js"
 */

class ViewChart extends LitElement {
  /** @override */
  static properties = { chart: {}, row: {}, palette: {} };

  /** @type {ReturnType<typeof plotChart> | undefined} */
  #plot;
  /** @type {{ option: string, axis: "x" | "y" } | null} The handle being dragged. */
  #held = null;
  #resizes = new ResizeObserver(() => this.#redraw());
  #size = "";

  constructor() {
    super();
    this.chart = /** @type {Chart} */ ({});
    /** @type {number | undefined} */
    this.row = undefined;
    this.host = /** @type {Host} */ ({});
  }

  get #area() {
    return /** @type {HTMLElement} */ (this.querySelector(".chart-area"));
  }

  /** @override */
  createRenderRoot() {
    return this;
  }

  /** @override */
  disconnectedCallback() {
    super.disconnectedCallback();
    this.#resizes.disconnect();
  }

  /** @override */
  render() {
    const { title, x, y } = this.chart;
    const label = `${title ? `${title}: ` : ""}${[y.label, x.label].filter(Boolean).join(" against ")}`;
    /** @param {"png" | "svg"} type */
    const saver = (type) =>
      html`<button class="quiet" aria-label="Save ${title || "the chart"} as ${type.toUpperCase()}" @click=${() => saveChart(this, title || label, type).catch(complain)}>${type.toUpperCase()}</button>`;
    const legend = legendOf(this.chart.marks);
    return html`
      <div class="chart-save">${icon("download")}${saver("png")}${saver("svg")}</div>
      ${legend.length ? html`<ul class="chart-legend">${legend}</ul>` : nothing}
      <div class="chart-area" role="img" aria-label=${label} @pointerdown=${this.#press} @pointermove=${this.#move} @lostpointercapture=${this.#release} @click=${this.#click}></div>
    `;
  }

  /** @override */
  updated() {
    this.#size = "";
    this.#redraw();
    this.#resizes.observe(this.#area);
  }

  #redraw() {
    const { clientWidth: width, clientHeight: height } = this.#area;
    if (!width || !height || this.#size === `${width} ${height}`) return;
    this.#size = `${width} ${height}`;
    this.#plot = plotChart(this.chart, { width, height }, this.row);
    this.#area.replaceChildren(this.#plot);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const handle = /** @type {Element} */ (event.target).closest("[data-option]");
    if (!(handle instanceof SVGElement)) return;
    this.#held = /** @type {any} */ ({ ...handle.dataset });
    this.#area.setPointerCapture(event.pointerId);
    event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #move({ clientX, clientY }) {
    if (!this.#held || !this.#plot) return;
    const { option, axis } = this.#held;
    const [box, scale] = [this.#plot.getBoundingClientRect(), this.#plot.scale(axis)];
    const ends = [...(scale?.range ?? [])];
    const pixel = axis === "x" ? clientX - box.left : clientY - box.top;
    const value = scale?.invert?.(Math.max(Math.min(...ends), Math.min(pixel, Math.max(...ends))));
    this.host.drag(option, Number(value.toPrecision(6)));
  }

  #release() {
    this.#held = null;
  }

  /** @param {MouseEvent} event */
  #click({ target }) {
    const row = target instanceof SVGElement ? target.dataset.row : undefined;
    if (row !== undefined) focusOn(Number(row) === this.row ? undefined : { row: Number(row) });
  }
}

customElements.define("view-chart", ViewChart);

/** @param {Chart} chart @param {Host} host */
export const draw = (chart, host) =>
  html`<view-chart .chart=${chart} .host=${host} .row=${store.scene.focus?.row} .palette=${currentPalette()}></view-chart>`;
