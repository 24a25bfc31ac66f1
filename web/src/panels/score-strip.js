/** The training and test scores. */

import { html, nothing } from "lit";
import { sameFit } from "../engine/results.js";
import { needsValidation } from "../engine/validator.js";
import { inFigures, inRows } from "../numerals.js";
import { engine, store } from "../state.js";
import { shows } from "./offer.js";
import { Panel } from "./panel.js";

/** @param {string} id @param {unknown} label @param {number | null | undefined} score @param {unknown} note @param {boolean} stale */
const figure = (id, label, score, note, stale) => html`
  <div class="score ${stale ? "stale" : ""}" id=${id} ?hidden=${!shows(`scores.${id.split("-")[0]}`)}>
    <span class="name">${label}</span><strong>${inFigures(score)}</strong><small>${note}</small>
  </div>
`;

class ScoreStrip extends Panel {
  /** @override */
  render() {
    const { scene } = store;
    const fit = engine.fit?.scene.task === scene.task ? engine.fit : null;
    const measure = scene.task === "classification" ? "accuracy" : "R²";
    const stale = !sameFit(fit?.scene, scene);
    const test = needsValidation(fit)
      ? this.#validated(measure, stale)
      : figure(
          "test-score",
          html`Test <b>${measure}</b>`,
          fit?.scores?.test,
          inRows(fit?.counts?.test),
          stale,
        );
    const guess = needsValidation(fit) ? engine.validator?.result?.baseline : fit?.baseline?.test;
    const best =
      engine.best === null
        ? nothing
        : figure("best-score", html`Best <b>possible</b>`, engine.best, "", false);
    const baseline = figure("baseline-score", "Baseline", guess, "", stale);
    return html`${figure("train-score", html`Training <b>${measure}</b>`, fit?.scores?.train, inRows(fit?.counts?.train), stale)}${test}${best}${baseline}`;
  }

  /** @param {string} measure @param {boolean} stale */
  #validated(measure, stale) {
    const { validator } = engine;
    const result = validator?.result;
    const pending = result?.fit !== engine.fit;
    const progress = validator?.progress ?? null;
    let note = html`${result?.folds ? `${result.folds} folds` : ""}`;
    if (pending && progress !== null) {
      note = html`<progress aria-label="Cross-validating" value=${progress || nothing}></progress><button class="quiet" @click=${() => validator?.cancel()}>Cancel</button>`;
    }
    return figure(
      "test-score",
      html`Cross-validated <b>${measure}</b>`,
      result?.score,
      note,
      stale || pending,
    );
  }
}

customElements.define("score-strip", ScoreStrip);
