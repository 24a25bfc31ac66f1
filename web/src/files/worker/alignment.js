/** Between spaces, a blank cell leaves no trace but the place of its neighbours on the line. */

import { checkCells } from "../limits.js";

/** @typedef {{start: number, end: number}} Span */

const SAMPLE = 200; // full rows that show where the columns are

/**
 * Puts the blank cells into each short row whose other cells all lie under one column each.
 * @param {string} text Columns aligned with spaces.
 * @param {string} tabbed The same lines, with tabs between their cells.
 * @param {string} name
 */
export function alignBlanks(text, tabbed, name) {
  const rows = tabbed.split("\n");
  const widths = rows.map((row) => (row ? row.split("\t").length : 0));
  const lines = text.split("\n");
  for (const width of fullWidths(widths)) {
    /** @param {number} cells One alone is likelier to be a title or a remark. */
    const isShort = (cells) => cells > 1 && cells < width;
    if (!widths.some(isShort)) break;
    const full = widths.flatMap((cells, index) => (cells === width ? index : []));
    const step = Math.ceil(full.length / SAMPLE);
    const sample = full.filter((_, place) => place % step === 0);
    const columns = columnsOf(sample.map((row) => spansOf(lines[row], rows[row].split("\t"))));
    if (!columns) continue;
    checkCells(width * (full.length + widths.filter(isShort).length), name);
    return rows
      .map((row, index) => (isShort(widths[index]) && placed(lines[index], row, columns)) || row)
      .join("\n");
  }
  return tabbed;
}

/** How many cells a full row may have: the usual number, or a larger one that is not rare. @param {number[]} widths */
function fullWidths(widths) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (const width of widths) if (width) counts.set(width, (counts.get(width) ?? 0) + 1);
  const [[usual, most] = [0, 0]] = [...counts].sort(([, a], [, b]) => b - a);
  return [...counts]
    .filter(([width, count]) => width >= usual && count >= Math.max(2, most / 20))
    .map(([width]) => width)
    .sort((a, b) => b - a)
    .slice(0, 3);
}

/** @param {string} line @param {string[]} cells @returns {Span[]} */
function spansOf(line, cells) {
  let end = 0;
  return cells.map((cell) => {
    const start = line.indexOf(cell, end);
    end = start + cell.length;
    return { start, end };
  });
}

/** Nothing, unless a strip of spaces runs down between each column and the next. @param {Span[][]} rows */
function columnsOf(rows) {
  const columns = rows[0].map((_, place) => ({
    start: Math.min(...rows.map((row) => row[place].start)),
    end: Math.max(...rows.map((row) => row[place].end)),
  }));
  const apart = columns.every(({ start }, place) => !place || start > columns[place - 1].end);
  return apart ? columns : undefined;
}

/** @param {string} line @param {string} row @param {Span[]} columns */
function placed(line, row, columns) {
  const cells = row.split("\t");
  // A row with single spaces throughout has had its gap closed up, if it had one.
  if (!/^ | {2}/.test(line)) return undefined;
  const result = columns.map(() => "");
  let place = 0;
  for (const [index, { start, end }] of spansOf(line, cells).entries()) {
    while (place < columns.length && columns[place].end <= start) place++;
    const isUnderOne = end > columns[place]?.start && !(end > columns[place + 1]?.start);
    if (!isUnderOne) return undefined;
    result[place++] = cells[index];
  }
  return result.join("\t");
}
