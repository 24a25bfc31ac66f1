/** From a chosen file to its cells. What the cells mean is decided in Python (pyml/lab/tables). */

import { bytesToHex, randomBytes } from "@noble/ciphers/utils.js";
import chardet from "chardet";
import Papa from "papaparse";

/**
 * @typedef {object} Cells
 * @property {string} text A line for each row of the file, with tabs between its cells. Inside a
 *   cell, a line break has become a space and a tab has become \v.
 * @property {string} separator What separated the cells in the file.
 * @property {string} encoding
 */

/** @typedef {{id: string, name: string, cells: Cells}} TableFile */

const MEGABYTE = 2 ** 20;
const MOST_BYTES = 200 * MEGABYTE;
const MOST_CELLS = 10_000_000;
const SAMPLE = 2 ** 16;
const BLOCK = 4 * MEGABYTE;
const SAVE_AS_CSV = "Save the table as CSV and open that.";

/** How other kinds of file begin. @type {[RegExp, string][]} */
const OTHER_FORMATS = [
  [/^PK\p{Cc}{2}/u, "an Excel workbook or another zipped file"],
  [/^%PDF-/, "a PDF document"],
  [/^\{\\rtf/, "a rich text document"],
  [/^\s*(\{\s*"|\[\s*[{["\]]|\[[-\d.\s]+,)/, "a JSON file"],
  [/^\s*<(\?xml|!doctype|html|table|svg)/i, "a web page or XML file"],
  [/^@relation\s/im, "an ARFF file"],
];

/** Lines above a table that would mislead Papa Parse's guess at the separator. */
const TITLE_LINES = /^(?:(?:[^,;|\t\n]*|# .*|sep=.)\n)+/;

/**
 * A tie goes to the first, and commas are the likeliest to be inside a cell.
 * @type {Papa.ParseConfig}
 */
const GUESSING = {
  delimitersToGuess: ["\t", ";", ",", "|"],
  skipEmptyLines: "greedy",
  preview: 10,
};

/**
 * Rejects with a sentence for the user if the file is empty, too large or not a table.
 * @param {File} file
 * @returns {Promise<TableFile>}
 */
export async function readTableFile(file) {
  const { name, size } = file;
  if (size > MOST_BYTES) {
    const megabytes = Math.ceil(size / MEGABYTE).toLocaleString("en");
    throw new Error(`"${name}" is ${megabytes} MB, and the limit is 200 MB. Keep fewer rows.`);
  }
  const buffer = await file.arrayBuffer().catch((cause) => {
    throw new Error(`"${name}" could not be read. Check that it is a file, and still there.`, {
      cause,
    });
  });
  const { text, encoding } = decode(new Uint8Array(buffer), name);
  refuseOtherFormats(text, name);
  const cells = { ...split(text.replace(/\r\n?/g, "\n"), name), encoding };
  return { id: bytesToHex(randomBytes(8)), name, cells };
}

/**
 * @param {Uint8Array} bytes
 * @param {string} name
 */
function decode(bytes, name) {
  // chardet is too slow for a whole large file, and learns nothing from plain ASCII.
  let telling = 0;
  while (telling < bytes.length && /** @type {number} */ (bytes[telling]) < 128) telling++;
  const start = telling < bytes.length ? telling - (telling % SAMPLE) : 0;
  try {
    const encoding = chardet.detect(bytes.subarray(start, start + 2 * SAMPLE)) ?? "UTF-8";
    return { text: new TextDecoder(encoding).decode(bytes), encoding };
  } catch (cause) {
    const problem = `"${name}" is not text in an encoding that browsers can read.`;
    throw new Error(`${problem} Save it as CSV in UTF-8.`, { cause });
  }
}

/**
 * @param {string} text
 * @param {string} name
 */
function refuseOtherFormats(text, name) {
  if (!text.trim()) throw new Error(`"${name}" is empty. Choose a file with rows in it.`);
  const head = text.slice(0, SAMPLE);
  const format = OTHER_FORMATS.find(([opening]) => opening.test(head))?.[1];
  if (format) throw new Error(`"${name}" is ${format}, which cannot be opened. ${SAVE_AS_CSV}`);
  const unprintable = head.match(/[^\P{Cc}\s]|\uFFFD/gu)?.length ?? 0;
  if (unprintable > 2 + 0.03 * head.length) {
    throw new Error(`"${name}" is not a text file. ${SAVE_AS_CSV}`);
  }
}

/**
 * @param {string} text
 * @param {string} name
 */
function split(text, name) {
  const body = text.slice(0, 16 * SAMPLE).replace(TITLE_LINES, "");
  const separator = Papa.parse(body, GUESSING).meta.delimiter;
  let result = parse(text, { delimiter: separator });
  if (result.badQuoteRow && separator === "\t") {
    // Tab-separated files need no quoting, and in many of them a quote is just a character.
    result = parse(text, { delimiter: separator, fastMode: true });
  }
  if (result.count > MOST_CELLS) {
    throw new Error(`"${name}" has over 10 million cells, the limit. Keep fewer rows or columns.`);
  }
  if (result.badQuoteRow) {
    throw new Error(
      `Row ${result.badQuoteRow} of "${name}" has a quotation mark that is not closed at the end ` +
        "of its cell. Close it or remove it.",
    );
  }
  const joined = result.blocks.join("\n");
  if (!joined.includes("\t")) {
    throw new Error(
      `"${name}" has no commas, semicolons or tabs between columns. A table needs two columns ` +
        `or more, and columns aligned with spaces cannot be opened. ${SAVE_AS_CSV}`,
    );
  }
  return { text: joined, separator };
}

/**
 * Parses a block at a time, so that millions of cells are never separate strings at once.
 * @param {string} text
 * @param {{delimiter: string, fastMode?: boolean}} dialect
 */
function parse(text, dialect) {
  const result = { blocks: /** @type {string[]} */ ([]), count: 0, badQuoteRow: 0 };
  let rows = 0;
  /** @type {(block: Papa.ParseResult<string[]>, parser: Papa.Parser) => void} */
  const chunk = ({ data, errors }, parser) => {
    // An error in the row that a block cuts short is no error: that row is parsed again.
    const badRow = errors.find(({ row = 0 }) => row < data.length)?.row;
    if (badRow !== undefined) result.badQuoteRow = rows + badRow + 1;
    rows += data.length;
    for (const row of data) if (row.length > 1 || row[0]) result.count += row.length;
    result.count = Math.max(result.count, rows); // Blank rows are free only within reason.
    if (result.badQuoteRow || result.count > MOST_CELLS) parser.abort();
    else if (data.length) result.blocks.push(data.map(toLine).join("\n"));
  };
  const config = { ...dialect, newline: /** @type {const} */ ("\n"), chunkSize: BLOCK, chunk };
  Papa.parse(text, config);
  return result;
}

/** @param {string[]} row */
function toLine(row) {
  if (!/[\t\n]/.test(row.join(""))) return row.join("\t");
  return row.map((cell) => cell.replaceAll("\n", " ").replaceAll("\t", "\v")).join("\t");
}
