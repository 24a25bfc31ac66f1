/** A scene in an address: `#scene=` and its JSON, deflated, in URL-safe base 64. */

import { pack, unpack } from "./packing.js";
import { parseScene, usesFile } from "./schema.js";

/** @import { Scene } from "./schema.js" */

/**
 * Whatever may quote a file is as private as its rows: edits, code, a view's options (which name
 * classes and words), and the stage's ranges and chosen place (which follow from its values).
 * @param {Scene} scene @returns {Scene}
 */
export function publicPart(scene) {
  if (!usesFile(scene))
    return scene.privateCode ? { ...scene, code: undefined, privateCode: undefined } : scene;
  const { edits, removed, test, classes, ...data } = scene.data;
  const { code, view, focus, panel, ...rest } = scene;
  const placed = focus?.x !== undefined || focus?.y !== undefined;
  if (!(edits || removed || classes || code || view || placed || panel?.options)) return scene;
  const row = focus?.row === undefined ? undefined : { row: focus.row };
  return { ...rest, data, focus: row, panel: panel && { tab: panel.tab, view: panel.view } };
}

/** The open tab, to take along to other data. @param {Scene} scene */
export const portablePanel = (scene) => publicPart(scene).panel;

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
  return parseScene(given);
}
