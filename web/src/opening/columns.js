/** Gives a file's scene the names of its columns, which links lack and older scenes do not list. */

import { byName } from "../scene/places.js";
import { usesFile } from "../scene/schema.js";
import { desk, engine, store } from "../state.js";

/** @import { SceneData } from "../scene/schema.js" */

const WORK = "the file's columns";

/** @param {SceneData} data @returns {Promise<string[]>} */
export const namesIn = ({ table, reading }) =>
  engine.askFirst("opening.names", { data: { table, reading } });

/** @type {SceneData | undefined} */
let asked;

/** If its file is not in this tab, the scene waits as it is. */
export async function nameColumns() {
  const { data } = store.scene;
  if (data === asked) return;
  asked = data;
  if (!usesFile(store.scene) || Array.isArray(data.columns)) return;
  if (desk.opening === null) desk.update({ opening: WORK });
  const names = await namesIn(data).catch(() => null);
  const named = names && store.scene.data === data && byName(store.scene, names);
  if (named) store.replace(named);
  if (desk.opening === WORK) desk.update({ opening: null });
}
