/** The scores, as they are shown over the stage and read out. */

import { sameFit } from "../engine/results.js";
import { needsValidation } from "../engine/validator.js";
import { inFigures, inRows } from "../numerals.js";
import { engine, store } from "../state.js";
import { shows } from "./offer.js";

/**
 * @typedef {object} Score
 * @property {"train" | "test" | "best" | "baseline"} id
 * @property {string} name
 * @property {string} detail The rest of its name, where there is room.
 * @property {string} score
 * @property {string} note
 * @property {boolean} stale
 * @property {boolean} shown
 * @property {number | null} [progress] The share done of its cross-validation.
 */

/** @returns {Score[]} */
export function currentScores() {
  const { scene } = store;
  const fit = engine.fit?.scene.task === scene.task ? engine.fit : null;
  const measure = scene.task === "classification" ? "accuracy" : "R²";
  const stale = !sameFit(fit?.scene, scene);

  /** @param {Score["id"]} id @param {string} name @param {string} detail @param {number | null | undefined} value @returns {Score} */
  const score = (id, name, detail, value, note = "") => ({
    id,
    name,
    detail,
    score: inFigures(value),
    note,
    stale,
    shown: shows(`scores.${id}`),
  });

  const validated = needsValidation(fit);
  const result = engine.validator?.result;
  const pending = result?.fit !== fit;
  const folds = result?.folds ? `${result.folds} folds` : "";
  const test = validated
    ? {
        ...score("test", "Cross-validated", measure, result?.score, folds),
        stale: stale || pending,
        progress: pending ? engine.validator?.progress : null,
      }
    : score("test", "Test", measure, fit?.scores?.test, inRows(fit?.counts?.test));
  const best = { ...score("best", "Best", "possible", engine.best), stale: false };
  return [
    score("train", "Training", measure, fit?.scores?.train, inRows(fit?.counts?.train)),
    test,
    ...(engine.best === null ? [] : [best]),
    score("baseline", "Baseline", "", validated ? result?.baseline : fit?.baseline?.test),
  ];
}
