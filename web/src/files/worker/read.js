/** From a file's bytes to its cells. What the cells mean is decided in Python (pyml/lab/tables). */

import chardet from "chardet";
import { checkCells, Refusal } from "../limits.js";
import { readArff } from "./arff.js";
import { chooseDialect, withoutPadding } from "./dialect.js";
import { splitFields, withLineFeeds } from "./fields.js";
import { readRecords } from "./records.js";
import { readWorkbook } from "./workbook.js";

/**
 * @typedef {object} Cells
 * @property {string} text A line for each row of the file, with tabs between its cells.
 * @property {string} separator What separated the cells in the file.
 * @property {string} encoding
 * @property {number} [headerRow] Where the format says which row holds the names.
 * @property {number[]} [categories] The places of the columns that it declares to be categories.
 * @property {string[]} [notices]
 */

/**
 * What the user overrode. The separator " " is any run of spaces, and "  " a run of two or more.
 * @typedef {{encoding?: string, separator?: string, sheet?: string, headerRow?: number}} Reading
 */

/**
 * Each format has only the options that apply to it.
 * @typedef {Omit<Reading, "headerRow"> & {format: string, sheets?: string[]}} Understood
 */

/** chardet is too slow for a whole large file, so it is shown only this much. */
const HEAD = 2 ** 18;
const SAVE_AS_CSV = "Save the table as CSV or XLSX and open that.";

/** How other kinds of file begin, byte by byte. @type {[RegExp, string][]} */
const OTHER_FORMATS = [
  [/^ÐÏ.à/, "an old or password-protected Office file"],
  [/^%PDF-/, "a PDF document"],
  [/^\{\\rtf/, "a rich text document"],
  [/^PAR1\p{Cc}/u, "a Parquet file"],
  [/^(ï»¿)?\s*<(\?xml|!doctype|html|table|svg)/i, "a web page or XML file"],
];

/** @type {Record<string, string>} */
const FORMAT_OF = { "\t": "TSV", " ": "Text in columns", "  ": "Text in columns" };

/**
 * @param {{name: string, bytes: Uint8Array}} file
 * @param {Reading} reading
 * @returns {Promise<{cells: Cells, understood: Understood}>}
 */
export async function readFile({ name, bytes }, reading) {
  const opening = String.fromCharCode(...bytes.subarray(0, 200));
  if (/^PK\p{Cc}{2}/u.test(opening)) {
    const { sheet, sheets, ...cells } = await readWorkbook(bytes, name, reading.sheet);
    return {
      cells: { ...cells, separator: "\t", encoding: "UTF-8" },
      understood: { format: "XLSX", sheet, sheets },
    };
  }
  const other = OTHER_FORMATS.find(([pattern]) => pattern.test(opening))?.[1];
  if (other) throw new Refusal(`"${name}" is ${other}, which cannot be opened. ${SAVE_AS_CSV}`);

  // Browsers take "ASCII" to mean Windows-1252, but what follows a plain head is likelier UTF-8.
  const encoding =
    reading.encoding ?? chardet.detect(bytes.subarray(0, HEAD))?.replace("ASCII", "UTF-8");
  const decoder = decoderFor(encoding, name);
  const text = decoder.decode(bytes);
  const { cells, understood } = readText(text, name, reading.separator);
  return {
    cells: { separator: "\t", ...cells, encoding: encoding ?? decoder.encoding },
    understood: { ...understood, encoding },
  };
}

/**
 * @param {string | undefined} encoding
 * @param {string} name
 */
function decoderFor(encoding, name) {
  try {
    return new TextDecoder(encoding);
  } catch {
    const problem = `"${name}" is not text in an encoding that browsers can read.`;
    throw new Refusal(`${problem} Save it as CSV in UTF-8.`);
  }
}

/**
 * @param {string} text
 * @param {string} name
 * @param {string} [chosen] The user's separator.
 */
function readText(text, name, chosen) {
  if (!/\S/.test(text)) throw new Refusal(`"${name}" is empty. Choose a file with rows in it.`);
  const head = text.slice(0, HEAD);
  if ((head.match(/[^\P{Cc}\s]|[\uFFFD\p{Co}]/gu)?.length ?? 0) > 2 + 0.05 * head.length) {
    throw new Refusal(`"${name}" is not a text file, or is in another encoding. ${SAVE_AS_CSV}`);
  }
  if (/^\s*((\/\/|```).*\s+)?(\{\s*["}]|\[\s*[{["\]]|\[[-\d.\s]+,)/.test(head)) {
    return { cells: readRecords(withLineFeeds(text), name), understood: { format: "JSON" } };
  }
  if (/^[ \t]*@relation\s/im.test(head)) {
    return { cells: readArff(withLineFeeds(text), name), understood: { format: "ARFF" } };
  }
  if (chosen && !chosen.startsWith(" ") && !text.includes(chosen))
    throw new Refusal(`"${name}" is not a table with that separator, which is nowhere in it.`);
  const dialect = chooseDialect(text, chosen);
  if (!dialect) {
    throw new Refusal(
      `"${name}" is not a table: its rows do not share two or more columns between commas, ` +
        "semicolons, tabs or spaces.",
    );
  }
  const { separator, config, cellsPerCharacter } = dialect;
  // Counting takes a while, so a file whose start puts it at twice the limit is refused at once.
  checkCells((cellsPerCharacter * text.length) / 2, name);
  const plain = withoutPadding(withLineFeeds(text), separator);
  return {
    cells: { text: splitFields(plain, config, name), separator },
    understood: { format: FORMAT_OF[separator] ?? "CSV", separator },
  };
}
