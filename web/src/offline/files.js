/** The site's own files, which come from its host or from inside the one-file edition. */

/**
 * What one-file/start.js leaves for the page.
 * @type {{ fetch: (path: string) => Response, has: (path: string) => boolean } | undefined}
 */
export const embedded = /** @type {any} */ (globalThis).pymlEmbedded;

/**
 * @param {string} path Relative to the page, as in "lessons/index.json".
 * @param {RequestInit} [options]
 */
export const fetchFile = async (path, options) => embedded?.fetch(path) ?? fetch(path, options);

// How Chromium and Firefox, and then Safari, say that `import()` got no file.
const NO_SCRIPT = /dynamically imported module|Importing a module script failed/;

/** An error's message, or advice if a script did not arrive. Some browsers retry one only on a reload. @param {unknown} problem */
export function sentenceOf(problem) {
  const message = problem instanceof Error ? problem.message : String(problem);
  return problem instanceof TypeError && NO_SCRIPT.test(message)
    ? "Part of pyml could not be downloaded. Check the connection, and try again or reload the page."
    : message;
}
