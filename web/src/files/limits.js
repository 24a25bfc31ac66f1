/** How large a table may be. */

const MEGABYTE = 2 ** 20;
export const MOST_CELLS = 10_000_000;

/** A reason not to open a file, in a sentence for the user. */
export class Refusal extends Error {}

/** A refusal that another encoding or separator may mend. */
export class Misreading extends Refusal {}

/**
 * @param {number} size
 * @param {string} subject Such as `"sales.csv" is`.
 */
export function checkBytes(size, subject) {
  if (size <= 200 * MEGABYTE) return;
  const megabytes = Math.ceil(size / MEGABYTE).toLocaleString("en");
  throw new Refusal(`${subject} ${megabytes} MB, and the limit is 200 MB. Keep fewer rows.`);
}

/**
 * @param {number} count
 * @param {string} name
 */
export function checkCells(count, name) {
  if (count <= MOST_CELLS) return;
  throw new Refusal(`"${name}" has over 10 million cells, the limit. Keep fewer rows or columns.`);
}

/**
 * Refuses a text before the work of parsing it. The count stops at the limit.
 * @param {string} text
 * @param {RegExp} pattern Global or sticky, and never empty.
 * @param {string} name
 * @param {number} [cellsEach] How many cells a match stands for.
 */
export function checkMatches(text, pattern, name, cellsEach = 1) {
  if (text.length * cellsEach <= MOST_CELLS) return;
  let cells = 0;
  while (cells <= MOST_CELLS && pattern.test(text)) cells += cellsEach;
  checkCells(cells, name);
}
