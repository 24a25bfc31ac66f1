import { html } from "lit";
import { guard } from "lit/directives/guard.js";
import temml from "temml";

/** @param {string} tex */
function typeset(tex) {
  const line = document.createElement("div");
  temml.render(tex, line, { displayMode: true, throwOnError: false });
  return line;
}

/** @param {{ lines: string[] }} panel */
export function draw({ lines }) {
  return html`<div class="view-scroll" tabindex="0">${lines.map((tex) => guard([tex], () => typeset(tex)))}</div>`;
}
