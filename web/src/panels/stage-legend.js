/** What the marks and the shading mean. */

import { html, nothing, svg } from "lit";
import { currentPicture } from "../stage/painter.js";
import { store } from "../state.js";
import { Panel } from "./panel.js";

const SHADING = {
  probability: "Deeper colour: higher probability",
  score: "Deeper colour: higher score (not a probability)",
  class: "Colour: the predicted class",
};

/** @param {unknown} mark @param {string} words */
const item = (mark, words) =>
  html`<span><svg viewBox="-8 -8 16 16" aria-hidden="true">${mark}</svg>${words}</span>`;

class StageLegend extends Panel {
  /** @override */
  render() {
    const shading = currentPicture()?.draft.surface.shading;
    const marks =
      store.scene.task === "classification"
        ? item(
            svg`<circle r="3" class="filled"></circle><circle r="7" class="ring"></circle>`,
            "Mistake",
          )
        : [
            item(svg`<path d="M-8 3C-2 3 2-3 8-3" class="fitted"></path>`, "Prediction"),
            item(svg`<path d="M0-7V7" class="residual"></path>`, "Residual"),
          ];
    return html`
      ${item(svg`<circle r="4" class="filled"></circle>`, "Training")}
      ${item(svg`<circle r="3.5" class="hollow"></circle>`, "Test")}
      ${marks}
      ${shading ? html`<span class="shading"><i></i>${SHADING[shading]}</span>` : nothing}
    `;
  }
}

customElements.define("stage-legend", StageLegend);
