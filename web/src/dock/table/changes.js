/** Editing in the grid. Python reads each value first, and each change is one step to undo. */

import { canChange } from "../../panels/offer.js";
import { removePoints, withData } from "../../scene/edits.js";
import { parseScene } from "../../scene/schema.js";
import { withCells } from "../../scene/table-edits.js";
import { engine, store } from "../../state.js";

/**
 * @import { Label, Scene } from "../../scene/schema.js"
 * @import { Point } from "../../stage/points.js"
 * @typedef {Point & { values: (number | null)[] }} ChangedPoint
 * @typedef {{ firstListed: number, heldOut: number[] }} Listed
 */

const MOST_CELLS = 20_000;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

function requireFree() {
  if (!canChange("draw") || !canChange("dock.table")) throw new Error("The rows are fixed here.");
}

/**
 * Changes wait for each other, but not for the fit.
 * @template T
 * @param {string} name @param {object} args @param {(scene: Scene, reply: any) => T} apply
 */
function change(name, args, apply) {
  requireFree();
  const done = queue.then(async () => {
    const { scene } = store;
    const reply = await engine.askFirst(`sheet.editing.${name}`, { scene, ...args });
    if (store.scene.data !== scene.data) throw new Error("The data changed meanwhile. Try again.");
    return apply(store.scene, reply);
  });
  queue = done.catch(() => {});
  return done;
}

/**
 * Resolves to the number that the first row has afterwards, or rejects with the reason.
 * @param {(number | null)[]} rows Null is a new row. @param {number} start The first column's place.
 * @param {string[][]} texts
 * @returns {Promise<number>}
 */
export async function writeCells(rows, start, texts) {
  if (texts.flat().length > MOST_CELLS) {
    const most = MOST_CELLS.toLocaleString("en");
    throw new Error(`That is over ${most} cells. Change so many in the file, and open it again.`);
  }
  return change("read", { rows, start, texts }, (scene, reply) => {
    const next = reply.points ? withPoints(scene, reply) : withCells(scene, reply.edits);
    parseScene(next);
    store.set(next);
    if (!reply.points) return reply.rows[0];
    const [{ listed, id }] = reply.points;
    const before = scene.data.X?.length ?? 0;
    return reply.firstListed + (listed && id < before ? id : before);
  });
}

/** Resolves to the new row's number. */
export const addRow = () => writeCells([null], 0, [store.scene.data.table ? [""] : []]);

/** Erase a row, or bring it back. @param {number} row */
export async function toggleErased(row) {
  requireFree();
  /** @param {Scene} scene @param {number} id */
  const toggled = (scene, id) => {
    const { removed = [] } = scene.data;
    const others = removed.filter((other) => other !== id);
    return withData(scene, { removed: others.length < removed.length ? others : [...removed, id] });
  };
  if (store.scene.data.table !== undefined) return store.set(toggled(store.scene, row));
  return change("identify", { row }, (scene, { point, heldOut }) =>
    store.set(
      point.listed
        ? removePoints(withData(scene, { test: heldOut }), [point])
        : toggled(scene, point.id),
    ),
  );
}

/** As on the stage, an example's point becomes a listed one. @param {Scene} scene @param {Listed & { points: ChangedPoint[] }} reply */
function withPoints(scene, { points, heldOut }) {
  const { removed = [] } = scene.data;
  const [X, y, test] = [[...(scene.data.X ?? [])], [...(scene.data.y ?? [])], [...heldOut]];
  const count = X.length;
  for (const point of points) {
    const isNew = !point.listed || point.id >= count;
    if (isNew && point.test) test.push(X.length);
    const row = isNew ? X.length : point.id;
    [X[row], y[row]] = [point.values, point.label];
  }
  const replaced = points.filter(({ listed, id }) => !listed && !removed.includes(id));
  return removePoints(withData(scene, { X, y, test }), replaced);
}
