/** One sheet of an XLSX workbook. */

import { strFromU8, unzipSync, zipSync } from "fflate";
import readSheets from "read-excel-file/universal";
import { checkBytes, checkCells, Refusal } from "../limits.js";
import { toLine } from "./fields.js";

const FILLED_CELL = /<(?:\w+:)?c r="([A-Z]+)(\d+)"[^>/]*>/g;

/**
 * With no sheet chosen, it takes the first that is not tiny beside the largest, as a cover is.
 * @param {Uint8Array} bytes
 * @param {string} name
 * @param {string} [chosen]
 */
export async function readWorkbook(bytes, name, chosen) {
  const filled = (await sheetsOf(bytes, name)).filter(({ data }) => data.length);
  if (!filled.length) throw new Refusal(`"${name}" is empty. Choose a file with rows in it.`);
  const sizes = filled.map(({ data }) => data.length * (data[0].length - 1));
  const found = filled.find(({ sheet }, index) =>
    chosen === undefined ? sizes[index] >= Math.max(...sizes) / 10 : sheet === chosen,
  );
  if (!found) throw new Refusal(`"${name}" has no sheet named "${chosen}". Choose another.`);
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
async function sheetsOf(bytes, name) {
  try {
    // Given a compressed archive, the library would unpack it unchecked, in workers of its own.
    return await readSheets(zipSync(unpack(bytes, name), { level: 0 }).buffer);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`"${name}" is a damaged workbook. Save it again, as XLSX or CSV.`);
  }
}

/**
 * @param {Uint8Array} bytes
 * @param {string} name
 */
function unpack(bytes, name) {
  const sizes = new Map();
  unzipSync(bytes, { filter: (entry) => !sizes.set(entry.name, entry.originalSize) });
  if (!sizes.has("xl/workbook.xml")) {
    throw new Refusal(
      `"${name}" is a zipped file, but not an XLSX workbook. Unzip it, or save it as XLSX or CSV.`,
    );
  }
  const total = [...sizes.values()].reduce((sum, size) => sum + size);
  checkBytes(total, `Unpacked, "${name}" is`);
  const parts = unzipSync(bytes, { filter: (entry) => /\.(xml|rels)$/.test(entry.name) });
  const sheets = Object.keys(parts).filter((path) => path.includes("worksheets/"));
  checkCells(
    sheets.reduce((count, path) => count + span(strFromU8(parts[path])), 0),
    name,
  );
  return parts;
}

/**
 * The cells from A1 to the farthest value, all of which the library will create.
 * @param {string} sheet
 */
function span(sheet) {
  let [rows, last] = [0, ""];
  for (const [, column, row] of sheet.matchAll(FILLED_CELL)) {
    rows = Math.max(rows, Number(row));
    if (column.length > last.length || (column.length === last.length && column > last)) {
      last = column;
    }
  }
  return rows * [...last].reduce((count, letter) => 26 * count + letter.charCodeAt(0) - 64, 0);
}

/** @param {unknown} value */
function spell(value) {
  if (!(value instanceof Date)) return String(value ?? "");
  const moment = new Date(Math.round(value.getTime() / 1000) * 1000).toJSON() ?? "";
  const [day, time] = [moment.slice(0, 10), moment.slice(11, 19)];
  if (day < "1900") return time; // A time of day is stored as that time on day 0.
  return time === "00:00:00" ? day : `${day} ${time}`;
}
