/** One view, running: its sentence and controls in a column, and its panels beside them. */

import { least } from "d3-array";
import { html, nothing } from "lit";
import { Panel } from "../../panels/panel.js";
import { desk } from "../../state.js";
import { Announcer } from "./announcer.js";
import { controlsOf, drawControls } from "./controls.js";
import { act, optionsOf, setOptions } from "./figure.js";
import { Player } from "./player.js";
import { Runner } from "./runner.js";
import "./figure-panels.js";
import "./view-figure.css";

/**
 * @import { ViewEntry } from "../../catalogue.js"
 * @import { Host, Overlay } from "./figure.js"
 */

const GRACE_MS = 300; // a stale overlay stays this long, so that a drag does not flicker

class ViewFigure extends Panel {
  /** Set once, before the element is connected. */
  view = /** @type {ViewEntry} */ ({});
  /** @type {Runner | undefined} */
  #runner;
  #player = new Player(
    (step) => setOptions(this.view, { step }),
    () => this.requestUpdate(),
  );
  /** @type {number | undefined} */
  #expiry;
  #announcer = new Announcer();
  /** @type {string | undefined} */
  #sentence;

  /** @type {Host} */
  #host = {
    act: (action) => {
      if (this.#runner?.current) act(this.view, action);
    },
    drag: (option, value) => this.#slide(option, value, () => true),
    nudge: (option, drawnAt, step) => {
      // The figure may lag behind the keys, or draw the handle at the nearest place that it allows.
      const given = optionsOf(this.view)[option];
      const from = typeof given === "number" ? given : drawnAt;
      const to = step(from);
      this.#slide(option, to, (stop) => (stop - from) * (to - from) > 0);
    },
  };

  /** Set an option to a value, or if it has a slider to the nearest stop that suits. @param {string} option @param {number} value @param {(stop: number) => boolean} suits */
  #slide(option, value, suits) {
    const control = controlsOf(this.view, this.#runner?.figure).find((c) => c.name === option);
    const stops = control?.options.length ? control.options.map((o) => Number(o.value)) : [value];
    const stop = least(stops.filter(suits), (each) => Math.abs(each - value));
    if (stop !== undefined) setOptions(this.view, { [option]: stop });
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    this.#runner = new Runner(this.view, () => this.requestUpdate());
    if (this.view.followsPointer)
      desk.addEventListener("pointer", () => this.requestUpdate(), { signal: this.connection });
  }

  /** @override */
  disconnectedCallback() {
    super.disconnectedCallback();
    this.#runner?.stop();
    this.#runner = undefined;
    this.#player.pause();
    clearTimeout(this.#expiry);
    publish(null);
  }

  /** @override */
  render() {
    const runner = this.#runner;
    if (!runner) return nothing;
    runner.follow();
    const { figure, refusal, current } = runner;
    const age = current ? "" : "stale";
    return html`
      <div class="view-side" tabindex="0" role="group" aria-label=${this.view.title}>
        <h2>${this.view.title}</h2>
        ${figure?.steps ? this.#player.draw(figure.steps) : nothing}
        <p class="view-sentence ${age}">${figure?.sentence}</p>
        ${drawControls(this.view, figure)}
        <div class="view-actions ${age}">
          ${figure?.actions.map((action) => html`<button @click=${() => this.#host.act(action)}>${action.label}</button>`)}
        </div>
        <p class="view-note ${age}">${figure?.note}</p>
      </div>
      <div class="view-main" aria-busy=${runner.busy}>
        ${status(runner)}
        ${figure ? html`<figure-panels class=${age} .panels=${figure.panels} .host=${this.#host}></figure-panels>` : nothing}
        ${refusal ? html`<p class="view-message ${age}">${refusal}</p>` : nothing}
        ${this.#announcer.element}
      </div>
    `;
  }

  /** @override */
  updated() {
    const runner = this.#runner;
    if (!runner) return;
    if (!runner.busy) this.#player.follow(runner.figure?.steps ?? null);
    this.#holdRoom(runner.figure?.sentence);
    const finished = !runner.busy && !runner.cancelled && !this.#player.playing;
    this.#announcer.follow(finished ? (runner.refusal ?? runner.figure?.sentence ?? null) : null);
    if (runner.current) {
      clearTimeout(this.#expiry);
      this.#expiry = undefined;
      publish(runner.figure?.overlay ?? null);
    } else this.#expiry ??= window.setTimeout(() => publish(null), GRACE_MS);
  }

  /** The sentence keeps the most lines that it has had, so that the controls under it hold still. @param {string | undefined} sentence */
  #holdRoom(sentence) {
    if (sentence === this.#sentence) return;
    this.#sentence = sentence;
    const line = /** @type {HTMLElement} */ (this.querySelector(".view-sentence"));
    const lines = line.offsetHeight / Number.parseFloat(getComputedStyle(line).lineHeight);
    line.style.minHeight = `${Math.round(lines)}lh`;
  }
}

/** @param {Overlay | null} overlay */
function publish(overlay) {
  if (desk.overlay !== overlay) desk.update({ overlay });
}

/** @param {Runner} runner */
function status(runner) {
  if (runner.cancelled)
    return html`<div class="view-status card" role="status">Cancelled. <button class="quiet" @click=${() => runner.retry()}>Start again</button></div>`;
  if (runner.progress === null) {
    return runner.busy && !runner.figure && !runner.refusal
      ? html`<div class="view-status card working"><progress aria-label="Loading"></progress></div>`
      : nothing;
  }
  return html`
    <div class="view-status card working">
      <progress aria-label="Working" value=${runner.progress || nothing}></progress>
      <button class="quiet" @click=${() => runner.cancel()}>Cancel</button>
    </div>
  `;
}

customElements.define("view-figure", ViewFigure);
