/** Keeps the grid's chosen row and the stage's focus on the same point. */

import { focusOn } from "../../actions.js";
import { engine, store } from "../../state.js";

/** @import { Line } from "./sheet.js" */

export class StageLink {
  /** @type {number | undefined} The row that the user chose, which the cursor stays with. */
  row;
  /** Whether the stage has yet to be told of it. */
  #untold = false;
  /** @type {unknown} The scene's focus, as last seen or set. */
  #focus;
  #onFocus;

  /** @param {(row: number | undefined) => void} onFocus Called when the stage chooses another row, or none. */
  constructor(onFocus) {
    this.#onFocus = onFocus;
  }

  /** @param {number} row */
  choose(row) {
    if (row === this.row) return;
    this.row = row;
    this.#untold = true;
  }

  /** Catch up with the stage. An example's focus is a place, so Python finds its row. */
  async listen() {
    const { focus, data } = store.scene;
    if (focus === this.#focus) return;
    this.#focus = focus;
    const found =
      data.table === undefined && focus?.x !== undefined
        ? await engine
            .ask("sheet.cells.row_at", { x: focus.x, y: focus.y ?? 0 }, { needsFit: false })
            .catch(() => null)
        : focus?.row;
    const row = found ?? undefined;
    if (focus !== this.#focus || row === this.row) return;
    this.row = row;
    this.#onFocus(row);
  }

  /** @param {Line | undefined} line The chosen row's, once it is up to date. An example's row must wait for it. */
  tell(line) {
    const isTable = store.scene.data.table !== undefined;
    if (!this.#untold || (!isTable && !line)) return;
    this.#untold = false;
    const [x = null, y = null] = line?.place ?? [];
    const place = x === null || y === null ? undefined : { x, y };
    const focus = isTable ? { row: /** @type {number} */ (this.row) } : place;
    this.#focus = focus;
    focusOn(focus);
  }
}
