/** Small values that outlast a reload, in this tab only. Blocked or full storage just forgets them. */

import { framed } from "../embed/framed.js";

/** @param {string} name */
const keyOf = (name) => `pyml.${name}:${location.pathname}`;

/** @param {string} name @param {unknown} value With undefined, the name is forgotten. */
export function memorise(name, value) {
  if (framed) return;
  try {
    if (value === undefined) sessionStorage.removeItem(keyOf(name));
    else sessionStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // The page works without it.
  }
}

/**
 * @template T
 * @param {string} name @param {(stored: any) => T} check May throw, if what is stored is no use.
 * @returns {T | undefined}
 */
export function recall(name, check) {
  if (framed) return undefined;
  try {
    const stored = sessionStorage.getItem(keyOf(name));
    return stored === null ? undefined : check(JSON.parse(stored));
  } catch {
    return undefined;
  }
}
