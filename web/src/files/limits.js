/** How large a table may be. */

const MEGABYTE = 2 ** 20;

/** A reason not to open a file, in a sentence for the user. */
export class Refusal extends Error {}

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
  if (count <= 10_000_000) return;
  throw new Refusal(`"${name}" has over 10 million cells, the limit. Keep fewer rows or columns.`);
}
