/** One column's kind, counts and histogram. */

import { html, nothing, svg } from "lit";
import { live } from "lit/directives/live.js";
import { chooseKind } from "../../actions.js";

/**
 * @import { Column } from "../../engine/results.js"
 * @import { Kind } from "../../scene/schema.js"
 */

/** @param {number} count */
const grouped = (count) => count.toLocaleString("en");

/** @param {Column} column @param {number} rows @param {"target" | "used" | "ignored"} role */
export function columnRow(column, rows, role) {
  const { name, kind, missing, distinct, histogram } = column;
  const tag = role === "target" ? role : kind === "identifier" ? kind : "";
  return html`
    <tr class=${role}>
      <th scope="row">${name} ${tag ? html`<span class="tag">${tag}</span>` : nothing}</th>
      <td>${kindMenu(column, role)}</td>
      <td class="count" data-unit="missing">${grouped(missing)}</td>
      <td class="count" data-unit="different">${grouped(distinct)}</td>
      <td>${histogram.labels ? commonest(histogram.labels, column, rows) : bins(histogram)}</td>
    </tr>
  `;
}

/** @param {Column} column @param {string} role */
function kindMenu({ name, kind, kinds }, role) {
  const current = role === "ignored" ? role : kind;
  /** @type {string[]} */
  const offered = kinds.filter(
    (/** @type {string} */ each) => each !== "identifier" || each === current,
  );
  const options = (role === "target" ? offered : [...offered, "ignored"]).map(
    (each) =>
      html`<option value=${each} .selected=${live(each === current)}>${each[0].toUpperCase()}${each.slice(1)}</option>`,
  );
  /** @param {{ target: HTMLSelectElement }} event */
  const changed = ({ target }) => chooseKind(name, /** @type {Kind | "ignored"} */ (target.value));
  return html`<select aria-label="Kind of ${name}" @change=${changed}>${options}</select>`;
}

/** @param {{ counts: number[], low: string, high: string }} histogram */
function bins({ counts, low, high }) {
  const tallest = Math.max(...counts);
  const bars = counts.map((count, place) => {
    const height = count && Math.max(count / tallest, 0.05);
    return svg`<rect x=${place + 0.06} width="0.88" y=${1 - height} height=${height} />`;
  });
  return html`
    <div class="bins" role="img" aria-label="A histogram from ${low} to ${high}">
      <span>${low}</span>
      <svg viewBox="0 0 ${counts.length} 1" preserveAspectRatio="none">${bars}</svg>
      <span>${high}</span>
    </div>
  `;
}

/** @param {string[]} labels @param {Column} column @param {number} rows */
function commonest(labels, { histogram, missing }, rows) {
  const items = labels.map((label, place) => {
    const count = histogram.counts[place];
    const share = (100 * count) / Math.max(rows - missing, 1);
    return html`
      <li title=${label}><span>${label}</span> <small>${grouped(count)}</small>
        <svg aria-hidden="true"><rect width="${share}%" height="100%" /></svg>
      </li>
    `;
  });
  return html`<ul class="commonest">${items}</ul>`;
}
