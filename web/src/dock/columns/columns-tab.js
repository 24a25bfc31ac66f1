/** What the page understood of a table, all of which can be changed. */

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import { findTable } from "../../catalogue.js";
import { Panel } from "../../panels/panel.js";
import { desk, engine, store } from "../../state.js";
import { columnRow } from "./column-row.js";
import { readingFields, targetFields } from "./reading-fields.js";
import "./columns.css";

/** @import { Column, DescribedTable } from "../../engine/results.js" */

const PAGE = 50;
const SEARCH_ABOVE = 12;

class ColumnsTab extends Panel {
  #query = "";
  #shown = PAGE;

  /** The last description, which stays up while the next loads, so that focus is not lost. */
  #described = /** @type {{ id?: string, table?: DescribedTable }} */ ({});

  /** @override */
  render() {
    const { scene } = store;
    const fresh = engine.describedTable(scene);
    if (fresh || scene.data.table !== this.#described.id) {
      this.#described = { id: scene.data.table, table: fresh };
    }
    const { table } = this.#described;
    if (!table) return html`<p class="waiting">The columns appear once the table is read.</p>`;
    // After a choice that failed, which leaves a message, the menus must go back as they were.
    const inputs = [table, scene.data, desk.opening, desk.message, this.#query, this.#shown];
    return guard(inputs, () => this.#content(table));
  }

  /** @param {DescribedTable} table */
  #content(table) {
    const credit = findTable(store.scene.data.table)?.credit;
    const notices = table.notices.map((notice) => html`<li>${notice}</li>`);
    return html`
      <div class="choices">
        ${targetFields(table)}
        ${credit ? html`<p class="remark">${credit}</p>` : readingFields(table)}
        ${notices.length ? html`<ul class="remark" aria-label="Notices about the table">${notices}</ul>` : nothing}
      </div>
      <div class="listing">${this.#listing(table)}</div>
    `;
  }

  /** @param {DescribedTable} table */
  #listing({ columns, rows }) {
    const query = this.#query.trim().toLowerCase();
    const found = columns.filter(({ name }) => name.toLowerCase().includes(query));
    const { target, features } = store.scene.data;
    const used = new Set(features);
    /** @param {Column} column */
    const row = (column) =>
      columnRow(
        column,
        rows,
        column.name === target ? "target" : used.has(column.name) ? "used" : "ignored",
      );
    const left = found.length - this.#shown;
    const more = () => this.#show(this.#query, this.#shown + 4 * PAGE);
    return html`
      <table>
        <thead>
          <tr>
            <th scope="col">${columns.length > SEARCH_ABOVE || query ? this.#search() : "Column"}</th>
            <th scope="col">Kind</th>
            <th scope="col" class="count">Missing</th>
            <th scope="col" class="count">Different</th>
            <th scope="col">Values</th>
          </tr>
        </thead>
        <tbody>${repeat(found.slice(0, this.#shown), ({ name }) => name, row)}</tbody>
      </table>
      ${found.length ? nothing : html`<p class="waiting">No column has that in its name.</p>`}
      ${left > 0 ? html`<button class="quiet" @click=${more}>Show more (${left.toLocaleString("en")} left)</button>` : nothing}
    `;
  }

  #search() {
    /** @param {{ target: HTMLInputElement }} event */
    const typed = ({ target }) => this.#show(target.value, PAGE);
    return html`<input type="text" aria-label="Find a column" placeholder="Find a column" autocomplete="off" .value=${this.#query} @input=${typed}>`;
  }

  /** @param {string} query @param {number} shown */
  #show(query, shown) {
    [this.#query, this.#shown] = [query, shown];
    this.requestUpdate();
  }
}

customElements.define("columns-tab", ColumnsTab);
