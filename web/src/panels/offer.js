/** Puts a control on the page as the scene's `controls` ask: free, locked or not at all. */

import { html, nothing } from "lit";
import { isFree, isLocked, isShown } from "../scene/controls.js";
import { store } from "../state.js";

/** @param {string[]} names */
export const shows = (...names) => names.some((name) => isShown(store.scene.controls, name));

/** @param {string} name */
export const canChange = (name) => isFree(store.scene.controls, name);

/** @param {string} name @param {unknown} content */
export function offer(name, content) {
  if (!shows(name)) return nothing;
  return isLocked(store.scene.controls, name)
    ? html`<fieldset class="locked" disabled>${content}</fieldset>`
    : content;
}
