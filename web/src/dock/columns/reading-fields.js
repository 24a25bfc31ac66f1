/** The menus for the target and task, and for how the file was read. */

import { html, nothing } from "lit";
import { chooseReading, chooseTarget, chooseTask } from "../../actions.js";
import { understood } from "../../files/opened.js";
import { readingMenus } from "../../opening/reading-menus.js";
import { menu } from "../../panels/fields.js";
import { canBeTarget } from "../../panels/table-fields.js";
import { store } from "../../state.js";

/** @import { DescribedTable } from "../../engine/results.js" */

const TASKS = [
  { value: "classification", words: "Classification" },
  { value: "regression", words: "Regression" },
];

/** @param {DescribedTable} table */
export function targetFields({ columns }) {
  const { task, data } = store.scene;
  const options = columns.filter(canBeTarget).map(({ name }) => ({ value: name }));
  return [
    menu({
      id: "columns-target",
      label: "Target",
      value: data.target,
      options,
      choose: chooseTarget,
    }),
    menu({ id: "columns-task", label: "Task", value: task, options: TASKS, choose: chooseTask }),
  ];
}

/** @param {DescribedTable} table */
export function readingFields({ headerRow, rows, columns }) {
  const { table = "", reading } = store.scene.data;
  const file = understood(table, reading);
  if (!file) return nothing;
  const shown = { ...file, headerRow, matchCase: reading?.matchCase ?? false };
  return [
    ...readingMenus("reading", shown, chooseReading),
    html`<p class="remark">${file.format}: ${rows.toLocaleString("en")} rows, ${columns.length.toLocaleString("en")} columns.</p>`,
  ];
}
