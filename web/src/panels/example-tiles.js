/** The examples, as small pictures to choose from. */

import { html, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import { chooseExample, clear, drawTruth } from "../actions.js";
import { examplesFor } from "../catalogue.js";
import { hasSource } from "../scene/edits.js";
import { DRAWN } from "../scene/schema.js";
import { scalesOf } from "../stage/view.js";
import { icon } from "./icons.js";
import { canChange } from "./offer.js";

/**
 * @import { Example } from "../catalogue.js"
 * @import { Scene } from "../scene/schema.js"
 */

/** @param {Example} example */
function thumbnail({ view, thumbnail }) {
  const { x, y } = scalesOf(view, { width: 52, height: 42 });
  const dots = thumbnail.map(
    ([across, up, ink = 0]) =>
      svg`<circle cx=${x(across)} cy=${y(up)} r="1.05" fill="var(--class-${ink})"></circle>`,
  );
  return html`<svg viewBox="0 0 52 42" aria-hidden="true">${dots}</svg>`;
}

/** @param {Scene} scene */
export function exampleTiles({ task, data }) {
  const tiles = examplesFor(task).map(
    (example) => html`
      <button
        title=${example.title}
        aria-label=${example.title}
        aria-pressed=${example.name === data.generator}
        @click=${() => chooseExample(example.name)}
      >${guard([example], () => thumbnail(example))}</button>
    `,
  );
  return html`
    <div class="tiles" role="group" aria-label="Examples">
      ${tiles}
      <button title="Draw your own" ?disabled=${!canChange("draw")} aria-label="Draw your own" aria-pressed=${!hasSource(data)} @click=${clear}>${icon("pen")}</button>
      <button title="Draw a distribution" aria-label="Draw a distribution" aria-pressed=${data.generator === DRAWN} @click=${drawTruth}>${icon("shape")}</button>
    </div>
  `;
}
