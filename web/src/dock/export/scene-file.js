/** A scene as a file. Unlike a link, it holds an opened file's rows and edits. */

import * as v from "valibot";
import { checkBytes } from "../../files/limits.js";
import { fileOf, keepOpened, openTableFile } from "../../files/opened.js";
import { withData } from "../../scene/edits.js";
import { isBuiltin, parseScene } from "../../scene/schema.js";
import { complain, desk } from "../../state.js";
import { FORMAT } from "./scene-format.js";

/** @import { Scene } from "../../scene/schema.js" */

const VERSION = 1;
const BASE64_GROWTH = 4 / 3;

const Saved = v.object({
  format: v.literal(FORMAT),
  version: v.literal(VERSION),
  scene: v.looseObject({}),
  file: v.optional(v.object({ name: v.string(), base64: v.string() })),
});

/** @param {Scene} scene */
export const usesFile = ({ data }) => data.table !== undefined && !isBuiltin(data.table);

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

/** The file's scene, with its table open. Rejects with a sentence for the user. @param {File} file */
export async function openSceneFile(file) {
  checkBytes(file.size / BASE64_GROWTH, `What "${file.name}" holds is`);
  const damaged = (/** @type {string} */ how) =>
    new Error(`"${file.name}" is not a whole scene file: ${how}. Save it again from Export.`);
  const given = await new Response(file).json().catch(() => {
    throw damaged("it is cut short, or is not JSON");
  });
  if (given?.format === FORMAT && given.version > VERSION)
    throw new Error(`"${file.name}" has version ${given.version}, and needs a newer pyml.`);
  const parsed = v.safeParse(Saved, given);
  if (!parsed.success)
    throw damaged(`its ${v.getDotPath(parsed.issues[0]) ?? "content"} is missing or not valid`);

  const scene = parseScene(parsed.output.scene);
  if (!usesFile(scene)) return scene;
  const { name, base64 } = parsed.output.file ?? {};
  const bytes = base64 && fromBase64(base64);
  if (!bytes || !name) throw damaged("its table is missing or damaged");
  const { id } = await openTableFile(new File([bytes], name));
  await keepOpened(id).catch(complain);
  desk.update({ ink: 0, tool: "select" });
  return withData(scene, { table: id });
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

/** @param {string} base64 */
function fromBase64(base64) {
  try {
    const binary = atob(base64);
    return new Uint8Array(binary.length).map((_, place) => binary.charCodeAt(place));
  } catch {
    return null;
  }
}
