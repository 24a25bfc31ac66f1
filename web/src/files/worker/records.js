/** JSON: a list of records, a record on each line, a list of rows, or columns by name. */

import { checkCells, MOST_CELLS, Refusal } from "../limits.js";
import { toLine } from "./fields.js";

/** @typedef {Record<string, any>} Fields */

const DEEPEST = 50;
const LONGEST_NAMES = 2 ** 24; // together: a nested field's name repeats all those around it
const [QUOTE, ESCAPE, COMMA, LIST, LIST_END, RECORD, RECORD_END] = [...'"\\,[]{}'].map((mark) =>
  mark.charCodeAt(0),
);

/** Python writes these, though JSON has no such numbers. */
const NOT_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity/g;

/** @param {string} piece */
const nullUnlessQuoted = (piece) => (piece[0] === '"' ? piece : "null");

/** @param {unknown} value @returns {value is Fields} */
const isObject = (value) => typeof value === "object" && value !== null;

/** @param {unknown} value */
const spell = (value) => (isObject(value) ? JSON.stringify(value) : String(value ?? ""));

/**
 * @param {string} text
 * @param {string} name
 * @returns {{text: string, headerRow?: number}}
 */
export function readRecords(text, name) {
  const rows = findRows(parse(text, name), name);
  if (!rows?.length || !rows.every(isObject)) {
    throw new Refusal(`"${name}" is JSON, but not a list of records such as [{"x": 1, "y": 2}].`);
  }
  if (rows.every(Array.isArray)) {
    checkCells(
      rows.reduce((count, row) => count + row.length, 0),
      name,
    );
    return { text: rows.map((row) => toLine(row.map(spell))).join("\n") };
  }
  /** @type {Map<string, number>} */
  const places = new Map();
  const found = { places, name, length: 0 };
  const lines = rows.map((record) => {
    const line = toLine(placeFields(record, "", found, []));
    checkCells(rows.length * places.size, name);
    return { line, width: places.size };
  });
  const padded = lines.map(({ line, width }) => line + "\t".repeat(width && places.size - width));
  return { text: [toLine([...places.keys()]), ...padded].join("\n"), headerRow: 1 };
}

/**
 * @param {string} text
 * @param {string} name
 */
function parse(text, name) {
  const recordOnEachLine = /^\s*\{.*\}[ \t]*\n\s*\{/.test(text);
  // Each line keeps its number, for a message.
  const list = recordOnEachLine ? `[${text.trimEnd().replace(/\}[ \t]*\n/g, "},\n")}]` : text;
  checkShape(list, name);
  const valid = /NaN|Infinity/.test(list) ? list.replace(NOT_FINITE, nullUnlessQuoted) : list;
  try {
    return JSON.parse(valid);
  } catch (error) {
    throw notJson(name, `it has a mistake${whereIn(valid, /** @type {Error} */ (error))}`);
  }
}

/** @param {string} name @param {string} reason */
const notJson = (name, reason) =>
  new Refusal(`"${name}" is not valid JSON: ${reason}. Mend it, or save the table again.`);

/** Each browser words its error its own way, and some give no place. @param {string} text @param {Error} error */
function whereIn(text, { message }) {
  const [, position, line] = /at position (\d+)|at line (\d+)/.exec(message) ?? [];
  const number = position ? text.slice(0, Number(position)).split("\n").length : line;
  return number ? ` on line ${number}` : "";
}

/**
 * One pass, which refuses what would be too deep or too large to parse.
 * @param {string} text
 * @param {string} name
 */
function checkShape(text, name) {
  let [depth, values, containers, quoted] = [0, 1, 0, false];
  for (let at = 0; at < text.length && values <= MOST_CELLS; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) quoted = !quoted;
    else if (quoted) at += code === ESCAPE ? 1 : 0;
    else if (code === COMMA) values++;
    else if (code === LIST_END || code === RECORD_END) depth--;
    else if (code === LIST || code === RECORD) {
      checkCells(++containers, name);
      if (++depth > DEEPEST)
        throw new Refusal(`"${name}" is nested over ${DEEPEST} deep. Save it as flat records.`);
    }
  }
  checkCells(values, name);
  if (quoted || depth > 0) throw notJson(name, "it is cut short, or lacks a quote or a bracket");
}

/**
 * @param {Fields} value
 * @param {string} name
 * @returns {unknown[] | undefined}
 */
function findRows(value, name) {
  if (Array.isArray(value)) return value;
  if (Array.isArray(value.columns) && Array.isArray(value.data?.[0])) {
    return [value.columns, ...value.data];
  }
  const members = Object.values(value);
  const lists = members.filter((member) => Array.isArray(member) && isObject(member[0]));
  if (lists.length) return lists.reduce((a, b) => (b.length > a.length ? b : a));
  if (members.length < 2 || !members.every(isObject)) return undefined;
  // pandas writes {column: {row number: value}}. Otherwise the outer keys name the records.
  const keys = [...new Set(members.flatMap(Object.keys))];
  if (!keys.every((key) => /^\d+$/.test(key))) return members;
  checkCells(keys.length * members.length, name);
  const columns = Object.entries(value);
  return keys.map((key) =>
    Object.fromEntries(columns.map(([column, cells]) => [column, cells[key]])),
  );
}

/**
 * Puts each field in its column, and gives new fields new columns. {a: {b: 1}} has a column a.b.
 * @param {Fields} record
 * @param {string} prefix
 * @param {{places: Map<string, number>, name: string, length: number}} found The columns so far.
 * @param {string[]} row
 */
function placeFields(record, prefix, found, row) {
  const { places } = found;
  while (row.length < places.size) row.push("");
  for (const [key, value] of Object.entries(record)) {
    const column = prefix + key;
    if (isObject(value) && !Array.isArray(value)) {
      placeFields(value, `${column}.`, found, row);
    } else {
      const place = places.get(column) ?? places.size;
      if (place === places.size) found.length += column.length;
      if (found.length > LONGEST_NAMES)
        throw new Refusal(`The names of the fields in "${found.name}" are too long. Shorten them.`);
      places.set(column, place);
      row[place] = spell(value);
    }
  }
  return row;
}
