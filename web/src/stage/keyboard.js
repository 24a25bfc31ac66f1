/** Drawing without a pointer: the arrow keys move a cursor, and Enter uses the tool there. */

import { currentClasses, currentTool, currentView, desk } from "../state.js";
import { showView } from "./pointer.js";
import { scalesOf, zoomed } from "./view.js";

/**
 * @import { Tool } from "../state.js"
 * @import { Brush, Pixel } from "./brush.js"
 */

export const STEP = 12;
/** @type {Record<string, Pixel | undefined>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** @type {Record<string, Tool | undefined>} */
const TOOL_KEYS = { v: "select", h: "shape", p: "pen", s: "spray", m: "move", e: "erase" };

/** @param {HTMLCanvasElement} canvas @param {Brush} brush @param {(at: Pixel | null, byKey: boolean) => void} hover */
export function listenToKeys(canvas, brush, hover) {
  /** @type {Pixel | null} */
  let cursor = null;
  /** @returns {Pixel} */
  const here = () => cursor ?? [desk.size.width / 2, desk.size.height / 2];

  /** Move the cursor. At the edge, the view moves instead. @param {Pixel} direction @param {number} step */
  function move([dx, dy], step) {
    const { width, height } = desk.size;
    const [left, top] = [here()[0] + dx * step, here()[1] + dy * step];
    cursor = [
      Math.max(STEP, Math.min(left, width - STEP)),
      Math.max(STEP, Math.min(top, height - STEP)),
    ];
    const [across, down] = [left - cursor[0], top - cursor[1]];
    if (across || down) {
      const { x, y } = scalesOf(currentView(), desk.size);
      showView({
        x: [x.invert(across), x.invert(width + across)],
        y: [y.invert(height + down), y.invert(down)],
      });
    }
    brush.drag(cursor);
  }

  /** The move tool picks up at one press and drops at the next. @param {Tool} tool */
  function use(tool) {
    if (brush.down) return brush.lift();
    brush.press(here(), tool);
    if (tool !== "move") brush.lift();
  }

  /** Whether the key meant something. @param {KeyboardEvent} event */
  function act({ key, shiftKey }) {
    const [arrow, tool] = [ARROWS[key], TOOL_KEYS[key.toLowerCase()]];
    const ink = "1234567890".indexOf(key);
    if (arrow) move(arrow, shiftKey ? 5 * STEP : STEP);
    else if (tool) desk.update({ tool });
    else if (ink >= 0 && ink < currentClasses().length) desk.takeInk(ink);
    else if (key === "Enter" || key === " ") use(currentTool());
    else if (key === "Delete" || key === "Backspace") use("erase");
    else if (key === "Escape") brush.abandon();
    else if (key.toLowerCase() === "t") desk.update({ testPen: !desk.testPen });
    else if ("+=-".includes(key)) showView(zoomed(currentView(), key === "-" ? 1.25 : 0.8));
    else return false;
    return true;
  }

  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !act(event)) return;
    event.preventDefault();
    hover(here(), true);
  });
  canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && hover(here(), true));
  canvas.addEventListener("blur", () => {
    brush.lift();
    hover(null, false);
  });
}
