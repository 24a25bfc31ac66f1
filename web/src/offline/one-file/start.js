/**
 * The only script that the one-file edition holds as plain text. It unpacks the page without
 * waiting on anything, so that `window.pyml` exists by the load event, as it does on the site.
 */

import { gunzipSync, strFromU8 } from "fflate";
import { decode } from "./base85.js";

/** @type {Map<string, Element>} */
const files = new Map();
for (const element of document.querySelectorAll("script[data-file]")) {
  files.set(decodeURI(element.getAttribute("data-file") ?? ""), element);
  element.remove();
}

/** @param {string} path */
const stored = (path) => decode(files.get(path)?.textContent ?? "");

/** @param {string} path */
const unpacked = (path) => /** @type {Uint8Array<ArrayBuffer>} */ (gunzipSync(stored(path)));

/** @param {string} path */
function fetch(path) {
  if (!files.has(path)) return new Response(null, { status: 404 });
  return new Response(path.endsWith(".bin") ? stored(path) : unpacked(path));
}

const has = (/** @type {string} */ path) => files.has(path);
Object.assign(globalThis, { pymlEmbedded: { fetch, has } });

const { script = "", styles = "" } = document.currentScript?.dataset ?? {};
const source = new Blob([unpacked(script)], { type: "text/javascript" });
document.getElementById("unpacking")?.remove();
document.head.append(
  Object.assign(document.createElement("style"), { textContent: strFromU8(unpacked(styles)) }),
  Object.assign(document.createElement("script"), {
    type: "module",
    src: URL.createObjectURL(source),
  }),
);
