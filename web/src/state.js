/** The page's state: the scene, Python's answers, and what the hand is doing. */

import { magnification } from "./embed/framed.js";
import { Engine } from "./engine/engine.js";
import { sameFit } from "./engine/results.js";
import { sentenceOf } from "./offline/files.js";
import { Address } from "./scene/address.js";
import { classesOf } from "./scene/classes.js";
import { isFree } from "./scene/controls.js";
import { isEdited } from "./scene/edits.js";
import { DRAWN, parseScene } from "./scene/schema.js";
import { SceneStore } from "./scene/store.js";
import { allows, layoutOf } from "./stage/layout.js";
import { viewOf } from "./stage/view.js";

/**
 * @import { Scene, View } from "./scene/schema.js"
 * @import { Window } from "./engine/results.js"
 * @typedef {"select" | "shape" | "pen" | "spray" | "move" | "erase"} Tool
 */

const MOST_PIXELS = 4_000_000;

/** What is not worth saving or undoing. */
class Desk extends EventTarget {
  /** @type {Tool} */
  tool = "pen";
  /** The position of the class that the pen draws. */
  ink = 0;
  testPen = false;
  /** @type {"curve" | "noise"} What the Shape tool draws in regression. */
  sketching = "curve";
  /** @type {{ x: number, y: number } | null} The place under the pointer. */
  pointer = null;
  /** Whether the stage has been touched yet. */
  touched = false;
  /** The stage's size in CSS pixels. */
  size = { width: 640, height: 480 };
  /** @type {string | null} */
  message = null;
  /** @type {string | null} The name of the file being read. */
  opening = null;
  /** @type {import("./dock/views/figure.js").Overlay | null} What the open view adds to the stage. */
  overlay = null;

  /** Choose a class, and a tool that draws. @param {number} ink */
  takeInk(ink) {
    this.update({ ink, tool: this.tool === "spray" || this.tool === "shape" ? this.tool : "pen" });
  }

  /** Few things follow the pointer, so it has an event of its own. @param {Desk["pointer"]} place */
  point(place) {
    this.pointer = place;
    this.dispatchEvent(new Event("pointer"));
  }

  /** @param {Partial<Desk>} changes */
  update(changes) {
    Object.assign(this, changes);
    this.dispatchEvent(new Event("change"));
  }
}

export const desk = new Desk();
export const store = new SceneStore(parseScene({}));
export const engine = new Engine(store, screenFor);
export const address = new Address(store, complain);

/** @type {Scene | undefined} The scene that the message belongs to. */
let complainedAt;
store.addEventListener("change", () => {
  if (desk.message && complainedAt && !sameFit(complainedAt, store.scene))
    desk.update({ message: null });
});

/** Tell the user what went wrong, until they next change the data or the model. @param {unknown} problem */
export function complain(problem) {
  complainedAt = undefined; // the action that went wrong may still be putting its scene in place
  setTimeout(() => {
    complainedAt = store.scene;
  });
  desk.update({ message: sentenceOf(problem) });
}

/** Call back on any change, until `signal` aborts. @param {() => void} listener @param {AbortSignal} signal */
export function onChange(listener, signal) {
  for (const part of [desk, store, engine]) part.addEventListener("change", listener, { signal });
}

/** @returns {View} */
export function currentView(scene = store.scene) {
  return viewOf(scene, engine.rowsOf(scene), desk.size);
}

export function currentClasses(scene = store.scene) {
  return classesOf(scene, engine.rowsOf(scene));
}

export function currentLayout(scene = store.scene) {
  return layoutOf(scene, engine.rowsOf(scene), currentClasses(scene));
}

/** The chosen tool, or the nearest to it that works on this stage. @returns {Tool} */
export function currentTool() {
  if (!isFree(store.scene.controls, "draw")) return "select";
  const tool = desk.tool === "shape" && !canShape() ? "pen" : desk.tool;
  return allows(currentLayout(), tool) ? tool : "select";
}

export const canShape = () => store.scene.data.generator === DRAWN && !isEdited(store.scene.data);

/** The stage's own pixels. @param {Scene} scene @returns {Window} */
export function screenFor(scene) {
  const { width, height } = desk.size;
  const density = Math.min(
    devicePixelRatio * magnification(),
    Math.sqrt(MOST_PIXELS / (width * height)),
  );
  return {
    ...currentView(scene),
    width: Math.ceil(width * density),
    height: Math.ceil(height * density),
  };
}
