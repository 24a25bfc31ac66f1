/** Wheels that are hosted beside the site. The page fetches them, since students' workers cannot. */

/** @typedef {Record<string, Uint8Array>} Wheels By file name. */

/** @param {string} name A wheel's file name. */
export const projectOf = (name) => name.split("-")[0].toLowerCase();

/**
 * The wheels that the code names and that are not yet installed. Paths come from its text, never
 * from running it, so that no row can be spelt into a request.
 * @param {string} code @param {Wheels} installed @param {AbortSignal} signal
 */
export async function fetchNamed(code, installed, signal) {
  /** @type {Wheels} */
  const fetched = {};
  const calls = code.replace(/^[ \t]*#.*/gm, "").match(/micropip\.install\([^)]*/g) ?? [];
  for (const [, path] of calls.join().matchAll(/["']([^"'\n]+\.whl)["']/g)) {
    const name = path.slice(path.lastIndexOf("/") + 1);
    if (!(name in installed)) fetched[name] = await fetchOne(path, signal);
  }
  return fetched;
}

/** @param {string} path @param {AbortSignal} signal */
async function fetchOne(path, signal) {
  const advice = "Download it yourself, and open it with Install.";
  const url = new URL(path, location.href);
  if (url.origin !== location.origin)
    throw new Error(`${path} is on another site, and pyml loads nothing from those. ${advice}`);
  const response = await fetch(url, { signal, mode: "same-origin" }).catch(() => null);
  if (!response) throw new Error(`${path} could not be fetched from here. ${advice}`);
  if (!response.ok)
    throw new Error(`The site answered error ${response.status} for ${path}. Check the path.`);
  return new Uint8Array(await response.arrayBuffer());
}
