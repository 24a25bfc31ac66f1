/** A copy of the one-file edition that opens at the current scene or lesson. */

import { download } from "../dock/export/download.js";
import { toSceneFile } from "../dock/export/scene-file.js";
import { course } from "../lessons/course.js";
import { isOpened, listLessons } from "../lessons/library.js";
import { usesFile } from "../scene/schema.js";
import { store } from "../state.js";
import { fetchFile } from "./files.js";
import { assemble } from "./one-file/assemble.js";
import { OPENING, SCENE_FILE } from "./opening.js";

/** @import { Scene } from "../scene/schema.js" */

/** @param {unknown} value */
const asJson = (value) => new Blob([JSON.stringify(value)]);

/** @param {string} path */
async function read(path) {
  const response = await fetchFile(path).catch(() => null);
  if (response?.ok) return response.blob();
  throw new Error(`${path} could not be downloaded. Check the connection, and try again.`);
}

/** A lecturer may have added some since the site was built. */
async function listedLessons() {
  const paths = (await listLessons()).map((name) => `lessons/${name}.md`);
  const files = await Promise.all(paths.map((path) => read(path).catch(() => null)));
  return Object.fromEntries(paths.flatMap((path, at) => (files[at] ? [[path, files[at]]] : [])));
}

/** @param {Scene} scene @returns {Promise<Record<string, Blob>>} */
async function opening(scene) {
  if (course.lesson) {
    const lesson = isOpened(course.name) ? "saved" : course.name;
    return {
      [OPENING]: asJson({ lesson, step: course.at }),
      [`lessons/${lesson}.md`]: new Blob([course.text]),
    };
  }
  if (!usesFile(scene)) return { [OPENING]: asJson({ scene }) };
  return { [OPENING]: asJson({ panel: scene.panel }), [SCENE_FILE]: await toSceneFile(scene) };
}

/** @param {Scene} [scene] Unless a lesson is open. */
export async function downloadCopy(scene = store.scene) {
  const [start, lessons] = await Promise.all([opening(scene), listedLessons()]);
  download("pyml.html", await assemble(read, { ...lessons, ...start }));
}
