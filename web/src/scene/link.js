/** A scene in an address: `#scene=` and its JSON, deflated, in URL-safe base 64. */

import { isBuiltin, parseScene } from "./schema.js";

/** @import { Scene } from "./schema.js" */

const LONGEST_LINK = 500_000; // Firefox refuses addresses from about twice this
const MOST_UNPACKED = 30_000_000;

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
  const packed = new Blob([JSON.stringify(publicPart(scene))])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  if ((bytes.length * 4) / 3 > LONGEST_LINK) return "";
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#scene=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** The scene in a fragment, or null if it holds none. @param {string} fragment */
export async function fromFragment(fragment) {
  const text = new URLSearchParams(fragment.slice(1)).get("scene");
  if (text === null) return null;
  let given;
  try {
    const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]).stream();
    const unpacked = packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit());
    given = await new Response(unpacked).json();
  } catch {
    throw new Error("The link is cut short, altered or too large. Ask for it to be sent again.");
  }
  return parseScene(given);
}

function limit() {
  let size = 0;
  return new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MOST_UNPACKED) stream.error();
      else stream.enqueue(chunk);
    },
  });
}
