/** A scene in an address: `#scene=` and its JSON, deflated, in URL-safe base 64. */

import { pack, unpack } from "./packing.js";
import { isBuiltin, parseScene } from "./schema.js";

/** @import { Scene } from "./schema.js" */

/** Edits to a file, and code that may quote it, are as private as its rows. @param {Scene} scene @returns {Scene} */
export function publicPart(scene) {
  const { edits, removed, test, classes, ...data } = scene.data;
  const { code, ...rest } = scene;
  return data.table === undefined || isBuiltin(data.table) || !(edits || removed || classes || code)
    ? scene
    : { ...rest, data };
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
  return parseScene(given);
}
