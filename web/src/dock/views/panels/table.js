import { max } from "d3-array";
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { classMark } from "../../../panels/class-mark.js";
import { inkOf } from "../colours.js";
import { write } from "../numbers.js";
import { scroller } from "../scroller.js";
import "./table.css";

/**
 * @import { Action, Host } from "../figure.js"
 * @typedef {{ name: string, values: any[], format: string, spread: (number | null)[] | null, bars: boolean }} Column
 * @typedef {{ title: string, columns: Column[], actions: (Action | null)[], strong: number[], faint: number[] }} Table
 */

const LONG_TEXT = 40; // such a column keeps some width, and the table scrolls instead

/** @param {Column} column */
function kindOf({ format, values }) {
  if (format !== "text" && format !== "class") return "amount";
  return values.some((value) => String(value).length > LONG_TEXT) ? "words long" : "words";
}

/** A function that draws a column's cells. @param {Column} column */
function cellsOf(column) {
  const { values, format, spread, bars } = column;
  const kind = kindOf(column);
  const numbers = bars ? values.filter((value) => typeof value === "number") : [];
  const below = Math.max(max(numbers, (value) => -value) ?? 0, 0);
  const span = below + Math.max(max(numbers) ?? 0, 0) || 1;
  /** @param {number} value */
  const bar = (value) =>
    html`<span class="cell-bar"><i style="margin-left: ${(100 * (below + Math.min(value, 0))) / span}%; width: ${(100 * Math.abs(value)) / span}%"></i></span>`;
  return (/** @type {number} */ row) => {
    const value = values[row];
    const ink = format === "class" ? inkOf(value) : -1;
    const error = spread?.[row] ?? null;
    return html`<td class=${kind}>${ink < 0 ? nothing : classMark(ink)}${write(value, format)}${error === null ? nothing : html`<small> ± ${write(error, format)}</small>`}${bars ? bar(typeof value === "number" ? value : 0) : nothing}</td>`;
  };
}

/** @param {Table} panel @param {Host} host */
function table({ title, columns, actions, strong, faint }, host) {
  const cells = columns.map(cellsOf);
  /** @param {number} row */
  const button = (row, action = actions[row]) =>
    action
      ? html`<button class="quiet" aria-label="${action.label}: ${columns[0].values[row]}" @click=${() => host.act(action)}>${action.label}</button>`
      : nothing;
  const rows = columns[0].values.map(
    (_, row) => html`
      <tr class=${strong.includes(row) ? "strong" : faint.includes(row) ? "faint" : ""}>
        ${cells.map((cell) => cell(row))}${actions.length ? html`<td class="amount">${button(row)}</td>` : nothing}
      </tr>
    `,
  );
  const body = html`
    <table>
      <thead><tr>${columns.map((column) => html`<th scope="col" class=${kindOf(column)}>${column.name}</th>`)}${actions.length ? html`<td></td>` : nothing}</tr></thead>
      <tbody>${rows}</tbody>
    </table>
  `;
  return scroller(title || "Table", body);
}

/** @param {Table} panel @param {Host} host */
export const draw = (panel, host) => guard([panel], () => table(panel, host));
