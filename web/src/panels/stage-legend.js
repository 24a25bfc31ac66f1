/** What the marks and the shading mean. */

import { html, nothing, svg } from "lit";
import { focusOn } from "../actions.js";
import { groupedFigures } from "../numerals.js";
import { widthOf } from "../scene/schema.js";
import { HEAT, heatRange } from "../stage/heat.js";
import { currentPicture, currentPoints } from "../stage/painter.js";
import { currentClasses, currentLayout, engine, store } from "../state.js";
import { classMark } from "./class-mark.js";
import { shows } from "./offer.js";
import { Panel } from "./panel.js";

const SHADING = {
  probability: "Deeper colour: higher probability",
  score: "Deeper colour: higher score (not a probability)",
  class: "Colour: the predicted class",
};

/** @param {unknown} mark @param {string} words */
const item = (mark, words) =>
  html`<span><svg viewBox="-8 -8 16 16" aria-hidden="true">${mark}</svg>${words}</span>`;

/** @param {string} kind */
function marksFor(kind) {
  if (kind === "curve") {
    return [
      item(svg`<path d="M-8 3C-2 3 2-3 8-3" class="fitted"></path>`, "Prediction"),
      item(svg`<path d="M0-7V7" class="residual"></path>`, "Residual"),
    ];
  }
  if (kind !== "heat")
    return item(
      svg`<circle r="3" class="filled"></circle><circle r="7" class="ring"></circle>`,
      "Mistake",
    );
  const [low, high] = heatRange(currentPoints()).map(groupedFigures);
  const colours = `background: linear-gradient(to right, ${HEAT.filter((_, i) => i % 9 === 0)})`;
  return html`<span>${store.scene.data.target ?? "y"}: ${low}<i class="heat" style=${colours}></i>${high}</span>`;
}

/** How the picture relates to a model of more columns than the stage has axes. */
function plane() {
  const { task, data, focus } = store.scene;
  const { kind, projected } = currentLayout();
  if (projected) {
    const { codes, values } = currentPicture()?.draft.surface ?? {};
    return html`<span class="plane">A projection of all the columns${codes || values ? ", shaded for a typical row at each place" : ""}</span>`;
  }
  const others = widthOf(data, task) - (kind === "classes" || kind === "heat" ? 2 : 1);
  if (others < 1) return nothing;
  const columns = others === 1 ? "the other column" : `the other ${others} columns`;
  if (focus?.row === undefined || data.table === undefined)
    return html`<span class="plane">A slice, with ${columns} at typical values</span>`;
  return html`
    <span class="plane">
      A slice, with ${columns} as in row ${focus.row + 1}
      <button class="quiet" @click=${() => focusOn(undefined)}>Let go</button>
    </span>
  `;
}

function unplaced() {
  const rows = engine.rowsOf(store.scene);
  let count = 0;
  for (let i = 0; rows && i < rows.ids.length; i++)
    if (Number.isNaN(rows.first[i] + (rows.second?.[i] ?? 0))) count++;
  return count ? html`<span>Not drawn: ${count} with a gap</span>` : nothing;
}

/** The Draw panel names the classes, when it shows. */
const classKey = () =>
  shows("draw")
    ? nothing
    : currentClasses().map((label, ink) => html`<span>${classMark(ink)}${label}</span>`);

class StageLegend extends Panel {
  /** @override */
  render() {
    const shading = currentPicture()?.draft.surface.shading;
    return html`
      ${classKey()}
      ${item(svg`<circle r="4" class="filled"></circle>`, "Training")}
      ${item(svg`<circle r="3.5" class="hollow"></circle>`, "Test")}
      ${marksFor(currentLayout().kind)}
      ${shading ? html`<span class="shading"><i></i>${SHADING[shading]}</span>` : nothing}
      ${unplaced()}${plane()}
    `;
  }
}

customElements.define("stage-legend", StageLegend);
