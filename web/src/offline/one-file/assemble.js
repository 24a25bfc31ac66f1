/** Write the one-file edition. The build and the page both do it, from the same parts. */

import { encode } from "./base85.js";

/**
 * @typedef {object} Recipe
 * @property {string} shell The page, with a comment where the files go.
 * @property {string[]} paths The site's files that go in it.
 */

export const RECIPE = "one-file.json";

/**
 * @param {(path: string) => Promise<Blob>} read Reads a file of the site.
 * @param {Record<string, Blob>} [added] Files to put in as well, or in the place of the site's.
 */
export async function assemble(read, added = {}) {
  /** @type {Recipe} */
  const { shell, paths } = JSON.parse(await (await read(RECIPE)).text());
  const elements = [...new Set([RECIPE, ...paths, ...Object.keys(added)])].map(async (path) => {
    const text = encode(await packed(path, added[path] ?? (await read(path))));
    return `<script type="text/plain" data-file="${encodeURI(path)}">${text}</script>\n`;
  });
  const [before, after] = shell.split("<!-- files -->");
  return new Blob([before, ...(await Promise.all(elements)), after], { type: "text/html" });
}

/** Bundles are gzipped already. @param {string} path @param {Blob} file */
async function packed(path, file) {
  const stream = path.endsWith(".bin")
    ? file.stream()
    : file.stream().pipeThrough(new CompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
