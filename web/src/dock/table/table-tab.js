/** The data as a grid, with the model's predictions beside the truth. */

import { html, LitElement, nothing } from "lit";
import { focusOn } from "../../actions.js";
import { menu } from "../../panels/fields.js";
import { icon } from "../../panels/icons.js";
import { store } from "../../state.js";
import { addRow, toggleErased } from "./changes.js";
import { DataGrid } from "./data-grid.js";
import "./table.css";

const FILTERS = {
  all: "All rows",
  train: "Training",
  test: "Test",
  mistakes: "Mistakes",
  "no target": "No target",
};

class TableTab extends LitElement {
  #grid = new DataGrid();

  constructor() {
    super();
    this.#grid.addEventListener("change", () => this.requestUpdate());
  }

  /** @override */
  createRenderRoot() {
    return this;
  }

  /** @override */
  render() {
    const grid = this.#grid;
    const { outline, error } = grid.sheet;
    const line = grid.chosenLine;
    const problem = grid.refusal ?? error;
    const erase = () => line && grid.attempt(toggleErased(line.row));
    const empty = !outline
      ? "The rows appear in a moment."
      : grid.sheet.arrangement.show in outline.counts
        ? "There are no rows to show."
        : "Mistakes appear once the model is fitted.";
    return html`
      <div class="table-tools">
        ${this.#filter()}
        <button ?disabled=${!outline} @click=${() => grid.attempt(this.#add())}>${icon("plus")} Add a row</button>
        <button ?disabled=${!line} @click=${erase}>${line?.use === "erased" ? html`${icon("undo")} Restore row` : html`${icon("erase")} Erase row`}</button>
        ${problem ? html`<p role="alert">${problem}</p>` : html`<p class="tip-line">Type or paste to change cells. Click a name to sort.</p>`}
      </div>
      ${grid}
      ${outline?.order.length || error ? nothing : html`<p class="no-rows">${empty}</p>`}
    `;
  }

  #filter() {
    const { outline, arrangement } = this.#grid.sheet;
    const { task, data } = store.scene;
    const unsuited = [task === "regression" && "mistakes", data.table === undefined && "no target"];
    const options = Object.entries(FILTERS)
      .filter(([value]) => !unsuited.includes(value))
      .map(([value, name]) => {
        const count = outline?.counts[value]?.toLocaleString("en");
        return { value, words: count ? `${name} (${count})` : name };
      });
    const choose = (/** @type {string} */ show) => this.#grid.arrange({ show });
    return menu({ id: "table-filter", label: "Show", value: arrangement.show, options, choose });
  }

  async #add() {
    const row = await addRow();
    if (store.scene.data.table !== undefined) focusOn({ row });
    this.#grid.reveal(row);
    /** @type {HTMLElement | null} */ (this.querySelector("[role=grid]"))?.focus();
  }
}

customElements.define("table-tab", TableTab);
