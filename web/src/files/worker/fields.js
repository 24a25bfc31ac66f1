/** Rows as the lines that Python reads. */

import Papa from "papaparse";
import { checkCells, Misreading } from "../limits.js";

const BLOCK = 2 ** 20;
const LONGEST_ROW = 8; // blocks

/** @param {string} text */
export const withLineFeeds = (text) => text.replace(/\r\n?/g, "\n");

/**
 * Parses a block at a time, so that millions of cells are never separate strings at once.
 * @param {string} text
 * @param {Papa.ParseConfig} config
 * @param {string} name
 */
export function splitFields(text, config, name) {
  const blocks = /** @type {string[]} */ ([]);
  let [rows, cells, unfinished] = [0, 0, 0];
  /** @param {Papa.ParseResult<string[]>} block */
  const chunk = ({ data, errors }) => {
    // An error in the row that a block cuts short is no error: that row is parsed again.
    const badRow = errors.find(({ row = 0 }) => row < data.length)?.row;
    if (badRow !== undefined) {
      throw new Misreading(
        `Row ${rows + badRow + 1} of "${name}" has a quotation mark that is not closed at the ` +
          "end of its cell. Close it or remove it.",
      );
    }
    unfinished = data.length ? 0 : unfinished + 1;
    if (unfinished > LONGEST_ROW) {
      throw new Misreading(
        `Row ${rows + 1} of "${name}" runs on for over ${LONGEST_ROW} MB. Check that its line ` +
          "ends, and that its quotation marks are closed.",
      );
    }
    rows += data.length;
    for (const row of data) if (row.length > 1 || row[0]) cells += row.length;
    checkCells(Math.max(cells, rows - 1), name); // Blank rows are free only within reason.
    if (data.length) blocks.push(data.map(toLine).join("\n"));
  };
  const options = { ...config, newline: /** @type {const} */ ("\n"), chunkSize: BLOCK, chunk };
  Papa.parse(text, options);
  return blocks.join("\n");
}

/**
 * Tabs go between the cells, so a tab or line break inside one becomes a space.
 * @param {string[]} row
 */
export function toLine(row) {
  if (!row.some((cell) => cell.includes("\t") || cell.includes("\n"))) return row.join("\t");
  return row.map((cell) => cell.replace(/\r?\n|\t/g, " ")).join("\t");
}
