/** A chart that fills its space, with its legend, its handles and its linked points. */

import { least } from "d3-array";
import { html, LitElement, render } from "lit";
import { icon } from "../../../panels/icons.js";
import { complain, store } from "../../../state.js";
import { shapedAmong } from "../charts/badges.js";
import { describe } from "../charts/describe.js";
import {
  axisOf,
  handleGrips,
  handlesOf,
  pixelOf,
  pointGrip,
  toggleRow,
  valueAt,
} from "../charts/grips.js";
import { legendOf } from "../charts/legend.js";
import { plotChart } from "../charts/plot.js";
import { saveChart } from "../charts/save.js";
import { currentPalette } from "../palette.js";
import "./chart.css";

/**
 * @import { Host, Mark } from "../figure.js"
 * @import { Chart, Drawn } from "../charts/plot.js"
 */

class ViewChart extends LitElement {
  /** @override */
  static properties = { chart: {}, row: {}, palette: {} };

  /** @type {Drawn | undefined} */
  #plot;
  /** @type {Mark | undefined} The handle being dragged. */
  #held;
  #dragged = false;
  /** @type {number | undefined} The row that the keyboard is on. */
  #cursor;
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
    const { title, x, y, marks } = this.chart;
    const name = title || [y.label, x.label].filter(Boolean).join(" against ");
    /** @param {"png" | "svg"} type */
    const saver = (type) =>
      html`<button class="quiet" aria-label="Save ${title || "the chart"} as ${type.toUpperCase()}" @click=${() => saveChart(this, name, type).catch(complain)}>${type.toUpperCase()}</button>`;
    return html`
      ${legendOf(marks, shapedAmong(marks, true))}
      <div class="chart-frame">
        <div class="chart-area" role="img" aria-label=${describe(this.chart)} @pointerdown=${this.#press} @pointermove=${this.#move} @lostpointercapture=${this.#release} @click=${this.#click}></div>
        <div class="chart-grips"></div>
      </div>
      <div class="chart-save">${icon("download")}${saver("png")}${saver("svg")}</div>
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
    this.#drawGrips(this.#plot);
  }

  /** @param {Drawn} plot */
  #drawGrips(plot) {
    const { chart, host } = this;
    /** @param {number} row */
    const goTo = (row) => {
      this.#cursor = row;
      this.#drawGrips(plot);
    };
    const point = pointGrip(chart, plot, this.#cursor ?? this.row, goTo);
    const layer = /** @type {HTMLElement} */ (this.querySelector(".chart-grips"));
    render(html`${handleGrips(chart, plot, host)}${point}`, layer);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const handle = /** @type {Element} */ (event.target).closest("[data-option]");
    this.#dragged = handle instanceof SVGElement;
    if (!(handle instanceof SVGElement)) return;
    this.#held = handlesOf(this.chart).find(({ option }) => option === handle.dataset.option);
    this.#area.setPointerCapture(event.pointerId);
    event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #move(event) {
    this.#bring(this.#held, event);
  }

  #release() {
    this.#held = undefined;
  }

  /** A click chooses a point. Elsewhere it brings the nearest handle, so none needs dragging. @param {MouseEvent} event */
  #click(event) {
    const row = event.target instanceof SVGElement ? event.target.dataset.row : undefined;
    const plot = this.#plot;
    if (this.#dragged || !plot) return;
    if (row !== undefined) return toggleRow(Number(row));
    /** @param {Mark} handle */
    const distance = (handle) => {
      const axis = axisOf(handle);
      return Math.abs(pixelOf(plot, axis, handle[axis][0]) - this.#offset(event, axis));
    };
    this.#bring(least(handlesOf(this.chart), distance), event);
  }

  /** @param {Mark | undefined} handle @param {MouseEvent} event */
  #bring(handle, event) {
    if (!handle || !this.#plot) return;
    const axis = axisOf(handle);
    this.host.drag(handle.option, valueAt(this.#plot, axis, this.#offset(event, axis)));
  }

  /** @param {MouseEvent} event @param {"x" | "y"} axis */
  #offset(event, axis) {
    return event[axis] - this.#area.getBoundingClientRect()[axis];
  }
}

customElements.define("view-chart", ViewChart);

/** @param {Chart} chart @param {Host} host */
export const draw = (chart, host) =>
  html`<view-chart .chart=${chart} .host=${host} .row=${store.scene.focus?.row} .palette=${currentPalette()}></view-chart>`;
