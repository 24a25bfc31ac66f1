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
