/** Opens the table or scene file that a link names with `file=`. */

import { checkBytes } from "../files/limits.js";
import { fromFragment } from "../scene/link.js";
import { complain, desk, store } from "../state.js";
import { openFile } from "../table-actions.js";
import { seal } from "./seal.js";

/** Only the latest link counts. */
let attempts = 0;

/** The link's scene, if any, gives the columns and the model for a table, and the controls. @param {string} fragment */
export async function openHosted(fragment) {
  seal.abort(); // the file may be one that only this student can fetch
  const mine = ++attempts;
  const name = new URLSearchParams(fragment.slice(1)).get("file") ?? "";
  desk.update({ opening: "the link's file" });
  try {
    const [scene, file] = await Promise.all([fromFragment(fragment), fetchFile(name)]);
    if (mine !== attempts || desk.opening === null) return; // it was cancelled
    if (scene && JSON.stringify(scene) !== JSON.stringify(store.scene)) store.set(scene);
    const before = store.scene;
    await openFile(file);
    if (scene?.panel && store.scene !== before)
      store.replace({ ...store.scene, panel: scene.panel });
  } catch (problem) {
    if (mine !== attempts) return;
    complain(problem);
    desk.update({ opening: null });
  }
}

/** @param {string} name */
async function fetchFile(name) {
  const url = URL.canParse(name, location.href) ? new URL(name, location.href) : null;
  if (!url || url.origin === "null" || url.origin !== location.origin)
    throw new Error("A link can name only a file on the same site as pyml.");
  const title = url.pathname.split("/").at(-1)?.slice(-100) ?? "";
  const response = await fetch(url, { redirect: "error" }).catch(() => null);
  if (!response?.ok || !response.body)
    throw new Error(`The link's file "${title}" could not be downloaded. Check its address.`);

  const reader = response.body.getReader();
  const parts = [];
  let size = 0;
  try {
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      size += part.value.length;
      checkBytes(size, `"${title}" is over`);
      parts.push(part.value);
    }
  } finally {
    reader.cancel().catch(() => {});
  }
  return new File(parts, title);
}
