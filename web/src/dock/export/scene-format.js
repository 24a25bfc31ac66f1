/** How a scene file is told from a table, which may be JSON too. */

export const FORMAT = "pyml scene";
export const ENDING = ".pyml";

const OPENING = new RegExp(`^\\s*\\{\\s*"format"\\s*:\\s*"${FORMAT}"`);

/** @param {File} file */
export async function isSceneFile(file) {
  if (file.name.toLowerCase().endsWith(ENDING)) return true;
  // What cannot be read is left for the reader of tables to explain.
  const start = await file
    .slice(0, 100)
    .text()
    .catch(() => "");
  return OPENING.test(start);
}
