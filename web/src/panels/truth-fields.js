/** The settings of a distribution that the user draws. */

import { range } from "d3-array";
import { html } from "lit";
import { withPrior } from "../scene/truth-edits.js";
import { currentClasses, store } from "../state.js";
import { slider, stops, within } from "./fields.js";

export function truthFields() {
  const { priors } = store.scene.data;
  if (!priors) {
    return html`<p class="about"><strong>Your own truth.</strong> With Shape, sketch the curve or the edge of its noise.</p>`;
  }
  const total = priors.reduce((sum, share) => sum + share, 0);
  // With two classes, one prior settles the other.
  const shown = priors.length === 2 ? priors.slice(0, 1) : priors;
  return html`
    <p class="about"><strong>Your own truth.</strong> With Shape, drag a blob's handles, or click to add one.</p>
    ${shown.map((share, code) =>
      slider({
        id: `prior-${code}`,
        label: `Prior of ${currentClasses()[code]}`,
        unit: "%",
        value: Math.round((100 * share) / total),
        options: stops([1, 2, ...range(5, 100, 5), 98, 99]),
        apply: (percent) => withPrior(store.scene, code, within("A prior", percent, 1, 99) / 100),
      }),
    )}
  `;
}
