/** What the chosen tool does as it is pressed, dragged and lifted, by pointer or by key. */

import { least } from "d3-array";
import { focusOn, ownClasses } from "../actions.js";
import { canChange } from "../panels/offer.js";
import { addPoints, hasSource, movePoint, removePoints, withData } from "../scene/edits.js";
import { addRows, moveRow } from "../scene/table-edits.js";
import { addBlob, changeBlob, sketch } from "../scene/truth-edits.js";
import {
  complain,
  currentClasses,
  currentTool,
  currentView,
  desk,
  engine,
  store,
} from "../state.js";
import { currentPoints } from "./painter.js";
import { heldOut } from "./points.js";
import { rounded, scalesOf } from "./view.js";

/**
 * @import { Tool } from "../state.js"
 * @import { Point } from "./points.js"
 * @typedef {[number, number]} Pixel In CSS pixels from the stage's top left corner.
 */

/** @type {Record<Tool, number>} */
export const REACH = { select: 0, shape: 0, pen: 0, spray: 30, move: 16, erase: 16 };
const PEN_SPACING = 22;
const SPRAY_MS = 70;
const SPRAY_DROPS = 2;

/** @param {Pixel} pixel */
export function placeAt([left, top]) {
  const view = currentView();
  const { x, y } = scalesOf(view, desk.size);
  return { x: rounded(x.invert(left), view.x), y: rounded(y.invert(top), view.y) };
}

/** The points within `reach` of a pixel, with their distances. @param {Pixel} pixel @param {number} reach */
function pointsNear([left, top], reach) {
  const { x, y } = scalesOf(currentView(), desk.size);
  return currentPoints()
    .map((point) => ({ point, distance: Math.hypot(x(point.x) - left, y(point.y) - top) }))
    .filter(({ distance }) => distance <= reach);
}

/** @param {Pixel} pixel */
export const pointAt = (pixel) =>
  least(pointsNear(pixel, REACH.move), (near) => near.distance)?.point;

/** The scene, with all that an edit must not disturb written down: colours, test rows and axes. */
function editable() {
  const { scene } = store;
  const classes = ownClasses();
  const pinned = classes.length ? withData(scene, { classes }) : scene;
  if (hasSource(scene.data)) return pinned;
  return { ...withData(pinned, { test: heldOut(scene, engine.fit) }), view: currentView() };
}

const tableRows = () => (store.scene.data.table === undefined ? null : engine.rowsOf(store.scene));

/** Single out the point under a pixel, or else the place. A table's slice stays where it is. @param {Pixel} at */
export function select(at) {
  const point = pointAt(at);
  const { data, focus } = store.scene;
  if (point && data.table !== undefined) return focusOn({ row: point.id });
  const { x, y } = point ?? placeAt(at);
  focusOn({ row: data.table === undefined ? point?.row : focus?.row, x, y });
}

export class Brush {
  /** @type {{ tool: Tool, at: Pixel, inked: Pixel, history: number, held?: Point, timer?: number } | null} */
  #stroke = null;

  get down() {
    return this.#stroke !== null;
  }

  /** @param {Pixel} at @param {Tool} [tool] */
  press(at, tool = currentTool()) {
    this.lift();
    if (tool !== "select" && !canChange("draw")) return;
    if (store.scene.data.table !== undefined && !engine.rowsOf(store.scene)) return;
    desk.update({ touched: true });
    this.#stroke = { tool, at, inked: at, history: store.steps };
    if (tool === "select") select(at);
    if (tool === "shape") this.#shape(at, at, true);
    if (tool === "pen") this.#add([at]);
    if (tool === "erase") this.#erase(at);
    if (tool === "move") this.#stroke.held = pointAt(at);
    if (tool === "spray") {
      this.#spray(3 * SPRAY_DROPS);
      this.#stroke.timer = window.setInterval(() => this.#spray(SPRAY_DROPS), SPRAY_MS);
    }
  }

  /** @param {Pixel} at */
  drag(at) {
    const stroke = this.#stroke;
    if (!stroke) return;
    if (stroke.history !== store.steps) return this.lift(); // undone, or replaced, under the hand
    if (stroke.tool === "erase")
      for (const pixel of along(stroke.at, at, REACH.erase)) this.#erase(pixel);
    if (stroke.tool === "shape") this.#shape(stroke.at, at, false);
    stroke.at = at;
    if (stroke.tool === "erase") this.#erase(at);
    if (stroke.held) stroke.held = this.#move(stroke.held, at);
    if (stroke.tool === "pen" || stroke.tool === "spray") {
      const pixels = along(stroke.inked, at, PEN_SPACING);
      stroke.inked = pixels.at(-1) ?? stroke.inked;
      this.#add(stroke.tool === "pen" ? pixels : pixels.map(scattered));
    }
  }

  lift() {
    if (this.#end()) store.commit();
  }

  /** Take the stroke back, as when a second finger turns it into a pinch. */
  abandon() {
    if (this.#end()) store.rollBack();
  }

  #end() {
    const stroke = this.#stroke;
    clearInterval(stroke?.timer);
    this.#stroke = null;
    return stroke !== null;
  }

  /** @param {Pixel[]} pixels */
  #add(pixels) {
    const { width, height } = desk.size;
    const inside = pixels.filter(([x, y]) => x >= 0 && x <= width && y >= 0 && y <= height);
    if (!inside.length) return;
    const classes = currentClasses();
    const [rows, places, label] = [
      tableRows(),
      inside.map(placeAt),
      classes[desk.ink] ?? classes[0],
    ];
    store.preview(
      rows
        ? addRows(editable(), rows, places, label, desk.testPen)
        : addPoints(editable(), places, label, desk.testPen),
    );
  }

  /** Sketch the curve; or place a blob, and then carry it. @param {Pixel} from @param {Pixel} to @param {boolean} fresh */
  #shape(from, to, fresh) {
    const [scene, place] = [{ ...store.scene, view: currentView() }, placeAt(to)];
    const { curve, blobs = [] } = scene.data;
    try {
      if (curve) store.preview(sketch(scene, desk.sketching, placeAt(from), place));
      else if (fresh)
        store.preview(
          addBlob(scene, desk.ink < currentClasses().length ? desk.ink : 0, place, scene.view),
        );
      else store.preview(changeBlob(scene, blobs.length - 1, { centre: [place.x, place.y] }));
    } catch (problem) {
      this.lift();
      complain(problem);
    }
  }

  /** @param {number} drops */
  #spray(drops) {
    const at = this.#stroke?.at;
    if (at) this.#add(Array.from({ length: drops }, () => scattered(at)));
  }

  /** @param {Pixel} at */
  #erase(at) {
    const points = pointsNear(at, REACH.erase).map(({ point }) => point);
    if (points.length) store.preview(removePoints(editable(), points));
  }

  /** @param {Point} point @param {Pixel} at @returns {Point} */
  #move(point, [left, top]) {
    const { width, height } = desk.size;
    const place = placeAt([Math.max(0, Math.min(left, width)), Math.max(0, Math.min(top, height))]);
    const rows = tableRows();
    const scene = rows
      ? moveRow(editable(), rows, point, place)
      : movePoint(editable(), point, place);
    store.preview(scene);
    return point.listed || rows
      ? point
      : { ...point, listed: true, id: (scene.data.X?.length ?? 0) - 1 };
  }
}

/** Pixels every `spacing` along a line, leaving out its start. @param {Pixel} from @param {Pixel} to @param {number} spacing @returns {Pixel[]} */
function along(from, to, spacing) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const steps = Math.hypot(dx, dy) / spacing;
  return Array.from({ length: Math.floor(steps) }, (_, i) => [
    from[0] + (dx * (i + 1)) / steps,
    from[1] + (dy * (i + 1)) / steps,
  ]);
}

/** @param {Pixel} centre @returns {Pixel} */
function scattered([x, y]) {
  const [radius, angle] = [REACH.spray * Math.sqrt(Math.random()), 2 * Math.PI * Math.random()];
  return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
}
