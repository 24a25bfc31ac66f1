/** Where the grid's rows and columns are. Rows share one height, so no measuring is needed. */

import { bisector, range } from "d3-array";
import { scale } from "../../theme.js";

/**
 * @import { SheetColumn } from "./sheet.js"
 *
 * @typedef {object} GridColumn
 * @property {number | string | null} key Its place among the sheet's columns, or what else it shows. Null is the row's number.
 * @property {string} name
 * @property {boolean} [ignored]
 * @property {boolean} [numeric]
 * @property {number} width
 * @property {number} left
 */

const ROW_HEIGHT = 28;
const TALLEST = 8_000_000; // pixels; Firefox lays out nothing over 17 million
const LEADING = 5; // the number, the use, the target, the prediction and its figure
const ROOM = 300; // pixels that pinned columns must leave to the others

/** @param {number} letters */
const widthFor = (letters) => Math.min(Math.max(Math.ceil(7.5 * letters) + 20, 84), 340);

/** The target and what the model makes of it come first. @param {SheetColumn[]} columns @param {boolean} classify @returns {GridColumn[]} */
export function gridColumns(columns, classify) {
  const [target, ...others] = columns.map((column, key) => ({
    ...column,
    key,
    width: widthFor(Math.max(Math.min(column.name.length, 22) + 2, column.letters)),
  }));
  const marked = Math.min(target.width + (classify ? 20 : 0), 180);
  let right = 0;
  return [
    { key: null, name: "Row", numeric: true, width: 80 },
    { key: "use", name: "Use", width: 76 },
    { ...target, numeric: !classify, width: marked },
    { key: "prediction", name: "Predicted", numeric: !classify, width: Math.max(marked + 12, 100) },
    { key: "figure", name: classify ? "Probability" : "Residual", numeric: true, width: 108 },
    ...others,
  ].map((column) => {
    const width = Math.round(column.width * scale());
    right += width;
    return { ...column, width, left: right - width };
  });
}

export class Geometry {
  /** @param {HTMLElement | null} scroller @param {GridColumn[]} columns @param {number} rows */
  constructor(scroller, columns, rows) {
    const { scrollTop = 0, scrollLeft = 0, clientHeight = 0, clientWidth = 0 } = scroller ?? {};
    const edge = (/** @type {number} */ count) =>
      columns[count - 1].left + columns[count - 1].width;
    this.columns = columns;
    this.rowHeight = Math.round(ROW_HEIGHT * scale());
    this.pinned = edge(LEADING) + ROOM * scale() <= clientWidth ? LEADING : 1;
    this.pinnedWidth = edge(this.pinned);
    this.width = edge(columns.length);
    this.height = Math.min(rows * this.rowHeight, TALLEST);
    this.view = { width: clientWidth, height: Math.max(clientHeight - this.rowHeight, 0) };
    this.scrollLeft = scrollLeft;

    // Past the tallest element, one pixel of scrolling passes more than one pixel of rows.
    const travel = Math.max(this.height - this.view.height, 0);
    this.stretch = travel ? (rows * this.rowHeight - this.view.height) / travel : 1;
    const scrolled = Math.min(Math.max(scrollTop, 0), travel);
    this.passed = scrolled * this.stretch;
    this.shift = scrolled - this.passed;
    this.pageRows = Math.max(Math.floor(this.view.height / this.rowHeight), 1);

    const top = Math.floor(this.passed / this.rowHeight);
    /** @type {[number, number]} The positions to draw, with a few to spare. */
    this.positions = [Math.max(top - 6, 0), Math.min(top + this.pageRows + 8, rows)];
    const at = (/** @type {number} */ x) =>
      bisector((/** @type {GridColumn} */ column) => column.left).right(columns, x);
    const first = Math.max(at(scrollLeft + this.pinnedWidth) - 3, this.pinned);
    const last = Math.min(at(scrollLeft + clientWidth) + 2, columns.length);
    this.shown = [...range(this.pinned), ...range(first, last)];
    this.gap = (columns[first]?.left ?? this.pinnedWidth) - this.pinnedWidth;
  }

  /** Whether a cell is among those drawn. @param {{ position: number, column: number }} cell */
  draws({ position, column }) {
    const [first, last] = this.positions;
    return (position < 0 || (position >= first && position < last)) && this.shown.includes(column);
  }

  /** How far below the header a position is drawn. @param {number} position */
  topOf(position) {
    return position * this.rowHeight + this.shift;
  }

  /** The least scrolling that brings a cell into view. @param {number} position @param {number} column */
  scrollFor(position, column) {
    const { left, width } = this.columns[column];
    const y = position * this.rowHeight;
    const passed = Math.min(Math.max(this.passed, y + this.rowHeight - this.view.height), y);
    const across = Math.max(this.scrollLeft, left + width - this.view.width);
    return {
      top: position < 0 ? undefined : passed / this.stretch,
      left: column < this.pinned ? undefined : Math.min(across, left - this.pinnedWidth),
    };
  }
}
