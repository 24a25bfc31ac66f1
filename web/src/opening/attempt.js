/** Slow work that ends in a new scene. If it fails, nothing changes but the message. */

import { Misreading } from "../files/limits.js";
import { cancelReading } from "../files/opened.js";
import { leave } from "../scene/left.js";
import { complain, desk, engine, store } from "../state.js";

/**
 * @import { Reading, Understood } from "../files/worker/read.js"
 * @import { Scene } from "../scene/schema.js"
 *
 * @typedef {object} Refused A file that might open if it were read another way.
 * @property {string} message
 * @property {Reading} tried
 * @property {Understood} [understood] If its cells were found, though no table among them.
 * @property {(reading: Reading) => unknown} retry
 */

/** Only the latest attempt counts. An earlier one ends without a word. */
let attempts = 0;
/** @type {Refused | undefined} */
let refused;

/** @param {string} what For the progress bar. @param {() => Promise<Scene>} make */
export async function attempt(what, make) {
  const mine = ++attempts;
  refused = undefined;
  desk.update({ opening: what, message: null });
  try {
    const scene = await make();
    if (mine !== attempts) return;
    adopt(scene);
  } catch (problem) {
    if (mine !== attempts) return;
    if (!engine.failure) complain(problem);
  }
  desk.update({ opening: null });
}

/** @param {Scene} scene */
function adopt(scene) {
  if (scene.task !== store.scene.task) leave(store.scene);
  const { controls } = store.scene;
  store.set(controls ? { ...scene, controls } : scene);
}

/** Whatever is under way will end without a word. */
export function supersede() {
  attempts++;
}

export function cancelOpening() {
  supersede();
  cancelReading();
  desk.update({ opening: null });
}

/** Offers another reading beside this problem's message, if one could help. @param {unknown} problem @param {Omit<Refused, "message">} file */
export function offerRetry(problem, file) {
  if (problem instanceof Misreading || (problem instanceof Error && file.understood))
    refused = { ...file, message: problem.message };
}

export const canReadAgain = () => refused !== undefined && refused.message === desk.message;

export async function readAgain() {
  const file = refused;
  try {
    if (file) (await import("./second-reading.js")).offerSecondReading(file);
  } catch (problem) {
    complain(problem);
  }
}
