/** Something wrong in a lesson's file. */
export class Mistake extends Error {
  /** @param {number} line From 1. @param {string} reason */
  constructor(line, reason) {
    super(`Line ${line}: ${reason}`);
  }
}

/** Run `work`, and blame a line for whatever it throws. @template T @param {number} line @param {() => T} work */
export function atLine(line, work) {
  try {
    return work();
  } catch (problem) {
    if (problem instanceof Mistake) throw problem;
    throw new Mistake(line, /** @type {Error} */ (problem).message.slice(0, 900));
  }
}
