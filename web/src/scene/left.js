/** Each task's scene as the user left it, so that switching to the other and back loses nothing. */

import { parseScene } from "./schema.js";
import { memorise, recall } from "./tab-memory.js";

/** @import { Scene, Task } from "./schema.js" */

/** @type {Partial<Record<Task, Scene>>} */
const left = {};
/** @type {WeakMap<object, typeof left>} A lesson's step or an embedded scene keeps its own. */
const guided = new WeakMap();

/** @param {Scene} scene */
export function leave(scene) {
  const { controls } = scene;
  if (controls) return void guided.set(controls, { ...guided.get(controls), [scene.task]: scene });
  left[scene.task] = scene;
  memorise(`left.${scene.task}`, scene);
}

/** @param {Task} task @param {Scene["controls"]} controls */
export const leftScene = (task, controls) =>
  (controls ? guided.get(controls)?.[task] : (left[task] ?? recall(`left.${task}`, parseScene))) ??
  parseScene({ task });
