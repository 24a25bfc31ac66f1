/** A scene as a file. Unlike a link, it holds an opened file's rows and edits. */

import { fileOf } from "../../files/opened.js";
import { VERSION } from "../../opening/saved-scene.js";
import { usesFile } from "../../scene/schema.js";
import { FORMAT } from "./scene-format.js";

/** @import { Scene } from "../../scene/schema.js" */

/** @param {Scene} scene */
export async function toSceneFile(scene) {
  const opened = fileOf(scene.data.table);
  if (usesFile(scene) && !opened)
    throw new Error("This scene's file is not open in this tab. Open it, and save again.");
  const file = opened && { name: opened.name, base64: await toBase64(opened.bytes) };
  const { panel, ...shown } = scene;
  const saved = { format: FORMAT, version: VERSION, scene: shown, file };
  // Browsers add ".json" to the name of a file of that type.
  return new Blob([JSON.stringify(saved), "\n"], { type: "application/octet-stream" });
}

/** @param {Uint8Array} bytes @returns {Promise<string>} */
function toBase64(bytes) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (bytes)]));
  });
}
