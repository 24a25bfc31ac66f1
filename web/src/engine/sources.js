/** What Python has said about the scene's example or table: its points, and its columns. */

import { catalogue } from "../catalogue.js";
import { hasSource } from "../scene/edits.js";
import { parseScene } from "../scene/schema.js";
import { sampleOf, subjectOf } from "./results.js";

/**
 * @import { Scene } from "../scene/schema.js"
 * @import { Call } from "./engine.js"
 * @import { DescribedTable, SourceRows } from "./results.js"
 */

/** Each task's first example comes with the page, so its points show while Python loads. */
const FIRST = Object.entries(catalogue.first).map(([task, { rows }]) => ({
  sample: sampleOf(parseScene({ task })),
  rows,
}));

/** @param {Scene} scene */
const readingOf = ({ data }) => JSON.stringify([data.table, data.reading, data.kinds]);

/** Only a table's points take in its edits. @param {Scene} a @param {Scene} b */
function sameRows(a, b) {
  const edited = b.data.table !== undefined && a.data !== b.data;
  return !edited && sampleOf(a) === sampleOf(b) && subjectOf(a) === subjectOf(b);
}

export class Sources {
  /** @type {{ scene: Scene, rows: SourceRows } | null} */
  #latest = null;
  /** @type {Scene | null} The scene whose points were last asked for, with or without success. */
  #asked = null;
  /** @type {{ reading: string, table: DescribedTable } | null} */
  #described = null;

  /** They may be a step behind, but are for the same axes and classes. @param {Scene} scene */
  rowsOf(scene) {
    if (this.#latest && subjectOf(this.#latest.scene) === subjectOf(scene))
      return this.#latest.rows;
    return FIRST.find(({ sample }) => sample === sampleOf(scene))?.rows ?? null;
  }

  /** @param {Scene} scene */
  describedTable(scene) {
    return this.#described?.reading === readingOf(scene) ? this.#described.table : undefined;
  }

  /** @param {Scene} scene */
  isStale(scene) {
    return hasSource(scene.data) && !(this.#asked && sameRows(this.#asked, scene));
  }

  /** Ask no more about this scene. @param {Scene} scene */
  settle(scene) {
    this.#asked = scene;
  }

  /** Resolves to whether anything was new. @param {Call} call @param {Scene} scene */
  async update(call, scene) {
    const { data } = scene;
    if (data.table !== undefined && !this.describedTable(scene)) {
      this.#described = {
        reading: readingOf(scene),
        table: await call("opening.describe", { data }),
      };
    }
    const stale = hasSource(data) && !(this.#latest && sameRows(this.#latest.scene, scene));
    if (stale) this.#latest = { scene, rows: await call("stage.rows", { scene }) };
    this.settle(scene);
    return stale;
  }
}
