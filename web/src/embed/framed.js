/** All of embedding that the start-up holds. The rest loads only in a frame, or for a `file=` link. */

/**
 * A frame keeps nothing in its address or in storage. Its neighbours share that storage, and the
 * page around it can reload it, so what it kept could come back to the wrong reader.
 */
export const framed = globalThis.parent !== globalThis.self;

const MOST_MAGNIFIED = 2; // reveal.js scales no further

/** A frame cannot see how much a slide magnifies it, but it must still fit on the screen. */
export function magnification() {
  const room = Math.min(screen.width / innerWidth, screen.height / innerHeight);
  return framed && room > 1 ? Math.min(room, MOST_MAGNIFIED) : 1;
}

/** Resolves once the opening has begun. @param {string} fragment */
export async function followFileLink(fragment) {
  (await import("./hosted-file.js")).openHosted(fragment);
}

/** @param {string} fragment */
export const namesFile = (fragment) => new URLSearchParams(fragment.slice(1)).has("file");
