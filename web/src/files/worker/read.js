/** From a file's bytes to its cells. What the cells mean is decided in Python (pyml/lab/tables). */

import chardet from "chardet";
import { checkMatches, Misreading, Refusal } from "../limits.js";
import { alignBlanks } from "./alignment.js";
import { readArff } from "./arff.js";
import { cellPattern, chooseDialect, GAPS, withoutPadding } from "./dialect.js";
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
 * @property {1 | 2} [rules]
 * @property {boolean} [matchCase]
 */

/**
 * What the user overrode. The separator " " is any run of spaces, and "  " a run of two or more.
 * @typedef {NonNullable<import("../../scene/schema.js").SceneData["reading"]>} Reading
 */

/**
 * Each format has only the options that apply to it.
 * @typedef {Pick<Reading, "encoding" | "separator" | "sheet"> & {format: string, sheets?: string[]}} Understood
 */

/** chardet is too slow for a whole large file, so it is shown only this much of one. */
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

/** A comment or a code fence may come first, which is then reported as a fault in the JSON. */
const JSON_OPENING = /^((\/\/|```).*[\r\n]\s*)?(\{\s*["}]|\[\s*[{["\]]|\[[-\d.\s]+,)/;

const FORMAT_OF = new Map([
  ["\t", "TSV"],
  [" ", "Text in columns"],
  ["  ", "Text in columns"],
]);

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

  const encoding = reading.encoding ?? chardet.detect(tellingPart(bytes)) ?? undefined;
  const decoder = decoderFor(encoding, name);
  const text = decoder.decode(bytes);
  const { cells, understood } = readText(text, name, reading);
  return {
    cells: { separator: "\t", ...cells, encoding: encoding ?? decoder.encoding },
    understood: { ...understood, encoding },
  };
}

/**
 * Bytes below 128 say nothing of an encoding, so a long run of them at the start is passed over.
 * @param {Uint8Array} bytes
 */
function tellingPart(bytes) {
  let first = 0;
  while (first < bytes.length && bytes[first] < 128) first++;
  const start = first < bytes.length ? first - (first % (HEAD / 2)) : 0;
  return bytes.subarray(start, start + HEAD);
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
    throw new Misreading(`${problem} Save it as CSV in UTF-8.`);
  }
}

/**
 * @param {string} text
 * @param {string} name
 * @param {Reading} reading
 */
function readText(text, name, reading) {
  if (!/\S/.test(text)) throw new Refusal(`"${name}" is empty. Choose a file with rows in it.`);
  const head = text.slice(0, HEAD);
  if ((head.match(/[^\P{Cc}\s]|[\uFFFD\p{Co}]/gu)?.length ?? 0) > 2 + 0.05 * head.length) {
    throw new Misreading(`"${name}" is not a text file, or is in another encoding. ${SAVE_AS_CSV}`);
  }
  if (JSON_OPENING.test(head.trimStart())) {
    return { cells: readRecords(withLineFeeds(text), name), understood: { format: "JSON" } };
  }
  if (/^[ \t]*@relation\s/im.test(head)) {
    return { cells: readArff(withLineFeeds(text), name), understood: { format: "ARFF" } };
  }
  return readColumns(withLineFeeds(text), name, reading);
}

/**
 * @param {string} text
 * @param {string} name
 * @param {Reading} reading
 */
function readColumns(text, name, { separator: chosen, rules }) {
  if (chosen && !chosen.startsWith(" ") && !text.includes(chosen))
    throw new Misreading(`"${name}" is not a table with that separator, which is nowhere in it.`);
  const dialect = chooseDialect(text, chosen);
  if (!dialect) {
    throw new Misreading(
      `"${name}" is not a table: its rows do not share two or more columns between commas, ` +
        "semicolons, tabs or spaces.",
    );
  }
  const { separator, config } = dialect;
  checkMatches(text, cellPattern(dialect), name);
  const plain = withoutPadding(text, separator);
  const aligned = GAPS.includes(separator) && rules !== 1 ? alignBlanks(text, plain, name) : plain;
  return {
    cells: { text: splitFields(aligned, config, name), separator },
    understood: { format: FORMAT_OF.get(separator) ?? "CSV", separator },
  };
}
