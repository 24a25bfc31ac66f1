/**
 * Values that outlast a reload, in this tab only. What session storage refuses, because it is full
 * or blocked, goes in the state of the tab's history entry.
 */

import { framed } from "../embed/framed.js";

/** @param {string} name */
const keyOf = (name) => `pyml.${name}:${location.pathname}`;

/** @type {Record<string, string>} JSON, by name. */
const refused = { ...globalThis.history?.state?.refused };

/** Whoever replaces the history entry must give it this. */
export const historyState = () => ({ refused });

/** @param {string} name @param {unknown} value With undefined, the name is forgotten. */
export function memorise(name, value) {
  if (framed) return;
  const text = JSON.stringify(value);
  const before = refused[name];
  delete refused[name];
  try {
    sessionStorage.removeItem(keyOf(name)); // An older value must not come back in its place.
    if (text !== undefined) sessionStorage.setItem(keyOf(name), text);
  } catch {
    if (text !== undefined) refused[name] = text;
  }
  try {
    if (refused[name] !== before) history.replaceState(historyState(), "");
  } catch {
    // The browser's rate limit. The next change of address carries it.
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
    const stored = refused[name] ?? sessionStorage.getItem(keyOf(name));
    return stored === null ? undefined : check(JSON.parse(stored));
  } catch {
    return undefined;
  }
}
