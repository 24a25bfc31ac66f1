/** JSON: a list of records, a record on each line, a list of rows, or columns by name. */

import { checkCells, Refusal } from "../limits.js";
import { toLine } from "./fields.js";

/** @typedef {Record<string, any>} Fields */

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
  const lines = rows.map((record) => {
    const line = toLine(placeFields(record, "", places, []));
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
  const list = recordOnEachLine ? `[${text.trim().replace(/\n\s*/g, ",")}]` : text;
  try {
    return JSON.parse(
      /NaN|Infinity/.test(list) ? list.replace(NOT_FINITE, nullUnlessQuoted) : list,
    );
  } catch (error) {
    const reason = /** @type {Error} */ (error).message.replace(/\s+/g, " ");
    throw new Refusal(`"${name}" is not valid JSON, and must be mended. ${reason}.`);
  }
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
 * @param {Map<string, number>} places
 * @param {string[]} row
 */
function placeFields(record, prefix, places, row) {
  while (row.length < places.size) row.push("");
  for (const [key, value] of Object.entries(record)) {
    const column = prefix + key;
    if (isObject(value) && !Array.isArray(value)) {
      placeFields(value, `${column}.`, places, row);
    } else {
      const place = places.get(column) ?? places.size;
      places.set(column, place);
      row[place] = spell(value);
    }
  }
  return row;
}
