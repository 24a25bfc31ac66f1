/** What Python has said about the grid's rows, fetched a window at a time and kept until the fit changes. */

import { sameFit, sampleOf } from "../../engine/results.js";
import { widthOf } from "../../scene/schema.js";
import { engine, store } from "../../state.js";

/**
 * @import { Label, Scene } from "../../scene/schema.js"
 *
 * @typedef {[text: string, missing: boolean, edited: boolean]} Cell
 * @typedef {{ name: string, ignored: boolean, numeric: boolean, letters: number }} SheetColumn
 * @typedef {{ show: string, sort: number | string | null, falling: boolean }} Arrangement
 *
 * @typedef {object} Outline
 * @property {SheetColumn[]} columns The target, then the others.
 * @property {Int32Array} order The rows to show.
 * @property {Record<string, number | undefined>} counts How many rows each filter leaves.
 *
 * @typedef {object} Line One row, with one block of its columns.
 * @property {number} row
 * @property {string} use
 * @property {Cell} target
 * @property {Cell[]} cells
 * @property {(number | null)[]} [place] Where it is on the stage, unless it is a table's.
 * @property {Label} [prediction]
 * @property {number | null} [figure] The prediction's probability, or the residual.
 * @property {boolean} [wrong]
 * @property {Edition} edition
 *
 * @typedef {{ scene: Scene, fit: unknown }} Edition What an answer is true of. `fit` is null while there is none.
 */

const BLOCK = 24; // columns
const AHEAD = 40; // rows fetched on each side of those in view
const MOST_LINES = 20_000;

/** The target, at place 0, comes with every block. @param {number} place */
const blockOf = (place) => Math.floor(Math.max(place - 1, 0) / BLOCK);

/** Scenes of one shape have the same columns and, but for edits, the same rows. @param {Scene} scene */
const shapeOf = (scene) => sampleOf({ ...scene, testShare: 0 }) + widthOf(scene.data, scene.task);

export class Sheet {
  /** @type {Outline | null} It may be a step behind the scene, so that the grid does not flicker. */
  outline = null;
  /** @type {Arrangement} */
  arrangement = { show: "all", sort: null, falling: false };
  /** @type {string | null} */
  error = null;

  /** @type {Edition} */
  #edition = { scene: store.scene, fit: null };
  /** @type {{ edition: Edition, arrangement: Arrangement } | null} */
  #outlined = null;
  /** @type {Map<string, Line>} */
  #lines = new Map();
  #asking = { stage: false, aside: false };
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Whether the order of the rows is that of the scene and the arrangement as they are now. */
  get current() {
    const { edition, arrangement } = this.#outlined ?? {};
    return edition === this.#edition && arrangement === this.arrangement;
  }

  /** Take note of the scene and the fit. Returns whether these are other data altogether. */
  follow() {
    const { scene } = store;
    const fit = sameFit(engine.fit?.scene, scene) ? engine.fit : null;
    const before = this.#edition;
    if (sameFit(before.scene, scene) && before.fit === fit) return false;
    this.#edition = { scene, fit };
    this.error = null;
    if (shapeOf(before.scene) === shapeOf(scene)) return false;
    this.outline = null;
    this.#lines.clear();
    this.arrangement = { show: "all", sort: null, falling: false };
    return true;
  }

  /** Ask for everything again. */
  refresh() {
    this.#edition = { ...this.#edition };
  }

  /** @param {number} row @param {number} place */
  line(row, place) {
    return this.#lines.get(`${row} ${blockOf(place)}`);
  }

  /** @param {Line | undefined} line */
  isCurrent(line) {
    return line?.edition === this.#edition;
  }

  /** @param {number} row @param {number} place */
  cell(row, place) {
    const line = this.line(row, place);
    return place ? line?.cells[(place - 1) % BLOCK] : line?.target;
  }

  /** Show an edit before Python has it. @param {Line | undefined} line @param {number} place @param {string} text */
  pencil(line, place, text) {
    if (line && place) line.cells[(place - 1) % BLOCK] = [text, !text, true];
    else if (line) line.target = [text, !text, true];
  }

  /**
   * Fetch the next thing that this part of the grid lacks. While the stage's worker is held up
   * by a slow fit, the second worker supplies the cells without their predictions.
   * @param {[number, number]} positions @param {number[]} places
   */
  async load(positions, places) {
    const lane = engine.current ? "stage" : engine.progress === null ? null : "aside";
    const request = lane && !this.#asking[lane] && !this.error && this.#next(positions, places);
    if (!lane || !request) return;
    const edition = this.#edition;
    const name = `sheet.cells.${request.name}`;
    this.#asking[lane] = true;
    try {
      const reply = await (lane === "stage"
        ? askAboutRows(name, request.args)
        : engine.askAside(name, { ...request.args, scene: edition.scene, fitted: false }));
      this.follow();
      if (edition === this.#edition) request.keep(reply);
    } catch (problem) {
      if (edition === this.#edition) this.error = /** @type {Error} */ (problem).message;
    }
    this.#asking[lane] = false;
    this.#onChange();
  }

  /**
   * @param {[number, number]} positions @param {number[]} places
   * @returns {{ name: string, args: object, keep: (reply: any) => void } | undefined}
   */
  #next([first, last], places) {
    const { arrangement, outline } = this;
    const edition = this.#edition;
    if (!outline || !this.current) {
      const keep = (/** @type {Outline} */ reply) => {
        this.outline = reply;
        this.#outlined = { edition, arrangement };
      };
      return { name: "outline", args: arrangement, keep };
    }
    for (const block of new Set(places.map(blockOf))) {
      const start = 1 + block * BLOCK;
      const lacking = (/** @type {number} */ reach) =>
        [...outline.order.subarray(Math.max(first - reach, 0), last + reach)].filter(
          (row) => !this.isCurrent(this.line(row, start)),
        );
      if (!lacking(AHEAD / 2).length) continue;
      const keep = (/** @type {Line[]} */ lines) => {
        if (this.#lines.size > MOST_LINES) this.#lines.clear();
        for (const line of lines) this.#lines.set(`${line.row} ${block}`, { ...line, edition });
      };
      return { name: "window", args: { rows: lacking(AHEAD), start, stop: start + BLOCK }, keep };
    }
    return undefined;
  }
}

/** @param {string} name @param {object} args */
function askAboutRows(name, args) {
  const withFit = {
    ...args,
    // Read when the request's turn comes, by when the model may have failed or been cancelled.
    get fitted() {
      return !engine.fit?.error;
    },
  };
  return engine.ask(name, withFit, { needsFit: false });
}
