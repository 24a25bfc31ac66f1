/** Mouse, pen and touch: one pointer draws, and a wheel, a pinch or a drag of the paper moves the view. */

import { pointer, select } from "d3-selection";
import { zoom, zoomIdentity } from "d3-zoom";
import { framed } from "../embed/framed.js";
import { isLocked } from "../scene/controls.js";
import { currentTool, currentView, desk, store } from "../state.js";
import { pointAt, select as selectAt } from "./brush.js";
import { isUsable, scalesOf } from "./view.js";

/**
 * @import { View } from "../scene/schema.js"
 * @import { Brush, Pixel } from "./brush.js"
 */

/** @param {View} view */
export function showView(view) {
  if (isUsable(view) && !isLocked(store.scene.controls, "zoom"))
    store.replace({ ...store.scene, view });
}

/** @param {HTMLCanvasElement} canvas @param {Brush} brush @param {(at: Pixel | null) => void} hover */
export function listenToPointer(canvas, brush, hover) {
  let panning = false;
  /** @type {Pixel} */
  let pressed = [0, 0];

  canvas.addEventListener("pointerdown", (event) => {
    const at = pointer(event, canvas);
    if (!event.isPrimary) return brush.abandon();
    const tool = currentTool();
    pressed = at;
    panning =
      event.button === 1 ||
      event.shiftKey ||
      tool === "select" ||
      (tool === "move" && !pointAt(at));
    hover(panning && event.pointerType === "touch" ? at : null);
    if (panning || event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    brush.press(at);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    const at = pointer(event, canvas);
    if (event.buttons) brush.drag(at);
    hover(event.buttons && !brush.down ? null : at);
  });
  canvas.addEventListener("pointerup", (event) => {
    const [x, y] = pointer(event, canvas);
    const clicked =
      event.isPrimary && event.button === 0 && Math.hypot(x - pressed[0], y - pressed[1]) < 5;
    if (brush.down) brush.lift();
    else if (clicked && currentTool() === "select") selectAt(pressed);
    if (event.pointerType !== "touch") hover(pointer(event, canvas));
    else if (!panning) hover(null);
  });
  // In a frame, the touch has become a scroll of the course page.
  canvas.addEventListener("pointercancel", () => {
    if (!framed) return brush.lift();
    brush.abandon();
    hover(null);
  });
  canvas.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && hover(null));

  /** @param {any} event */
  function movesView(event) {
    if (event.type === "wheel") return event.ctrlKey || !pageScrolls();
    return event.touches?.length > 1 || (panning && !(framed && event.touches));
  }

  // d3 reports its running transform. Only its latest change is applied, since other things move the view too.
  let before = zoomIdentity;
  const behaviour = zoom()
    .filter(movesView)
    .touchable(true)
    .clickDistance(Infinity) // or d3 swallows a click anywhere that comes straight after a pan
    .on("zoom", ({ transform }) => {
      const k = transform.k / before.k;
      const step = zoomIdentity
        .translate(transform.x - k * before.x, transform.y - k * before.y)
        .scale(k);
      before = transform;
      const { x, y } = scalesOf(currentView(), desk.size);
      showView(
        /** @type {View} */ ({ x: step.rescaleX(x).domain(), y: step.rescaleY(y).domain() }),
      );
    });
  select(/** @type {Element} */ (canvas))
    .call(behaviour)
    .on("dblclick.zoom", null);
}

/** The wheel belongs to the page wherever there is a page to scroll. */
function pageScrolls() {
  return framed || document.documentElement.scrollHeight > innerHeight + 1;
}
