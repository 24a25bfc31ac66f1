/** The text box that lies over a cell while it is edited. Leaving it is what saves it. */

import { html } from "lit";
import { stepAfterEdit } from "./keys.js";

/**
 * @import { Geometry } from "./geometry.js"
 * @typedef {{ row: number, place: number, text: string, was?: string }} Edit
 */

/**
 * @param {Edit} edit
 * @param {{ geometry: Geometry, cursor: { position: number, column: number } }} where
 * @param {{ leave: (step: number[] | null) => void, finish: (text: string) => void }} on A key leaves with a step, or with null to abandon the edit.
 */
export function cellEditor({ row, text }, { geometry, cursor }, { leave, finish }) {
  const { name, left, width } = geometry.columns[cursor.column];
  const x = left + (cursor.column < geometry.pinned ? geometry.scrollLeft : 0);
  /** @param {KeyboardEvent} event */
  const pressed = (event) => {
    const step = stepAfterEdit(event);
    if (!step && event.key !== "Escape") return;
    event.preventDefault();
    leave(step ?? null);
  };
  return html`
    <div role="row" class="editing" style="top: ${geometry.topOf(cursor.position)}px; left: ${x}px; width: ${width}px">
      <div role="gridcell">
        <input
          type="text"
          aria-label="${name}, row ${row + 1}"
          autocomplete="off"
          .value=${text}
          @keydown=${pressed}
          @blur=${(/** @type {{ target: HTMLInputElement }} */ { target }) => finish(target.value)}
        >
      </div>
    </div>
  `;
}
