/** A scene in an address: `#scene=` and its JSON, deflated, in URL-safe base 64. */

import { pack, unpack } from "./packing.js";
import { byPlace, mentions } from "./places.js";
import { parseScene, usesFile } from "./schema.js";

/** @import { Scene } from "./schema.js" */

/** @type {Map<string | undefined, Set<string>>} The names that a link itself gave, by table. */
const linkedNames = new Map();

/** Such a scene has no places to give until its file is open, and its names are no secret. @param {Scene} scene */
function cameByName(scene) {
  const names = scene.data.columns === undefined && linkedNames.get(scene.data.table);
  return Boolean(names && mentions(scene).every((name) => names.has(name)));
}

/**
 * Whatever may quote a file is as private as its rows: the names of its columns, edits, code, a
 * view's options (which name classes and words), and the stage's ranges and chosen place (which
 * follow from its values).
 * @param {Scene} scene @returns {Scene}
 */
export function publicPart(scene) {
  if (!usesFile(scene))
    return scene.privateCode ? { ...scene, code: undefined, privateCode: undefined } : scene;
  const { code, view, focus, ...rest } = cameByName(scene) ? scene : byPlace(scene);
  const { edits, removed, test, classes, ...data } = rest.data;
  const row = focus?.row === undefined ? undefined : { row: focus.row };
  return { ...rest, data, focus: row, panel: portablePanel(scene) };
}

/** The open tab, to take along to other data. @param {Scene} scene */
export function portablePanel(scene) {
  const { panel } = scene;
  return panel?.options && usesFile(scene) ? { tab: panel.tab, view: panel.view } : panel;
}

/** The fragment for a scene, or "" if it would not fit in an address. @param {Scene} scene */
export async function toFragment(scene) {
  const packed = await pack(JSON.stringify(publicPart(scene)));
  return packed && `#scene=${packed}`;
}

/** The scene in a fragment, or null if it holds none. @param {string} fragment */
export async function fromFragment(fragment) {
  const text = new URLSearchParams(fragment.slice(1)).get("scene");
  if (text === null) return null;
  let given;
  try {
    given = JSON.parse(await unpack(text));
  } catch {
    throw new Error("The link is cut short, altered or too large. Ask for it to be sent again.");
  }
  const scene = parseScene(given);
  if (usesFile(scene)) linkedNames.set(scene.data.table, new Set(mentions(scene)));
  return scene;
}
