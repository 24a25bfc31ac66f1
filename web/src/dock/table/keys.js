/** A spreadsheet's keys, and its way of putting cells on the clipboard. */

import Papa from "papaparse";

/**
 * The rows and columns by which a key moves the cursor, if it does.
 * @param {KeyboardEvent} event @param {number} pageRows
 * @returns {number[] | undefined}
 */
export function stepFor({ key, ctrlKey, metaKey }, pageRows) {
  const far = ctrlKey || metaKey;
  const reach = far ? Infinity : 1;
  return {
    ArrowUp: [-reach, 0],
    ArrowDown: [reach, 0],
    ArrowLeft: [0, -reach],
    ArrowRight: [0, reach],
    PageUp: [-pageRows, 0],
    PageDown: [pageRows, 0],
    Home: [far ? -Infinity : 0, -Infinity],
    End: [far ? Infinity : 0, Infinity],
  }[key];
}

/** The move with which a key ends an edit, if it does. @param {KeyboardEvent} event @returns {number[] | undefined} */
export function stepAfterEdit({ key, shiftKey, isComposing }) {
  const way = shiftKey ? -1 : 1;
  const steps = { Enter: [way, 0], Tab: [0, way], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
  return isComposing ? undefined : steps[/** @type {keyof typeof steps} */ (key)];
}

/** Whether a key writes a character. AltGr reports itself as Ctrl and Alt. @param {KeyboardEvent} event */
export const isTyping = ({ key, ctrlKey, altKey, metaKey }) =>
  [...key].length === 1 && !metaKey && (!ctrlKey || altKey);

/** @param {string} text @returns {string[][]} */
export function pastedCells(text) {
  const { data, errors } = Papa.parse(text.replace(/\r?\n$/, ""), { delimiter: "\t" });
  // A cell that merely starts with a quote is not quoted.
  const plain = () =>
    text
      .trimEnd()
      .split(/\r?\n/)
      .map((line) => line.split("\t"));
  return errors.length || !data.length ? plain() : /** @type {string[][]} */ (data);
}
