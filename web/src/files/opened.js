/** The files opened in this tab, which scenes refer to by id. */

import { framed } from "../embed/framed.js";
import { checkBytes } from "./limits.js";

/** @import { Cells, Reading, Understood } from "./worker/read.js" */
/** @typedef {{id: string, name: string, bytes: Uint8Array}} TableFile */

/** @type {Map<string, TableFile>} */
const opened = new Map();

/**
 * The cells of each file's latest reading, and what was understood under any options so far.
 * @type {Map<string, {options: string, cells: Cells, understood: Record<string, Understood>}>}
 */
const latest = new Map();

let cancelling = new AbortController();

/** The header row and capitals are Python's concern. @param {Reading} reading */
const optionsOf = ({ encoding, separator, sheet, rules = 1 }) =>
  JSON.stringify([encoding, separator, sheet, rules]);

/**
 * Takes in a file's bytes, for `cellsOf` to read. Rejects with a sentence if it is too large.
 * @param {File} file
 * @returns {Promise<string>} Its id.
 */
export async function holdFile(file) {
  const { name } = file;
  const { signal } = cancelling;
  checkBytes(file.size, `"${name}" is`);
  const buffer = await file.arrayBuffer().catch((cause) => {
    throw new Error(`"${name}" could not be read. Check that it is a file, and still there.`, {
      cause,
    });
  });
  const random = crypto.getRandomValues(new Uint8Array(8));
  const id = Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
  signal.throwIfAborted();
  opened.set(id, { id, name, bytes: new Uint8Array(buffer) });
  return id;
}

/**
 * Stores the file for a reload. Rejects with a sentence if the browser has no room.
 * @param {string} id
 */
export async function keepOpened(id) {
  const table = opened.get(id);
  if (table && !framed) await (await import("./background.js")).keep(table);
}

/** @param {string} id */
export function forget(id) {
  opened.delete(id);
  latest.delete(id);
}

/** @param {string | undefined} id */
export const nameOf = (id) => opened.get(id ?? "")?.name;

/** @param {string | undefined} id */
export const fileOf = (id) => opened.get(id ?? "");

/**
 * @param {string} id
 * @param {Reading} [reading]
 * @param {{signal?: AbortSignal}} [options]
 * @returns {Promise<Cells>}
 */
export async function cellsOf(id, reading = {}, { signal } = {}) {
  const known = latest.get(id);
  const { rules = 1, matchCase } = reading;
  if (known?.options === optionsOf(reading)) return { ...known.cells, rules, matchCase };
  const either = AbortSignal.any([cancelling.signal, ...(signal ? [signal] : [])]);
  const table = opened.get(id) ?? (await (await import("./background.js")).recall(id));
  if (!table) {
    throw new Error(
      "This scene uses a file that is not open in this tab. A link never holds a file's rows, so open the file again.",
    );
  }
  opened.set(id, table);
  return { ...(await read(table, { ...reading, rules }, either)), rules, matchCase };
}

/**
 * Nothing, until the file has been read with these options.
 * @param {string} id
 * @param {Reading} [reading]
 */
export function understood(id, reading = {}) {
  return latest.get(id)?.understood[optionsOf(reading)];
}

/** Whatever is being read rejects with an AbortError. */
export function cancelReading() {
  cancelling.abort();
  cancelling = new AbortController();
}

/**
 * @param {TableFile} table
 * @param {Reading} reading
 * @param {AbortSignal} signal
 */
async function read(table, reading, signal) {
  const result = await (await import("./background.js")).read(table, reading, signal);
  const options = optionsOf(reading);
  const understood = { ...latest.get(table.id)?.understood, [options]: result.understood };
  latest.set(table.id, { options, cells: result.cells, understood });
  return result.cells;
}
