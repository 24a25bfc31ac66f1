/** Which separator a text uses, and whether its quotes quote: whatever gives the most even rows. */

import Papa from "papaparse";
import { alignBlanks } from "./alignment.js";
import { withLineFeeds } from "./fields.js";

/** @typedef {{separator: string, config: Papa.ParseConfig, rows: string[][], even: number}} Trial */

/** A tie goes to the first, so those likeliest to be inside a cell come last. */
const MARKS = ["\t", ";", "|", ","];
export const GAPS = ["  ", " "];
const SAMPLE = 2 ** 17;
const NUMBER = /^[-+]?[\d.,]*\d\.?(e[-+]?\d+)?$/i;
const GROUPED = /^[-+]?\d{1,3}( \d{3})+([.,]\d+)?$/;

/**
 * Nothing, if no separator makes a table of the text.
 * @param {string} text
 * @param {string} [chosen] The user's separator.
 */
export function chooseDialect(text, chosen) {
  const head = sampleFrom(text, 0);
  const separator = chosen || chooseSeparator(head);
  if (!separator) return undefined;
  const firstQuote = text.indexOf('"');
  const quoted =
    firstQuote < SAMPLE / 2 ? head : sampleFrom(text, text.lastIndexOf("\n", firstQuote) + 1);
  return { separator, config: withOrWithoutQuotes(quoted, separator).config };
}

/**
 * Matches one cell after another, and never more of them than parsing would find.
 * @param {{separator: string, config: Papa.ParseConfig}} dialect
 */
export function cellPattern({ separator, config }) {
  if (separator === " ") return /[ \t\n]*(?:[^ \t\n"]+|"[^"\n]*"|")+/y;
  if (separator === "  ") return /[ \t\n]*(?:[^ \t\n"]+|"[^"\n]*"|"| (?![ \t\n]))+/y;
  if (separator.length > 1) return /.+/g;
  const mark = `\\u${separator.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const quoted = config.fastMode ? "" : '(?:"[^"]*")*';
  return new RegExp(`${quoted}[^${mark}\\n]*(?:${mark}|\\n+)`, "y");
}

/**
 * Columns aligned with spaces become columns between tabs. Other text is left alone.
 * @param {string} text
 * @param {string} separator
 */
export function withoutPadding(text, separator) {
  if (!GAPS.includes(separator)) return text;
  return text.replace(/"[^"\n]*"|[ \t]+/g, (piece, start) => {
    if (piece[0] === '"') return piece;
    if ((text[start - 1] ?? "\n") === "\n" || (text[start + piece.length] ?? "\n") === "\n")
      return "";
    return piece === " " && separator !== " " ? piece : "\t";
  });
}

/** @param {string} sample */
function chooseSeparator(sample) {
  const [marked, spaced] = [MARKS, GAPS].map((separators) =>
    separators
      .map((separator) => withOrWithoutQuotes(sample, separator))
      .reduce((best, trial) => (beats(trial, best) ? trial : best)),
  );
  // Spaces are in all kinds of cell, so they need more evidence than the marks do.
  const needsSpaces = marked.even < 0.5 || holdsRunsOfNumbers(marked.rows);
  const needed = Math.max(0.7, marked.even * (spaced.separator === " " ? 1 : 0.9));
  if (needsSpaces && spaced.even >= needed) return spaced.separator;
  return marked.even > 0 ? marked.separator : GAPS.find((gap) => isAligned(sample, gap));
}

/** Whether the rows are uneven only for their blank cells. @param {string} sample @param {string} gap */
function isAligned(sample, gap) {
  return attempt(alignBlanks(sample, withoutPadding(sample, gap), ""), gap, true).even >= 0.9;
}

/**
 * @param {Trial} trial
 * @param {Trial} best
 */
function beats(trial, best) {
  const splitsFurther = trial.separator === " " && holdsRunsOfNumbers(best.rows);
  return trial.even > best.even || (trial.even === best.even && splitsFurther);
}

/**
 * In many files, above all those with tabs, a quote is a character like any other.
 * @param {string} sample
 * @param {string} separator
 */
function withOrWithoutQuotes(sample, separator) {
  const text = withoutPadding(sample, separator);
  const plain = attempt(text, separator, false);
  if (!text.includes('"')) return plain;
  const quoted = attempt(text, separator, true);
  const wrapped = plain.rows.filter((row) => row.some((cell) => /^".*"$/.test(cell))).length;
  return plain.even > quoted.even && wrapped < plain.rows.length / 4 ? plain : quoted;
}

/**
 * @param {string} separator
 * @param {boolean} quotes
 * @returns {Papa.ParseConfig}
 */
function configFor(separator, quotes) {
  return { delimiter: GAPS.includes(separator) ? "\t" : separator, fastMode: !quotes };
}

/**
 * `even` is the share of rows that have the usual width, of two or more. A misplaced quote counts
 * against it. Rows above the first usual one hardly do, since they may be a title.
 * @param {string} text
 * @param {string} separator
 * @param {boolean} quotes
 * @returns {Trial}
 */
function attempt(text, separator, quotes) {
  const config = configFor(separator, quotes);
  /** @type {Papa.ParseResult<string[]>} */
  const { data, errors } = Papa.parse(text, { ...config, newline: "\n", skipEmptyLines: true });
  const rows = data.filter(([first]) => !first.startsWith("# "));
  const counts = new Map([[1, 0]]);
  for (const { length } of rows) if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
  const [width, usual] = [...counts].reduce((best, entry) => (entry[1] >= best[1] ? entry : best));
  const above = rows.findIndex(({ length }) => length === width);
  const misplaced = errors.filter(({ code }) => code === "InvalidQuotes" || !isCut(text)).length;
  const even = usual && usual / (rows.length - (above <= usual ? 0.9 * above : 0) + misplaced);
  return { separator, config, rows, even };
}

/** Whether most rows have a cell such as "18.0  8  307.0". @param {string[][]} rows */
function holdsRunsOfNumbers(rows) {
  /** @param {string} cell */
  const isRun = (cell) => {
    const parts = cell.trim().split(/ +/);
    const numbers = parts.filter((part) => NUMBER.test(part)).length;
    return numbers > Math.max(1, parts.length * 0.7) && !GROUPED.test(cell.trim());
  };
  return 2 * rows.filter((row) => row.some(isRun)).length > rows.length;
}

/**
 * It ends at the end of a line, unless the line is huge.
 * @param {string} text
 * @param {number} start
 */
function sampleFrom(text, start) {
  const end = text.indexOf("\n", start + SAMPLE);
  const most = start + 8 * SAMPLE;
  return withLineFeeds(text.slice(start, end < 0 ? most : Math.min(end, most)));
}

/** A sample may end inside a quoted cell. @param {string} sample */
const isCut = (sample) => sample.length >= SAMPLE / 2;
