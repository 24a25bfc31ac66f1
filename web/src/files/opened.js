/** The files opened in this tab, which scenes refer to by id. */

/** @typedef {Awaited<ReturnType<typeof import("./read.js").readTableFile>>} TableFile */

/** @type {Map<string, TableFile>} */
const opened = new Map();

/** @param {TableFile} file */
export const remember = (file) => opened.set(file.id, file);

/** @param {string} id */
export const forget = (id) => opened.delete(id);

/** @param {string | undefined} id */
export const nameOf = (id) => opened.get(id ?? "")?.name;

/** @param {string} id */
export async function tableFile(id) {
  const file = opened.get(id) ?? (await (await import("./tab-store.js")).recallTable(id));
  if (!file) {
    throw new Error(
      "This scene uses a file that is not open in this tab. A link never holds a file's rows, so open the file again.",
    );
  }
  remember(file);
  return file;
}
