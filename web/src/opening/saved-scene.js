/** Reading a scene file, which ../dock/export/scene-file.js writes. */

import * as v from "valibot";
import { FORMAT } from "../dock/export/scene-format.js";
import { checkBytes } from "../files/limits.js";
import { parseScene, usesFile } from "../scene/schema.js";

export const VERSION = 1;
const BASE64_GROWTH = 4 / 3;

const Newer = v.object({
  format: v.literal(FORMAT),
  version: v.pipe(v.number(), v.gtValue(VERSION)),
});
const Saved = v.object({
  format: v.literal(FORMAT),
  version: v.literal(VERSION),
  scene: v.custom((scene) => typeof scene === "object" && scene !== null),
  file: v.optional(v.object({ name: v.string(), base64: v.string() })),
});

/** The scene, and its table if it needs one. Rejects with a sentence for the user. @param {File} file */
export async function readSceneFile(file) {
  checkBytes(file.size / BASE64_GROWTH, `What "${file.name}" holds is`);
  const damaged = (/** @type {string} */ how) =>
    new Error(`"${file.name}" is not a whole scene file: ${how}. Save it again from Export.`);
  const given = await new Response(file).json().catch(() => {
    throw damaged("it is cut short, or is not JSON");
  });
  if (v.is(Newer, given))
    throw new Error(`"${file.name}" has version ${given.version}, and needs a newer pyml.`);
  const parsed = v.safeParse(Saved, given);
  if (!parsed.success)
    throw damaged(`its ${v.getDotPath(parsed.issues[0]) ?? "content"} is missing or not valid`);

  const scene = parseScene(parsed.output.scene);
  if (!usesFile(scene)) return { scene };
  const { name, base64 } = parsed.output.file ?? {};
  const bytes = base64 && fromBase64(base64);
  if (!bytes || !name) throw damaged("its table is missing or damaged");
  return { scene, table: new File([bytes], name.slice(0, 255)) };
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
