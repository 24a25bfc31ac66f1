/** The scrolling grid: its cursor, and what keys and clicks do there. Only what is in view is drawn. */

import { range } from "d3-array";
import { html, nothing } from "lit";
import { Panel } from "../../panels/panel.js";
import { currentClasses, store } from "../../state.js";
import { scale } from "../../theme.js";
import { cellEditor } from "./cell-editor.js";
import { writeCells } from "./changes.js";
import { Geometry, gridColumns } from "./geometry.js";
import { bodyRow, CURSOR_ID, headerRow, leadingLine, placesOf } from "./grid-rows.js";
import { isTyping, pastedCells, stepFor } from "./keys.js";
import { Sheet } from "./sheet.js";
import { StageLink } from "./stage-link.js";

/** @import { GridColumn } from "./geometry.js" */

const FIRST_CELL = { position: 0, column: 2 };

/** Sends "change" when it has been drawn. */
export class DataGrid extends Panel {
  sheet = new Sheet(() => this.requestUpdate());
  /** @type {string | null} Why the last change was refused. */
  refusal = null;

  #cursor = { ...FIRST_CELL };
  /** @type {import("./cell-editor.js").Edit | null} */
  #editing = null;
  #link = new StageLink((row) => (row === undefined ? this.requestUpdate() : this.reveal(row)));
  #toReveal = false;
  /** @type {{ outline: unknown, scale: number, columns: GridColumn[] }} */
  #laidOut = { outline: null, scale: 1, columns: [] };
  #resizes = new ResizeObserver(() => this.requestUpdate());

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    this.#resizes.observe(this);
    // Browsers send these to the selection, which need not be where the focus is.
    for (const type of ["paste", "copy"])
      document.addEventListener(type, this.#clipboard, { signal: this.connection });
  }

  /** @override */
  disconnectedCallback() {
    super.disconnectedCallback();
    this.#resizes.disconnect();
  }

  get #scroller() {
    return /** @type {HTMLElement | null} */ (this.querySelector("[role=grid]"));
  }

  get #order() {
    return this.sheet.outline?.order ?? new Int32Array();
  }

  get #geometry() {
    return new Geometry(this.#scroller, this.#laidOut.columns, this.#order.length);
  }

  /** What is known of the row that the user chose, if it is listed. */
  get chosenLine() {
    const row = this.#link.row;
    if (row === undefined || row !== this.#order[this.#cursor.position]) return undefined;
    return leadingLine({ sheet: this.sheet, geometry: this.#geometry }, row);
  }

  /** @param {Partial<Sheet["arrangement"]>} changes */
  arrange(changes) {
    this.sheet.arrangement = { ...this.sheet.arrangement, ...changes };
    this.sheet.error = null;
    this.#cursor.position = Math.min(this.#cursor.position, 0);
    this.#scroller?.scrollTo({ top: 0 });
    this.requestUpdate();
  }

  /** Go to a row once it is listed. @param {number} row */
  reveal(row) {
    this.#link.row = row;
    this.#toReveal = true;
    this.requestUpdate();
  }

  /** Show why a change was refused, if it is. @param {Promise<unknown>} change */
  async attempt(change) {
    this.refusal = null;
    await change.catch((problem) => {
      this.refusal = problem.message;
      this.sheet.refresh();
    });
    this.requestUpdate();
  }

  /** @override */
  willUpdate() {
    if (this.sheet.follow()) {
      [this.#cursor, this.#link.row] = [{ ...FIRST_CELL }, undefined];
      this.#editing = this.refusal = null;
    }
    const { outline } = this.sheet;
    if (!outline || (outline === this.#laidOut.outline && scale() === this.#laidOut.scale)) return;
    const columns = gridColumns(outline.columns, store.scene.task === "classification");
    this.#laidOut = { outline, scale: scale(), columns };
    const { position, column } = this.#cursor;
    const found = position < 0 ? -1 : outline.order.indexOf(this.#link.row ?? -1);
    this.#cursor = {
      position: found >= 0 ? found : Math.min(position, Math.max(outline.order.length - 1, 0)),
      column: Math.min(column, columns.length - 1),
    };
  }

  /** @override */
  render() {
    const { sheet } = this;
    if (!sheet.outline) return nothing;
    const geometry = this.#geometry;
    const classes = currentClasses().map((label, ink) => /** @type {const} */ ([`${label}`, ink]));
    const inks = store.scene.task === "classification" ? new Map(classes) : null;
    const drawing = { sheet, geometry, inks, cursor: this.#cursor, chosen: this.#link.row };
    const rows = range(...geometry.positions).map((at) => bodyRow(drawing, at, this.#order[at]));
    return html`
      <div
        role="grid"
        tabindex="0"
        aria-label="Rows"
        aria-rowcount=${this.#order.length + 1}
        aria-colcount=${geometry.columns.length}
        aria-activedescendant=${geometry.draws(this.#cursor) ? CURSOR_ID : nothing}
        aria-busy=${!sheet.current}
        style="--row: ${geometry.rowHeight}px; --width: ${geometry.width}px"
        @scroll=${() => this.requestUpdate()}
        @keydown=${this.#pressed}
        @click=${this.#clicked}
      >
        ${headerRow(drawing)}
        <div role="rowgroup" style="height: ${geometry.height}px">${rows}${this.#editor(geometry)}</div>
      </div>
    `;
  }

  /** @override */
  updated() {
    const geometry = this.sheet.outline && this.#geometry;
    this.sheet.load(geometry?.positions ?? [0, 0], geometry ? placesOf(geometry) : []);
    if (geometry && !this.#scroller?.dataset.measured) {
      this.#scroller?.setAttribute("data-measured", "true");
      this.requestUpdate();
    }
    this.#link.listen();
    if (this.#toReveal && this.sheet.current) this.#goToChosen();
    this.#link.tell(this.sheet.isCurrent(this.chosenLine) ? this.chosenLine : undefined);
    this.dispatchEvent(new Event("change"));
  }

  #goToChosen() {
    const position = this.#order.indexOf(this.#link.row ?? -1);
    if (position < 0 && this.sheet.arrangement.show !== "all") return this.arrange({ show: "all" });
    this.#toReveal = false;
    if (position >= 0) this.#moveTo(position, this.#cursor.column);
  }

  /** @param {number} position @param {number} column */
  #moveTo(position, column) {
    this.#cursor = { position, column };
    this.#scroller?.scrollTo(this.#geometry.scrollFor(position, column));
    const row = this.#order[position];
    if (row !== undefined) this.#link.choose(row);
    this.requestUpdate();
  }

  /** Only a single step up goes on to the header. @param {number[]} step */
  #move([down, across]) {
    const { position, column } = this.#cursor;
    const highest = down === -1 || position < 0 ? -1 : 0;
    this.#moveTo(
      Math.min(Math.max(position + down, highest), this.#order.length - 1),
      Math.min(Math.max(column + across, 0), this.#laidOut.columns.length - 1),
    );
  }

  /** A second click on a cell edits it, which also serves for touch. @param {MouseEvent} event */
  #clicked({ target }) {
    const cell = target instanceof Element && target.closest("[aria-colindex]");
    if (!cell) return;
    const position = Number(cell.parentElement?.ariaRowIndex) - 2;
    const again = cell.id === CURSOR_ID && this.#link.row === this.#order[position];
    this.#moveTo(position, Number(cell.ariaColIndex) - 1);
    if (position < 0 || again) this.#activate();
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    if (event.target !== this.#scroller) return;
    const step = stepFor(event, this.#geometry.pageRows);
    if (step) this.#move(step);
    else if (event.key === "Enter" || event.key === "F2") this.#activate();
    else if (event.key === "Delete" || event.key === "Backspace") this.#writeHere([[""]]);
    else if (isTyping(event)) this.#activate(event.key);
    else return;
    event.preventDefault();
  }

  /** The cursor's row and column in the sheet, if it is on a cell that can be edited. */
  get #editable() {
    const row = this.#order[this.#cursor.position];
    const place = this.#laidOut.columns[this.#cursor.column].key;
    return row !== undefined && typeof place === "number" ? { row, place } : null;
  }

  /** Sort by a header, or open the editor on a cell. @param {string} [typed] */
  #activate(typed) {
    const { key } = this.#laidOut.columns[this.#cursor.column];
    const { sort, falling } = this.sheet.arrangement;
    if (this.#cursor.position < 0 && !typed?.trim())
      return this.arrange({ sort: key, falling: key === sort && !falling });
    const cell = this.#editable;
    if (!cell) return;
    this.#move([0, 0]);
    const was = (cell.place ? this.sheet.cell(cell.row, cell.place) : this.chosenLine?.target)?.[0];
    const text = typed ?? was;
    if (text === undefined) return;
    this.#editing = { ...cell, text, was };
    this.performUpdate();
    const input = this.querySelector("input");
    input?.focus({ preventScroll: true });
    input?.setSelectionRange(text.length, text.length);
  }

  /** @param {Geometry} geometry */
  #editor(geometry) {
    if (!this.#editing) return nothing;
    /** @param {number[] | null} step */
    const leave = (step) => {
      if (!step) this.#editing = null;
      this.#scroller?.focus();
      this.#move(step ?? [0, 0]);
    };
    const finish = (/** @type {string} */ text) => this.#finishEdit(text);
    return cellEditor(this.#editing, { geometry, cursor: this.#cursor }, { leave, finish });
  }

  /** @param {string} text */
  #finishEdit(text) {
    const editing = this.#editing;
    this.#editing = null;
    this.requestUpdate();
    if (!editing || text === editing.was) return;
    const { row, place } = editing;
    this.sheet.pencil(place ? this.sheet.line(row, place) : this.chosenLine, place, text);
    this.#write([row], place, [[text]]);
  }

  /** Cells that run past the last row become new rows. @param {string[][]} texts */
  #writeHere(texts) {
    const cell = this.#editable;
    if (cell) {
      const rows = texts.map((_, down) => this.#order[this.#cursor.position + down] ?? null);
      this.#write(rows, cell.place, texts);
    } else {
      this.attempt(Promise.reject(new Error("Choose a cell of the data first.")));
    }
  }

  /** An example's point moves to the end when it is edited, and the cursor goes with it. @param {(number | null)[]} rows @param {number} place @param {string[][]} texts */
  #write(rows, place, texts) {
    const follow = (/** @type {number} */ row) => {
      if (row === rows[0] || this.#link.row !== rows[0]) return;
      this.reveal(row);
    };
    this.attempt(writeCells(rows, place, texts).then(follow));
  }

  /** @param {Event} event */
  #clipboard = (event) => {
    const { clipboardData } = /** @type {ClipboardEvent} */ (event);
    if (document.activeElement !== this.#scroller || !clipboardData) return;
    event.preventDefault();
    const text = clipboardData.getData("text/plain");
    const cell = this.querySelector(`#${CURSOR_ID}:not(.missing)`);
    if (event.type === "copy") clipboardData.setData("text/plain", cell?.textContent?.trim() ?? "");
    else if (text) this.#writeHere(pastedCells(text));
  };
}

customElements.define("data-grid", DataGrid);
