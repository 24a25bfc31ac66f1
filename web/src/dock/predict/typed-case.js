/** One case, typed in. Its values stay here, and never enter the scene. */

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { sameFit, sampleOf } from "../../engine/results.js";
import { groupedFigures, percent } from "../../numerals.js";
import { classMark } from "../../panels/class-mark.js";
import { menu } from "../../panels/fields.js";
import { Panel } from "../../panels/panel.js";
import { currentClasses, engine, store } from "../../state.js";

/**
 * @import { Answer } from "../../engine/results.js"
 * @typedef {{ name: string, kind: string, labels: string[] | null, text: string, other?: boolean }} Entry
 * @typedef {{ answer: Answer | null, remarks: (string | null)[], invalid: boolean[], error?: string }} Reply
 */

const PAGE = 48; // fields
const OTHER = "\tother"; // no label holds a tab

/** The fields start afresh when this changes. */
function origin() {
  const { scene } = store;
  return JSON.stringify([
    sampleOf({ ...scene, testShare: 0 }),
    engine.fit?.features,
    scene.focus?.row,
  ]);
}

/** @type {{ origin: string, entries: Entry[] } | null} What is typed outlasts a visit to another tab. */
let form = null;

class TypedCase extends Panel {
  /** @type {{ entries: Entry[], fit: unknown, reply: Reply } | null} */
  #latest = null;
  #asking = false;
  #shown = PAGE;

  /** @override */
  async updated() {
    const { fit } = engine;
    if (this.#asking || !engine.current || fit?.error) return;
    const entries = form?.origin === origin() ? form.entries : null;
    if (this.#latest?.entries === entries && this.#latest.fit === fit) return;
    this.#asking = true;
    await (entries ? this.#predict(entries) : this.#start());
    this.#asking = false;
    this.requestUpdate();
  }

  async #start() {
    const asked = origin();
    const row = store.scene.focus?.row ?? null;
    const entries = await engine.ask("sheet.case.form", { row }).catch(() => null);
    if (entries || !engine.fit?.error) form = { origin: asked, entries: entries ?? [] };
    this.#latest = null;
  }

  /** @param {Entry[]} entries */
  async #predict(entries) {
    const { fit } = engine;
    const reply = await engine
      .ask("sheet.case.answer", { texts: entries.map(({ text }) => text) })
      .catch(({ message }) => ({ answer: null, remarks: [], invalid: [], error: message }));
    this.#latest = { entries, fit, reply };
  }

  /** @override */
  render() {
    const entries = form?.entries ?? [];
    const row = store.scene.focus?.row;
    const left = entries.length - this.#shown;
    const reply = this.#latest?.reply;
    const reset = () => {
      form = form && { ...form, origin: "" };
      this.requestUpdate();
    };
    const more = () => {
      this.#shown += 4 * PAGE;
      this.requestUpdate();
    };
    const fields = () => entries.slice(0, this.#shown).map((entry, i) => this.#field(entry, i));
    return html`
      <div class="case-fields">
        <p class="remark">
          Starts from ${row === undefined ? "typical values" : `row ${(row + 1).toLocaleString("en")}`}. A blank counts as missing.
          <button class="quiet" @click=${reset}>Reset</button>
        </p>
        ${guard([entries, reply, this.#shown], fields)}
        ${left > 0 ? html`<button class="quiet" @click=${more}>Show more (${left.toLocaleString("en")} left)</button>` : nothing}
      </div>
      <output class="case-answer" tabindex="0" aria-label="Prediction">${this.#answer()}</output>
    `;
  }

  /** @param {Entry} entry @param {number} place */
  #field({ name, kind, labels, text, other }, place) {
    const id = `case-${place}`;
    const { remarks, invalid } = this.#latest?.reply ?? {};
    /** @param {Partial<Entry>} changes */
    const change = (changes) => {
      if (!form) return;
      const { entries } = form;
      form.entries = entries.with(place, { ...entries[place], ...changes });
      this.requestUpdate();
    };
    const box = html`<input
      id=${labels ? nothing : id}
      type=${kind === "date" && !text.includes(":") ? "date" : "text"}
      aria-label=${labels ? `Another ${name}` : nothing}
      aria-invalid=${Boolean(invalid?.[place])}
      aria-describedby="${id}-remark"
      placeholder="missing"
      autocomplete="off"
      .value=${kind === "date" ? text : live(text)}
      @input=${(/** @type {{ target: HTMLInputElement }} */ { target }) => change({ text: target.value })}
    >`;
    const choices = (/** @type {string[]} */ known) =>
      menu({
        id,
        label: name,
        value: other ? OTHER : text,
        options: [
          ...known.map((value) => ({ value })),
          { value: "", words: "(missing)" },
          { value: OTHER, words: "Another…" },
        ],
        choose: (value) => change({ other: value === OTHER, text: value === OTHER ? "" : value }),
      });
    return html`
      <div class="entry ${kind === "text" ? "wide" : ""}">
        ${labels ? html`${choices(labels)}${other ? box : nothing}` : html`<div class="field menu"><label for=${id} title=${name}>${name}</label>${box}</div>`}
        <p id="${id}-remark" class="remark ${invalid?.[place] ? "refused" : ""}">${remarks?.[place]}</p>
      </div>
    `;
  }

  #answer() {
    const { fit } = engine;
    const fitted = sameFit(fit?.scene, store.scene);
    const reply = fitted && this.#latest?.fit === fit ? this.#latest.reply : null;
    const error = fitted && (fit?.error ?? reply?.error);
    if (error) return html`<p class="remark">There is no prediction. ${error}</p>`;
    if (!reply) return html`<p class="remark">Waiting for the model.</p>`;
    if (!reply.answer)
      return html`<p class="remark">Correct the marked field to see a prediction.</p>`;
    const { predictions, probabilities } = reply.answer;
    const classes = currentClasses();
    const verdict =
      store.scene.task === "regression"
        ? groupedFigures(Number(predictions[0]))
        : html`${classMark(classes.indexOf(predictions[0]))} ${predictions[0]}`;
    const shares = (probabilities?.[0] ?? []).map((share, code) => {
      const label = fit?.classes?.[code] ?? "";
      const ink = classes.indexOf(label);
      return html`
        <span class="chance" style="--share: ${100 * share}%; --colour: var(--class-${ink})">
          ${classMark(ink)}<span>${label}</span><b>${percent(share)}</b>
        </span>
      `;
    });
    return html`<span class="remark">Predicted ${fit?.target}</span><strong>${verdict}</strong>${shares}`;
  }
}

customElements.define("typed-case", TypedCase);
