/**
 * Whether the student's own data has entered this frame.
 *
 * It then shows in more than the rows: in edits, class names, axis ranges, notices, errors and code,
 * and a page that may choose the model and ask for scores or predictions can rebuild it cell by cell.
 * Parts of it also outlast the table, in the history and the settings. So nothing is filtered: the
 * frame stops answering, for good.
 */

import { isBuiltin } from "../scene/schema.js";
import { store } from "../state.js";

export const seal = new AbortController();

/** @returns {AbortSignal} Aborts before any of the data is read. */
export function watchForOwnData() {
  /** @param {unknown} entered */
  const sealIf = (entered) => entered && seal.abort();
  const first = { capture: true, signal: seal.signal };

  addEventListener(
    "change",
    ({ target }) => sealIf(target instanceof HTMLInputElement && target.type === "file"),
    first,
  );
  addEventListener("drop", ({ dataTransfer }) => sealIf(holdsCells(dataTransfer)), first);
  addEventListener("paste", ({ clipboardData }) => sealIf(holdsCells(clipboardData)), first);

  const check = () => {
    const { table } = store.scene.data;
    sealIf(table !== undefined && !isBuiltin(table));
  };
  store.addEventListener("change", check, first);
  check();
  return seal.signal;
}

/** A file, or more than one cell. @param {DataTransfer | null} carried */
const holdsCells = (carried) =>
  carried?.files.length || /[\t\n]/.test(carried?.getData("text/plain").trim() ?? "");
