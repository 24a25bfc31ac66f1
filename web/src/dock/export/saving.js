/** The things that the Export tab saves. Each gives a file's name and content. */

import { findTable } from "../../catalogue.js";
import { nameOf } from "../../files/opened.js";
import { engine } from "../../state.js";
import { toCsv } from "./csv.js";
import { toSceneFile } from "./scene-file.js";
import { ENDING } from "./scene-format.js";
import { stageImage } from "./stage-image.js";

/**
 * @import { Scene } from "../../scene/schema.js"
 * @typedef {{ signal: AbortSignal, onProgress: (share: number) => void }} Watch
 * @typedef {(scene: Scene, watch: Watch) => Promise<[string, Blob]>} Save
 */

/** @param {Scene} scene */
function stemOf({ data }) {
  const file = nameOf(data.table)?.replace(/\.[^.]*$/, "");
  return file || findTable(data.table)?.name || data.generator || "drawing";
}

/** @type {Save} */
export const image = async (scene, watch) => [`${stemOf(scene)}.png`, await stageImage(watch)];

/** @type {Save} */
export const sceneFile = async (scene) => [stemOf(scene) + ENDING, await toSceneFile(scene)];

/** @type {Save} */
export async function rows(scene) {
  const { names, columns } = await engine.askFirst("export.rows.columns", { scene });
  return [`${stemOf(scene)}-data.csv`, toCsv(names, columns)];
}

/** A zip, if the data is too large to go inside the program. @param {string} library @param {boolean} notebook @returns {Save} */
export const program = (library, notebook) => async (scene) => {
  /** @type {[string, string][]} */
  const files = Object.entries(await engine.ask("export.script.files", { library, notebook }));
  const stem = `${stemOf(scene).replace(/[^\p{L}\p{N}]+/gu, "_")}_${library}`;
  if (files.length === 1) {
    const text = new Blob([files[0][1]], { type: "application/octet-stream" });
    return [`${stem}.${notebook ? "ipynb" : "py"}`, text];
  }
  const { strToU8, zipSync } = await import("fflate");
  const entries = Object.fromEntries(files.map(([name, text]) => [name, strToU8(text)]));
  const zip = /** @type {Uint8Array<ArrayBuffer>} */ (zipSync(entries, { level: 1 }));
  return [`${stem}.zip`, new Blob([zip], { type: "application/zip" })];
};
