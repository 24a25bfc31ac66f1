/** Each task's scene as the user left it, so that switching to the other and back loses nothing. */

import { parseScene } from "./schema.js";
import { memorise, recall } from "./tab-memory.js";

/** @import { Scene, Task } from "./schema.js" */

/** @type {Partial<Record<Task, Scene>>} */
const left = {};

/** @param {Scene} scene */
export function leave(scene) {
  left[scene.task] = scene;
  memorise(`left.${scene.task}`, scene);
}

/** @param {Task} task */
export const leftScene = (task) =>
  left[task] ?? recall(`left.${task}`, parseScene) ?? parseScene({ task });
