/** The class to draw and the tool to draw it with. */

import { html, nothing } from "lit";
import { addClass, clear } from "../actions.js";
import { MOST_CLASSES } from "../scene/schema.js";
import { allows } from "../stage/layout.js";
import { canShape, currentClasses, currentLayout, currentTool, desk } from "../state.js";
import { classMark } from "./class-mark.js";
import { toggle } from "./fields.js";
import { icon } from "./icons.js";
import { offer, shows } from "./offer.js";
import { Panel } from "./panel.js";

/** @type {{ tool: import("../state.js").Tool, label: string, help: string }[]} */
const TOOLS = [
  {
    tool: "select",
    label: "Select",
    help: "Click to single out a point or a place, or drag to pan",
  },
  { tool: "shape", label: "Shape", help: "Draw the true distribution" },
  { tool: "pen", label: "Pen", help: "Click for a point, or drag for a trail" },
  { tool: "spray", label: "Spray", help: "Hold for a cloud of points" },
  { tool: "move", label: "Move", help: "Drag a point, or drag the background to pan" },
  { tool: "erase", label: "Erase", help: "Rub points out" },
];

function sketchChips() {
  /** @param {"curve" | "noise"} sketching @param {string} label */
  const chip = (sketching, label) =>
    html`<button aria-pressed=${desk.sketching === sketching} @click=${() => desk.update({ sketching })}>${label}</button>`;
  return html`<div class="chips" role="group" aria-label="What to sketch">${chip("curve", "The curve")}${chip("noise", "Its noise")}</div>`;
}

function classChips() {
  const classes = currentClasses();
  if (!classes.length) return currentTool() === "shape" ? sketchChips() : nothing;
  const chosen = desk.ink < classes.length ? desk.ink : 0;
  const canAdd = classes.length < MOST_CLASSES && typeof classes[0] !== "boolean";
  return html`
    <div class="chips" role="group" aria-label="Class to draw">
      ${classes.map(
        (label, ink) => html`
          <button aria-pressed=${ink === chosen} title="Draw ${label}" @click=${() => desk.takeInk(ink)}>
            ${classMark(ink)}<span>${label}</span>
          </button>
        `,
      )}
      ${canAdd ? html`<button aria-label="Add a class" title="Add a class" @click=${addClass}>${icon("plus")}${classes.length < 3 ? "class" : nothing}</button>` : nothing}
    </div>
  `;
}

class DrawPanel extends Panel {
  /** @override */
  render() {
    this.hidden = !shows("draw");
    return offer("draw", this.#tools());
  }

  #tools() {
    return html`
      <div class="heading"><h2>Draw</h2><button class="quiet" @click=${clear}>Clear</button></div>
      ${classChips()}
      <div class="tools" role="group" aria-label="Tool">
        ${TOOLS.filter(({ tool }) => tool !== "shape" || canShape()).map(
          ({ tool, label, help }) => html`
            <button aria-pressed=${tool === currentTool()} ?disabled=${!allows(currentLayout(), tool)} title=${help} @click=${() => desk.update({ tool })}>${icon(tool)}${label}</button>
          `,
        )}
      </div>
      ${toggle({ id: "test-pen", label: "Test pen: draw test points", value: desk.testPen, choose: (testPen) => desk.update({ testPen }) })}
    `;
  }
}

customElements.define("draw-panel", DrawPanel);
