/** Opening a file: a table, a scene file or a lesson. */

import { isSceneFile } from "../dock/export/scene-format.js";
import { cellsOf, forget, holdFile, keepOpened, understood } from "../files/opened.js";
import { isLessonFile, loadLessons } from "../lessons/entry.js";
import { withData } from "../scene/edits.js";
import { byName } from "../scene/places.js";
import { usesFile } from "../scene/schema.js";
import { complain, desk, engine, store } from "../state.js";
import { attempt, offerRetry, supersede } from "./attempt.js";
import { namesIn } from "./columns.js";
import { suggestScene } from "./suggesting.js";

/**
 * @import { Reading } from "../files/worker/read.js"
 * @import { Scene } from "../scene/schema.js"
 */

/** A scene says by which rules its file was read, so that better ones never renumber its rows. @type {Reading} */
const LATEST = { rules: 2 };

/** @param {File} file */
export function openFile(file) {
  if (isLessonFile(file)) return openLessonFile(file);
  return attempt(file.name, async () =>
    (await isSceneFile(file)) ? openSceneFile(file) : openTable(file),
  );
}

/** @param {File} file */
async function openLessonFile(file) {
  supersede();
  desk.update({ opening: file.name });
  try {
    await (await loadLessons()).course.openFile(file);
  } catch (problem) {
    complain(problem);
    desk.update({ opening: null });
  }
}

/** @param {File} file */
async function openSceneFile(file) {
  const { scene, table } = await (await import("./saved-scene.js")).readSceneFile(file);
  if (!table) return scene;
  return holding(table, async (id) => {
    await cellsOf(id, scene.data.reading);
    return withData(scene, { table: id });
  });
}

/** @param {File} file @param {Reading} [chosen] @returns {Promise<Scene>} */
function openTable(file, chosen) {
  /** @param {Reading} reading */
  const retry = (reading) => attempt(file.name, () => openTable(file, reading));
  return holding(
    file,
    async (id) => (!chosen && (await resumed(id))) || readAs(id, chosen ?? LATEST, retry),
  );
}

/** The file is kept only if a scene comes of it. @param {File} file @param {(id: string) => Promise<Scene>} make */
async function holding(file, make) {
  const id = await holdFile(file);
  try {
    const scene = await make(id);
    await keepOpened(id).catch(complain);
    desk.update({ ink: 0, tool: "select" });
    return scene;
  } catch (problem) {
    forget(id);
    throw problem;
  }
}

/** @param {string} table @param {Reading} reading @param {(reading: Reading) => unknown} retry */
async function readAs(table, reading, retry) {
  try {
    await cellsOf(table, reading); // which needs no Python, so a refusal comes at once
    return await suggestScene({ table, reading });
  } catch (problem) {
    offerRetry(problem, { tried: reading, understood: understood(table, reading), retry });
    throw problem;
  }
}

/** A link's scene that was waiting for its file takes it up, if the columns match. @param {string} table */
async function resumed(table) {
  const { scene } = store;
  if (!usesFile(scene) || engine.describedTable(scene)) return null;
  try {
    const moved = withData(scene, { table });
    const named = byName(moved, await namesIn(moved.data));
    if (!named) return null;
    // A link gives columns by place, so its target is what tells its file from another as wide.
    const { task, data } = named;
    await engine.askFirst("opening.suggest", { data, task, target: data.target });
    return named;
  } catch {
    return null;
  }
}

/** Read the open file another way. Its rows and columns may then be others, so the choices start afresh. @param {Reading} changes */
export function chooseReading(changes) {
  const { table = "", reading } = store.scene.data;
  return attempt("the file", () =>
    readAs(table, { ...reading, ...changes, ...LATEST }, chooseReading),
  );
}
