/** The training and test scores. */

import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { engine } from "../state.js";
import { Panel } from "./panel.js";
import { currentScores } from "./scores.js";

const MEANINGS = {
  train: "The score on the rows that the model learned from",
  test: "The score on rows that the model did not learn from",
  best: "No model can beat this on average",
  baseline: "The score of always giving the commonest class, or the mean",
};

/** @param {number} share */
const validating = (share) =>
  html`<progress aria-label="Cross-validating" value=${share || nothing}></progress><button class="quiet" @click=${() => engine.validator?.cancel()}>Cancel</button>`;

/** @param {import("./scores.js").Score} score */
const figure = ({ id, name, detail, score, note, stale, shown, progress }) => html`
  <div class="score ${stale ? "stale" : ""}" id="${id}-score" title=${MEANINGS[id]} ?hidden=${!shown}>
    <span class="name">${name} <b>${detail}</b></span><strong>${score}</strong><small>${typeof progress === "number" ? validating(progress) : note}</small>
  </div>
`;

class ScoreStrip extends Panel {
  /** @override */
  render() {
    return repeat(currentScores(), ({ id }) => id, figure);
  }
}

customElements.define("score-strip", ScoreStrip);
