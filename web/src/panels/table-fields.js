/** An open table's target, and what the stage shows of it. */

import { html, nothing } from "lit";
import { openPanel } from "../actions.js";
import { findTable } from "../catalogue.js";
import { nameOf } from "../files/opened.js";
import { MOST_CLASSES } from "../scene/schema.js";
import { nextRow } from "../scene/table-edits.js";
import { currentLayout, engine, store } from "../state.js";
import { chooseAxes, chooseFeatures, chooseTarget } from "../table-actions.js";
import { menu } from "./fields.js";
import { offer } from "./offer.js";

/**
 * @import { Column } from "../engine/results.js"
 * @import { Option } from "./fields.js"
 */

// Column names are prefixed in these menus, so that none can be mistaken for another choice.
/** @param {Column[]} columns @returns {Option[]} */
const columnOptions = (columns) =>
  columns.map(({ name }) => ({ value: `=${name}`, words: name, group: "A column" }));

/** @param {Column[]} plottable */
function axisMenus(plottable) {
  const { task, axes: chosen } = store.scene;
  const { kind, axes, projected } = currentLayout();
  const names = axes
    .slice(0, kind === "classes" || kind === "heat" ? 2 : 1)
    .map(({ name }) => name);
  const group = "All columns at once";
  const projections = [{ value: "pca", words: "Widest directions (PCA)", group }];
  if (task === "classification")
    projections.push({ value: "lda", words: "Most telling directions (LDA)", group });

  /** Choosing the other axis's column swaps the two. @param {number} axis @param {string} value */
  function choose(axis, value) {
    if (value === "pca" || value === "lda") return chooseAxes(value);
    if (value === "target") return chooseAxes([names[0]]);
    const name = value.slice(1);
    const now = projected
      ? [
          name,
          ...plottable
            .map((column) => column.name)
            .filter((other) => other !== name)
            .slice(0, 1),
        ]
      : names;
    const next = now.map((old) => (old === name ? now[axis] : old));
    next[axis] = name;
    chooseAxes(next.filter(Boolean));
  }

  const projection = chosen === "lda" && task === "classification" ? "lda" : "pca";
  const across = menu({
    id: "axis-0",
    label: "Across",
    value: projected ? projection : `=${names[0]}`,
    options: [...columnOptions(plottable), ...projections],
    choose: (value) => choose(0, value),
  });
  if (projected || plottable.length < 2) return across;
  const others = plottable.filter(({ name }) => names.length > 1 || name !== names[0]);
  const up = menu({
    id: "axis-1",
    label: "Up",
    value: names.length > 1 ? `=${names[1]}` : "target",
    options: [
      { value: "target", words: `${store.scene.data.target} (the target)` },
      ...columnOptions(others),
    ],
    choose: (value) => choose(1, value),
  });
  return [across, up];
}

/** @param {string[]} features */
function onlyShown(features) {
  const shown = currentLayout()
    .axes.map(({ name }) => name)
    .filter((name) => features.includes(name));
  if (!shown.length || shown.length === features.length) return nothing;
  return html`<button class="quiet" title="Use only the columns on the stage" @click=${() => chooseFeatures(shown)}>Only ${shown.length}</button>`;
}

/** @param {number} rows The file's own. */
function changes(rows) {
  const { edits = [], removed = [] } = store.scene.data;
  const changed = new Set(edits.map(([row]) => row).filter((row) => row < rows)).size;
  const counts = { added: nextRow(store.scene, rows) - rows, changed, erased: removed.length };
  return Object.entries(counts).map(([what, count]) => (count ? `, ${count} ${what}` : ""));
}

/** @param {Column} column */
export const canBeTarget = ({ kind, distinct }) =>
  distinct > 1 && (kind === "number" || distinct <= MOST_CLASSES);

export function tableFields() {
  const { scene } = store;
  const { table, target, features = [] } = scene.data;
  const described = engine.describedTable(scene);
  if (!described) return nothing;
  const { columns, rows } = described;
  const used = new Set(features);
  const targets = columns.filter(canBeTarget);
  const builtin = findTable(table);
  return html`
    <p class="about">
      <strong>${builtin?.title ?? nameOf(table)}</strong>${builtin ? "" : `, ${rows.toLocaleString("en")} rows`}${changes(rows)}.
      ${builtin ? builtin.about : "It stays on this computer."}
    </p>
    ${offer(
      "data.columns",
      html`${menu({ id: "target", label: "Predict", value: target, options: targets.map(({ name }) => ({ value: name })), choose: chooseTarget })}
    <div class="field menu from">
      <span>From</span>
      <button class="quiet start" @click=${() => openPanel("columns")}>${features.length} of ${columns.length - 1} ${columns.length === 2 ? "column" : "columns"}</button>
      ${onlyShown(features)}
    </div>`,
    )}
    ${offer("data.axes", axisMenus(columns.filter(({ name, kind }) => used.has(name) && kind !== "text")))}
  `;
}
