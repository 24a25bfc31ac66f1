/** What the model says under the pointer or the keyboard's cursor. */

import { html, nothing } from "lit";
import { figures, percent } from "../numerals.js";
import { classMark } from "../panels/class-mark.js";
import { Panel } from "../panels/panel.js";
import {
  currentClasses,
  currentLayout,
  currentTool,
  currentView,
  desk,
  engine,
  store,
} from "../state.js";
import { inWords } from "./axes.js";
import { placeAt, REACH } from "./brush.js";

/**
 * @import { Answer, Fit } from "../engine/results.js"
 * @import { Pixel } from "./brush.js"
 */

const MOST_LISTED = 4;

export class Readout extends Panel {
  /** @type {Pixel | null} */
  #at = null;
  #byKey = false;
  #quiet = false;
  #asking = false;
  /** @type {{ key: string, fit: Fit | null, answer: Answer | null } | null} */
  #latest = null;

  /** @param {Pixel | null} at @param {{ byKey: boolean, quiet: boolean }} how Quiet shows only the tool. */
  show(at, { byKey, quiet }) {
    [this.#at, this.#byKey, this.#quiet] = [at, byKey, quiet];
    if (!at || quiet) this.#latest = null;
    desk.point(at && !quiet ? placeAt(at) : null);
    this.requestUpdate();
  }

  /** @override */
  firstUpdated() {
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.show(this.#at, { byKey: this.#byKey, quiet: true });
    });
  }

  /** @override */
  updated() {
    if (this.#at && !this.#quiet && !this.#asking && engine.current) this.#ask(this.#at);
  }

  /** @param {Pixel} at */
  async #ask(at) {
    const place = placeAt(at);
    const key = JSON.stringify([place, store.scene.focus, store.scene.axes]);
    if (this.#latest?.key === key && this.#latest.fit === engine.fit) return;
    this.#asking = true;
    const answer = await engine.ask("stage.predict_at", place).catch(() => null); // the stage already shows why
    this.#latest = { key, fit: engine.fit, answer };
    this.#asking = false;
    this.requestUpdate();
  }

  /** @override */
  render() {
    if (!this.#at) return nothing;
    const [left, top] = this.#at;
    const { width, height } = desk.size;
    const reach = currentTool() === "move" ? 0 : REACH[currentTool()];
    const latest = this.#latest?.fit === engine.fit && !this.#quiet ? this.#latest : null;
    return html`
      <div class="anchor" style="translate: ${left}px ${top}px" aria-live=${this.#byKey ? "polite" : "off"} aria-atomic="true">
        ${reach ? html`<div class="reach" style="--reach: ${reach}px"></div>` : nothing}
        ${this.#byKey ? html`<div class="crosshair"></div>` : nothing}
        <div
          class="tip ${left > width / 2 ? "to-left" : ""} ${top > height / 2 ? "to-top" : ""}"
          ?hidden=${!latest?.answer}
        >
          ${latest?.answer ? this.#answer(latest.answer, latest.fit, this.#at) : nothing}
        </div>
      </div>
    `;
  }

  /** @param {Answer} answer @param {Fit | null} fit @param {Pixel} at */
  #answer({ predictions: [predicted], probabilities, scores }, fit, at) {
    if (store.scene.task === "regression") {
      return html`<strong>Predicts ${figures(Number(predicted))}</strong>${coordinates(at)}`;
    }
    const classes = currentClasses();
    const shares = (probabilities?.[0] ?? [])
      .map((share, code) => ({ share, label: fit?.classes?.[code] ?? "" }))
      .sort((a, b) => b.share - a.share)
      .slice(0, MOST_LISTED);
    return html`
      <strong>Predicts ${classMark(classes.indexOf(predicted))} ${predicted}</strong>
      ${shares.map(
        ({ share, label }) => html`
          <div class="share">
            ${classMark(classes.indexOf(label))}<span>${label}</span><b>${percent(share)}</b>
          </div>
        `,
      )}
      ${scores ? html`<div class="share"><span>Score</span><b>${scores[0].toFixed(2)}</b></div>` : nothing}
      ${coordinates(at)}
    `;
  }
}

/** The features' values at a pixel. @param {Pixel} at */
function coordinates(at) {
  const [view, place, { kind, axes, projected }] = [currentView(), placeAt(at), currentLayout()];
  const shown = /** @type {const} */ (["x", "y"]).slice(
    0,
    projected ? 0 : kind === "classes" || kind === "heat" ? 2 : 1,
  );
  return shown.map(
    (along, i) =>
      html`<small>${axes[i].name} = ${inWords(axes[i], place[along], view[along])}</small>`,
  );
}

customElements.define("stage-readout", Readout);
