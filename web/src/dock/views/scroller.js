import { html } from "lit";

/** The part of a panel that scrolls, which the keyboard can reach. @param {string} label @param {unknown} body */
export const scroller = (label, body) =>
  html`<div class="view-scroll" tabindex="0" role="group" aria-label=${label}>${body}</div>`;
