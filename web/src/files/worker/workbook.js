/** One sheet of an XLSX workbook. */

import { strFromU8, unzipSync, zipSync } from "fflate";
import readSheets from "read-excel-file/universal";
import { checkBytes, checkCells, Refusal } from "../limits.js";
import { toLine } from "./fields.js";

/** A row's number or a cell's address, and the rest of its tag. Text is matched only to skip it. */
const PLACE =
  /<(?:\w+:)?[tfv](?:\s[^<>]*)?>[^<]*|(?<![\w:-])r\s*=\s*(?:"([^"]*)"|'([^']*)')([^<>]*)/g;
const SHEET_LINK = /<(?:\w+:)?sheet\s[^<>]*?\s\w+:id\s*=\s*["']([^"'<>]*)/g;
const PART_LINK = /\sTarget\s*=\s*["']([^"'<>]*)/g;
const LAST_ROW = 2 ** 20; // of a sheet in Excel

/** @param {string} name */
const damaged = (name) =>
  new Refusal(`"${name}" is a damaged workbook. Save it again, as XLSX or CSV.`);

/**
 * With no sheet chosen, it takes the first that is not tiny beside the largest, as a cover is.
 * @param {Uint8Array} bytes
 * @param {string} name
 * @param {string} [chosen]
 */
export async function readWorkbook(bytes, name, chosen) {
  const filled = await filledSheets(bytes, name);
  if (!filled.length) throw new Refusal(`"${name}" is empty. Choose a file with rows in it.`);
  const sizes = filled.map(({ data }) => data.length * (data[0].length - 1));
  const largest = sizes.reduce((most, size) => Math.max(most, size));
  const found = filled.find(({ sheet }, index) =>
    chosen === undefined ? sizes[index] >= largest / 10 : sheet === chosen,
  );
  if (!found) throw new Refusal(`"${name}" has no sheet named "${chosen}". Choose another.`);
  let letters = 0; // any number of cells can share one long text
  for (const row of found.data)
    for (const cell of row) if (typeof cell === "string") letters += cell.length;
  checkBytes(letters, `Unpacked, "${name}" is`);
  const isGuess = chosen === undefined && filled.length > 1;
  return {
    text: found.data.map((row) => toLine(row.map(spell))).join("\n"),
    notices: isGuess ? [`This is the sheet "${found.sheet}". The others are under Columns.`] : [],
    sheet: found.sheet,
    sheets: filled.map(({ sheet }) => sheet),
  };
}

/**
 * @param {Uint8Array} bytes
 * @param {string} name
 */
async function filledSheets(bytes, name) {
  try {
    // Given a compressed archive, the library would unpack it unchecked, in workers of its own.
    const sheets = await readSheets(zipSync(unpack(bytes, name), { level: 0 }).buffer);
    return sheets.filter(({ data }) => data.length);
  } catch (error) {
    throw error instanceof Refusal ? error : damaged(name);
  }
}

/**
 * @param {Uint8Array} bytes
 * @param {string} name
 */
function unpack(bytes, name) {
  /** @type {import("fflate").UnzipFileInfo[]} */
  const entries = [];
  unzipSync(bytes, { filter: (entry) => !entries.push(entry) });
  if (!entries.some((entry) => entry.name === "xl/workbook.xml")) {
    throw new Refusal(
      `"${name}" is a zipped file, but not an XLSX workbook. Unzip it, or save it as XLSX or CSV.`,
    );
  }
  // Unpacking takes its time from what a part holds, whatever size it claims.
  if (entries.some(({ size, originalSize }) => size > 1.1 * originalSize + 100))
    throw damaged(name);
  const total = entries.reduce((sum, entry) => sum + entry.originalSize, 0);
  checkBytes(total, `Unpacked, "${name}" is`);
  const parts = unzipSync(bytes, { filter: (entry) => /\.(xml|rels)$/.test(entry.name) });
  checkParts(parts, name);
  return parts;
}

/**
 * The library reads a part once for each link to it, and creates every row that is skipped.
 * @param {Record<string, Uint8Array>} parts
 * @param {string} name
 */
function checkParts(parts, name) {
  let cells = 0;
  for (const [path, part] of Object.entries(parts)) {
    const xml = strFromU8(part);
    const link = path === "xl/_rels/workbook.xml.rels" ? PART_LINK : SHEET_LINK;
    const links = Array.from(xml.matchAll(link), (match) => match[1]);
    if (new Set(links).size < links.length) throw damaged(name);
    if (xml.includes("sheetData")) cells += span(xml, name);
    checkCells(cells, name);
  }
}

/**
 * The cells from A1 to the farthest value, all of which the library will create.
 * @param {string} sheet
 * @param {string} name
 */
function span(sheet, name) {
  let [lastRow, rows, columns] = [0, 0, 0];
  for (const [, double, single, rest] of sheet.matchAll(PLACE)) {
    if (rest === undefined) continue;
    const [, letters = "", digits] = /^([A-Z]{0,3})(\d+)$/.exec(double ?? single) ?? [];
    const row = Number(digits);
    if (!(row <= LAST_ROW)) throw damaged(name);
    lastRow = Math.max(lastRow, row);
    if (!letters || rest.endsWith("/")) continue;
    let column = 0;
    for (const letter of letters) column = 26 * column + letter.charCodeAt(0) - 64;
    rows = Math.max(rows, row);
    columns = Math.max(columns, column);
  }
  return Math.max(lastRow, rows * columns);
}

/** @param {unknown} value */
function spell(value) {
  if (!(value instanceof Date)) return String(value ?? "");
  const moment = new Date(Math.round(value.getTime() / 1000) * 1000).toJSON() ?? "";
  const [day, time] = [moment.slice(0, 10), moment.slice(11, 19)];
  if (day < "1900") return time; // A time of day is stored as that time on day 0.
  return time === "00:00:00" ? day : `${day} ${time}`;
}
