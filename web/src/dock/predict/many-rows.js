/** A second file's rows, or those with no target: their predictions, to look at and to download. */

import { range } from "d3-array";
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { sameFit } from "../../engine/results.js";
import { figures, inFigures, inRows, percent } from "../../numerals.js";
import { icon } from "../../panels/icons.js";
import { Panel } from "../../panels/panel.js";
import { engine, store } from "../../state.js";
import { toCsv } from "../export/csv.js";
import { download } from "../export/download.js";
import { batch } from "./batch.js";

/** @import { Predicted } from "./batch.js" */

const PREVIEW = { rows: 50, columns: 30 };

class ManyRows extends Panel {
  /** @type {{ data: unknown, count: number }} The open table's rows with no target. */
  #untargeted = { data: null, count: 0 };

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    batch.addEventListener("change", () => this.requestUpdate(), { signal: this.connection });
  }

  /** @override */
  async updated() {
    const { data } = store.scene;
    if (data === this.#untargeted.data || !engine.current) return;
    const latest = { data, count: 0 };
    this.#untargeted = latest;
    if (data.table !== undefined)
      latest.count = await engine.ask("sheet.batch.count_without_target").catch(() => 0);
    this.requestUpdate();
  }

  /** @override */
  render() {
    const { count } = this.#untargeted;
    const result = sameFit(batch.done?.scene, store.scene) ? batch.done?.result : undefined;
    /** @param {{ target: HTMLInputElement }} event */
    const chosen = ({ target }) => {
      if (target.files?.[0]) batch.start(target.files[0]);
      target.value = "";
    };
    return html`
      <div class="batch-side">
        <div class="batch-sources">
          <label class="button">
            ${icon("file")} Open a file to predict
            <input id="predict-file" class="unseen" type="file" @change=${chosen}>
          </label>
          ${count ? html`<button @click=${() => batch.start(null)}>Predict the ${inRows(count)} with no target</button>` : nothing}
        </div>
        <div class="batch-state" role="status">${result ? summary(result) : state()}</div>
      </div>
      ${guard([result], () => (result ? preview(result) : nothing))}
    `;
  }
}

const sourceName = () => batch.file?.name ?? "the rows with no target";

function state() {
  if (batch.running) {
    return html`
      <p>Predicting ${sourceName()}</p>
      <div class="batch-sources">
        <progress aria-label="Predicting" value=${batch.running.share || nothing}></progress>
        <button @click=${() => batch.cancel()}>Cancel</button>
      </div>
    `;
  }
  if (batch.error) return html`<p class="refused" role="alert">${batch.error}</p>`;
  if (batch.done) {
    return html`
      <p class="remark">The model or its data has changed since predicting ${sourceName()}.</p>
      <button @click=${() => batch.start(batch.file)}>Predict again</button>
    `;
  }
  return html`<p class="remark">Or drop it here. Its columns are matched by name, and it stays on this computer.</p>`;
}

/** @param {Predicted} result */
function summary(result) {
  const { outcomes, scores, notices } = result;
  const measure = store.scene.task === "classification" ? "Accuracy" : "R²";
  return html`
    <p>Predicted ${inRows(outcomes[0].values.length)}${batch.file ? ` of ${batch.file.name}` : ""}.</p>
    ${scores ? html`<p id="batch-score">${measure} <strong>${inFigures(scores.model)}</strong> on ${inRows(scores.rows)} with a target. The baseline gets ${inFigures(scores.baseline)}.</p>` : nothing}
    <button @click=${() => save(result)}>${icon("download")} Download the predictions</button>
    ${notices.map((notice) => html`<p class="remark">${notice}</p>`)}
  `;
}

/** @param {Predicted} result */
function save({ names, columns, outcomes }) {
  const stem = batch.file?.name.replace(/\.[^.]*$/, "") ?? "no-target";
  const csv = toCsv(
    [...names, ...outcomes.map(({ name }) => name)],
    [...columns.map((column) => column.split("\n")), ...outcomes.map(({ values }) => values)],
  );
  download(`${stem}-predictions.csv`, csv);
}

/** @param {Predicted} result */
function preview({ names, columns, outcomes }) {
  const count = outcomes[0].values.length;
  const own = columns.slice(0, PREVIEW.columns).map((column) => column.split("\n", PREVIEW.rows));
  const classify = store.scene.task === "classification";
  const row = (/** @type {number} */ i) => {
    const [predicted, ...shares] = outcomes.map(({ values }) => values[i]);
    return html`
      <tr>
        <th scope="row">${classify ? predicted : figures(Number(predicted))}</th>
        ${shares.map((share) => html`<td>${percent(Number(share))}</td>`)}
        ${own.map((cells) => html`<td>${cells[i]}</td>`)}
      </tr>
    `;
  };
  const heads = [...outcomes.map(({ name }) => name), ...names.slice(0, own.length)];
  const partial = count > PREVIEW.rows || own.length < columns.length;
  return html`
    <div class="batch-preview" tabindex="0" role="group" aria-label="Preview of the predictions">
      <table>
        <thead><tr>${heads.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
        <tbody>${range(Math.min(count, PREVIEW.rows)).map(row)}</tbody>
      </table>
      ${partial ? html`<p class="remark">This is a preview. The download has every row and column.</p>` : nothing}
    </div>
  `;
}

customElements.define("many-rows", ManyRows);
