/** How the page writes scores, probabilities and a table's values. */

import { store } from "./state.js";

// No separator in four digits, which may be a year.
const GROUPED = new Intl.NumberFormat("en", { maximumSignificantDigits: 15, useGrouping: "min2" });

/** Four figures, but every digit of a whole part. @param {number} value */
export const figures = (value) =>
  Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(4));

/** The same, for a value that stands alone. @param {number} value */
export const groupedFigures = (value) => GROUPED.format(figures(value));

/** Never rounds to a certainty that the model does not have. @param {number} share */
export function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(100 * share)}%`;
}

/** Accuracy or R², as the scene's task has it. @param {number | null | undefined} score */
export function inFigures(score) {
  if (score === null || score === undefined) return "–";
  if (store.scene.task === "classification") return `${(100 * score).toFixed(1)}%`;
  return score < -99
    ? "< −99"
    : score
        .toFixed(score < -9 ? 1 : 3)
        .replace(/^-(?=[0.]+$)/, "")
        .replace("-", "−");
}

/** @param {number | undefined} count */
export const inRows = (count) =>
  count === undefined ? "" : `${count.toLocaleString("en")} ${count === 1 ? "row" : "rows"}`;
