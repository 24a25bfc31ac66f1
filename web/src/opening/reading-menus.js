/** The menus that say how a file is read. */

import { range } from "d3-array";
import { nothing } from "lit";
import { menu } from "../panels/fields.js";

/**
 * @import { Option } from "../panels/fields.js"
 * @import { Reading } from "../files/worker/read.js"
 * @typedef {{ format?: string, sheets?: string[] } & { [Key in keyof Reading]?: Reading[Key] | null }} Shown
 */

/** @param {Record<string, string>} words */
const optionsFrom = (words) => Object.entries(words).map(([value, words]) => ({ value, words }));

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

const CAPITALS = [
  { value: false, words: "Count only in codes" },
  { value: true, words: "Always count" },
];

/**
 * @param {string} prefix For the menus' ids.
 * @param {Shown} shown What is undefined has no menu, and what is null is left to the reader.
 * @param {(changes: Reading) => void} change
 */
export function readingMenus(prefix, shown, change) {
  /** @param {keyof Reading} key @param {string} label @param {Option[]} listed */
  const field = (key, label, listed) => {
    const value = shown[key];
    if (value === undefined) return nothing;
    const options = value === null ? [{ value, words: "Automatic" }, ...listed] : listed;
    const fresh = key === "sheet" ? { headerRow: undefined } : {};
    /** @param {unknown} chosen */
    const choose = (chosen) => change({ ...fresh, [key]: chosen ?? undefined });
    return menu({ id: `${prefix}-${key}`, label, value, options, choose });
  };
  const sheets = (shown.sheets ?? []).map((value) => ({ value }));
  return [
    field("sheet", "Sheet", sheets),
    field("encoding", "Encoding", ENCODINGS),
    field("separator", "Separator", SEPARATORS),
    shown.format === "ARFF" ? nothing : field("headerRow", "Header row", HEADER_ROWS),
    field("matchCase", "Capitals in labels", CAPITALS),
  ];
}
