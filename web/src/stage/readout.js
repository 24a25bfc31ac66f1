/** What the model says under the pointer or the keyboard's cursor. */

import { html, nothing } from "lit";
import { classMark } from "../panels/class-mark.js";
import { Panel } from "../panels/panel.js";
import { placed } from "../scene/edits.js";
import { widthOf } from "../scene/schema.js";
import { currentClasses, currentView, desk, engine, store } from "../state.js";
import { axisNames } from "./axes.js";
import { placeAt, REACH } from "./brush.js";
import { rounded } from "./view.js";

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
    this.requestUpdate();
  }

  /** @override */
  updated() {
    if (this.#at && !this.#quiet && !this.#asking && engine.current) this.#ask(this.#at);
  }

  /** @param {Pixel} at */
  async #ask(at) {
    const { scene } = store;
    const row = placed(scene, Array(widthOf(scene.data, scene.task)).fill(null), placeAt(at));
    const key = String(row);
    if (this.#latest?.key === key && this.#latest.fit === engine.fit) return;
    this.#asking = true;
    const answer = await engine.predict([row]).catch(() => null); // the stage already shows why
    this.#latest = { key, fit: engine.fit, answer };
    this.#asking = false;
    this.requestUpdate();
  }

  /** @override */
  render() {
    if (!this.#at) return nothing;
    const [left, top] = this.#at;
    const { width, height } = desk.size;
    const reach = desk.tool === "move" ? 0 : REACH[desk.tool];
    const latest = this.#latest?.fit === engine.fit && !this.#quiet ? this.#latest : null;
    return html`
      <div class="anchor" style="translate: ${left}px ${top}px">
        ${reach ? html`<div class="reach" style="--reach: ${reach}px"></div>` : nothing}
        ${this.#byKey ? html`<div class="crosshair"></div>` : nothing}
        <div
          class="tip ${left > width / 2 ? "to-left" : ""} ${top > height / 2 ? "to-top" : ""}"
          ?hidden=${!latest?.answer}
          aria-live=${this.#byKey ? "polite" : "off"}
        >
          ${latest?.answer ? this.#answer(latest.answer, latest.fit, this.#at) : nothing}
        </div>
      </div>
    `;
  }

  /** @param {Answer} answer @param {Fit | null} fit @param {Pixel} at */
  #answer({ predictions: [predicted], probabilities }, fit, at) {
    const { scene } = store;
    const [view, place, names] = [currentView(), placeAt(at), axisNames(scene)];
    const across = `${names[0]} = ${rounded(place.x, view.x, 100)}`;
    if (scene.task === "regression") {
      return html`<strong>Predicts ${rounded(Number(predicted), view.y, 200)}</strong><small>${across}</small>`;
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
      <small>${across}</small>
      ${widthOf(scene.data, scene.task) > 1 ? html`<small>${names[1]} = ${rounded(place.y, view.y, 100)}</small>` : nothing}
    `;
  }
}

/** Never rounds to a certainty that the model does not have. @param {number} share */
function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(100 * share)}%`;
}

customElements.define("stage-readout", Readout);
