/** The play, step and scrub control of every view that iterates. */

import { html } from "lit";
import { icon } from "../../panels/icons.js";

/** @import { Steps } from "./figure.js" */

const WHOLE_MS = 8000; // about how long a run plays
const LONGEST_MS = 700;
const STILL_MS = 1000;
const MOST_FRAMES = 120;
const FEW_FRAMES = 12; // so that with reduced motion each is a still picture

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Player {
  playing = false;
  #go;
  #announce;
  /** @type {number | undefined} */
  #timer;

  /** @param {(step: number) => void} go @param {() => void} announce */
  constructor(go, announce) {
    this.#go = go;
    this.#announce = announce;
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.playing = false;
    this.#announce();
  }

  /** Call it whenever a step has been drawn, so that playing never outruns Python. @param {Steps | null} steps */
  follow(steps) {
    if (!this.playing || this.#timer !== undefined) return;
    if (!steps || steps.at >= steps.count - 1) return this.pause();
    const stride = Math.ceil(steps.count / (reducedMotion.matches ? FEW_FRAMES : MOST_FRAMES));
    const next = () => {
      this.#timer = undefined;
      this.#go(Math.min(steps.at + stride, steps.count - 1));
    };
    const brisk = Math.min(LONGEST_MS, (WHOLE_MS * stride) / steps.count);
    this.#timer = window.setTimeout(next, reducedMotion.matches ? STILL_MS : brisk);
  }

  /** @param {Steps} steps */
  draw({ count, at, label, first }) {
    /** @param {number} step */
    const jump = (step) => {
      this.pause();
      this.#go(Math.max(0, Math.min(step, count - 1)));
    };
    const play = () => {
      if (this.playing) return this.pause();
      this.playing = true;
      this.#go(at < count - 1 ? at + 1 : 0);
    };
    const words = `${label} ${at + first} of ${count - 1 + first}`;
    /** @param {Event} event */
    const scrub = ({ target }) => jump(/** @type {HTMLInputElement} */ (target).valueAsNumber);
    return html`
      <div class="view-player" role="group" aria-label="Steps">
        <span>${words}</span>
        <button class="icon" aria-label="Step back" @click=${() => jump(at - 1)}>${icon("back")}</button>
        <button class="icon" aria-label=${this.playing ? "Pause" : "Play"} @click=${play}>${icon(this.playing ? "pause" : "play")}</button>
        <button class="icon" aria-label="Step forward" @click=${() => jump(at + 1)}>${icon("forward")}</button>
        <input type="range" aria-label=${label} aria-valuetext=${words} max=${count - 1} .value=${String(at)} @input=${scrub}>
      </div>
    `;
  }
}
