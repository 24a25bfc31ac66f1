/** The menus for the target and task, and for how the file was read. */

import { range } from "d3-array";
import { html, nothing } from "lit";
import { chooseReading, chooseTarget, chooseTask } from "../../actions.js";
import { understood } from "../../files/opened.js";
import { menu } from "../../panels/fields.js";
import { canBeTarget } from "../../panels/table-fields.js";
import { store } from "../../state.js";

/** @import { DescribedTable } from "../../engine/results.js" */

/** @param {Record<string, string>} words */
const optionsFrom = (words) => Object.entries(words).map(([value, words]) => ({ value, words }));

const TASKS = optionsFrom({ classification: "Classification", regression: "Regression" });

const SEPARATORS = optionsFrom({
  ",": "Commas",
  ";": "Semicolons",
  "\t": "Tabs",
  "|": "Bars (|)",
  " ": "Spaces",
  "  ": "Two or more spaces",
});

const ENCODINGS = optionsFrom({
  "UTF-8": "UTF-8",
  "UTF-16LE": "UTF-16",
  "windows-1252": "Western (1252)",
  "windows-1250": "Central European (1250)",
  "windows-1257": "Baltic (1257)",
  "windows-1251": "Cyrillic (1251)",
  "windows-1253": "Greek (1253)",
  "windows-1254": "Turkish (1254)",
  "windows-1255": "Hebrew (1255)",
  "windows-1256": "Arabic (1256)",
  "windows-874": "Thai (874)",
  macintosh: "Western (Mac)",
  Shift_JIS: "Japanese (Shift JIS)",
  GB18030: "Chinese (GB 18030)",
  Big5: "Chinese (Big5)",
  "EUC-KR": "Korean (EUC-KR)",
});

const HEADER_ROWS = range(101).map((value) => ({ value, words: value ? `Row ${value}` : "None" }));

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
  const { format, encoding, separator, sheet, sheets = [] } = file;
  const hasOwnNames = format === "ARFF";
  /** @param {string} key @param {string} label @param {unknown} value @param {import("../../panels/fields.js").Option[]} options */
  const field = (key, label, value, options) => {
    const fresh = key === "sheet" ? { headerRow: undefined } : {};
    /** @param {unknown} chosen */
    const choose = (chosen) => chooseReading({ ...fresh, [key]: chosen });
    return value === undefined
      ? nothing
      : menu({ id: `reading-${key}`, label, value, options, choose });
  };
  return [
    field(
      "sheet",
      "Sheet",
      sheet,
      sheets.map((value) => ({ value })),
    ),
    field("encoding", "Encoding", encoding, ENCODINGS),
    field("separator", "Separator", separator, SEPARATORS),
    field("headerRow", "Header row", hasOwnNames ? undefined : headerRow, HEADER_ROWS),
    html`<p class="remark">${format}: ${rows.toLocaleString("en")} rows, ${columns.length.toLocaleString("en")} columns.</p>`,
  ];
}
