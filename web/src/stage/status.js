/** One line over the stage: loading, slow work, an error, or the invitation to draw. */

import { html, nothing } from "lit";
import { sameFit } from "../engine/results.js";
import { icon } from "../panels/icons.js";
import { canChange } from "../panels/offer.js";
import { Panel } from "../panels/panel.js";
import { hasSource } from "../scene/edits.js";
import { currentTool, desk, engine, store } from "../state.js";
import { cancelOpening, canReadAgain, readAgain } from "../table-actions.js";

/** @param {number} bytes */
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

/** @param {string} label @param {number | null} share Null while unknown. */
const bar = (label, share) =>
  html`<progress aria-label=${label} value=${share || nothing}></progress>`;

/** @param {unknown} text @param {unknown} [action] */
const problem = (text, action = nothing) =>
  html`<div class="pill problem" role="alert"><span>${text}</span>${action}</div>`;

/** Until the first change. */
export const invitesToDraw = () =>
  !desk.touched &&
  !store.canUndo &&
  currentTool() === "pen" &&
  store.scene.data.table === undefined;

class Status extends Panel {
  /** @override */
  render() {
    const dismiss = html`<button class="icon" aria-label="Dismiss" @click=${() => desk.update({ message: null })}>${icon("close")}</button>`;
    const again = canReadAgain()
      ? html`<button @click=${readAgain}>Read it another way</button>`
      : nothing;
    return html`${desk.message ? problem(desk.message, [again, dismiss]) : nothing}${this.#work() ?? this.#outcome()}`;
  }

  #work() {
    const { loading, failure, progress } = engine;
    if (failure)
      return problem(failure, html`<button @click=${() => engine.start()}>Try again</button>`);
    if (loading) {
      const { loaded, total } = loading;
      const fetched = loaded >= total;
      const size = total > 1 ? `: ${megabytes(loaded)} of ${megabytes(total)} MB` : "";
      const text = fetched ? "Starting Python" : `Loading Python${size}`;
      return html`<div class="pill"><span>${text}.${canChange("draw") ? " You can draw already." : ""}</span>${bar("Loading Python", fetched ? null : loaded / total)}</div>`;
    }
    if (progress === null && desk.opening === null) return null;
    const text =
      desk.opening === null ? (engine.current ? "Working" : "Fitting") : `Reading ${desk.opening}`;
    const stop = () => {
      if (progress !== null) engine.cancel();
      cancelOpening();
    };
    const cancel = html`<button @click=${stop}>Cancel</button>`;
    return html`<div class="pill"><span role="status">${text}</span>${bar(text, progress)}${cancel}</div>`;
  }

  #outcome() {
    const { scene } = store;
    const { fit } = engine;
    const verb = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";
    if (canChange("draw") && !hasSource(scene.data) && !scene.data.X?.length) {
      return html`<div class="pill hint">${verb} or drag here to draw points.</div>`;
    }
    if (fit?.passing && sameFit(fit.scene, scene)) {
      return problem(fit.error, html`<button @click=${() => engine.refit()}>Fit again</button>`);
    }
    if (fit?.error && !fit.passing && fit.rows !== 0) return problem(fit.error);
    if (desk.overlay?.surface) {
      return html`<div class="pill stand-in">Showing ${desk.overlay.shows}. The scores are your model's.</div>`;
    }
    if (!canChange("draw")) return nothing;
    if (fit?.classes?.length === 1) {
      return html`<div class="pill hint">Now choose another class and draw some more.</div>`;
    }
    if (!invitesToDraw()) return nothing;
    return html`<div class="pill hint">${verb} anywhere to add a point.</div>`;
  }
}

customElements.define("stage-status", Status);
