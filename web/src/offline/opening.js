/** Opens the scene or lesson that a copy of the one-file edition was saved with. */

import { loadLessons } from "../lessons/entry.js";
import { parseScene } from "../scene/schema.js";
import { store } from "../state.js";
import { openFile } from "../table-actions.js";
import { embedded } from "./files.js";

export const OPENING = "opening.json";
export const SCENE_FILE = "opening.pyml";

/** An address that names something else wins. */
export async function openSaved() {
  if (!embedded?.has(OPENING) || location.hash) return;
  const { lesson, step, scene, panel } = await embedded.fetch(OPENING).json();
  if (lesson) return (await loadLessons()).course.open(lesson, step);
  if (scene) return store.replace(parseScene(scene));
  // A table waits for Python, which the page must not.
  const file = new File([await embedded.fetch(SCENE_FILE).blob()], SCENE_FILE);
  openFile(file).then(() => panel && store.replace(parseScene({ ...store.scene, panel })));
}
