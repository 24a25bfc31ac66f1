/** The connected regions of a picture's classes, found on a coarse grid of cells. */

import { range } from "d3-array";

/**
 * @import { Surface } from "../engine/results.js"
 *
 * @typedef {object} Region
 * @property {number} code Its class's code in the surface.
 * @property {number[]} cells Each is row × CELLS + column, with the lowest row first.
 */

export const CELLS = 64;

/** The code at a place, given as shares of the width and height. @param {Surface} surface @param {number} across @param {number} up */
export const codeAt = ({ codes, width, height }, across, up) =>
  codes?.[Math.floor(up * height) * width + Math.floor(across * width)];

/** A cell's middle, as shares of the width and height. @param {number} cell */
export const middleOf = (cell) => ({
  across: ((cell % CELLS) + 0.5) / CELLS,
  up: (Math.floor(cell / CELLS) + 0.5) / CELLS,
});

/** @param {number} cell */
function neighboursOf(cell) {
  const column = cell % CELLS;
  return [
    cell - CELLS,
    cell + CELLS,
    column > 0 ? cell - 1 : -1,
    column < CELLS - 1 ? cell + 1 : -1,
  ].filter((other) => other >= 0 && other < CELLS ** 2);
}

/** The largest comes first. @param {Surface} surface @returns {Region[]} */
export function regionsOf(surface) {
  if (!surface.codes) return [];
  const codes = Array.from({ length: CELLS ** 2 }, (_, cell) => {
    const { across, up } = middleOf(cell);
    return codeAt(surface, across, up) ?? 0;
  });
  const reached = new Set();
  const regions = [];
  for (const [start, code] of codes.entries()) {
    if (reached.has(start)) continue;
    const cells = new Set([start]); // a set's loop also visits what is added on the way
    for (const cell of cells) {
      reached.add(cell);
      for (const other of neighboursOf(cell)) if (codes[other] === code) cells.add(other);
    }
    regions.push({ code, cells: [...cells] });
  }
  return regions.sort((a, b) => b.cells.length - a.cells.length);
}

/**
 * For each cell of a region, the number of steps that a bar centred there is from touching a cell
 * that is outside or taken.
 * @param {Region} region @param {Set<number>} taken
 * @param {number} reach How many cells the bar covers to each side.
 */
export function clearances({ cells }, taken, reach) {
  const open = new Set(cells.filter((cell) => !taken.has(cell)));
  const offsets = range(-reach, reach + 1);
  const free = new Set(
    cells.filter(
      (cell) =>
        cell % CELLS >= reach &&
        cell % CELLS < CELLS - reach &&
        offsets.every((offset) => open.has(cell + offset)),
    ),
  );
  /** @type {Map<number, number>} */
  const steps = new Map();
  for (const cell of free)
    if (neighboursOf(cell).filter((other) => free.has(other)).length < 4) steps.set(cell, 1);
  for (const [cell, count] of steps)
    for (const other of neighboursOf(cell))
      if (free.has(other) && !steps.has(other)) steps.set(other, count + 1);
  return steps;
}
