import { unzipSync } from "fflate";
import { loadPyodide } from "pyodide";
// @ts-expect-error Pyodide has no types for this file.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";

// Pyodide wants an address for its files. Nothing is ever requested from this one.
const HOME = "runtime:/";

// Beyond about this depth, recursion through C (`__getattr__`, `__call__`) overflows the
// browser's stack and kills the interpreter, instead of raising RecursionError.
const RECURSION_LIMIT = 400;

/**
 * Start Pyodide from bytes alone.
 * @param {import("../runtime.js").Runtime} runtime
 */
export async function boot({ wasm, stdlib, packages }) {
  const networkFetch = globalThis.fetch;
  globalThis.fetch = async (url) =>
    String(url).endsWith(".wasm")
      ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
      : new Response(stdlib);
  const failure = instantiationFailure();
  const loading = loadPyodide({
    indexURL: HOME,
    packageBaseUrl: HOME,
    stdLibURL: `${HOME}stdlib.zip`,
    lockFileContents: JSON.stringify({ info, packages: {} }),
    createPyodideModule,
    async fsInit(files, { sitePackages }) {
      for (const zip of packages) unzipInto(files, sitePackages, zip);
    },
  });
  const pyodide = await Promise.race([loading, failure]);
  globalThis.fetch = networkFetch;
  pyodide.pyimport("sys").setrecursionlimit(RECURSION_LIMIT);
  return pyodide;
}

/**
 * Unpack a zip into a running interpreter.
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {ArrayBuffer} zip
 */
export function addPackages(pyodide, zip) {
  unzipInto(pyodide.FS, pyodide.runPython("import site; site.getsitepackages()[0]"), zip);
  pyodide.runPython("import sys; sys.path_importer_cache.clear()");
}

/**
 * Rejects if the browser refuses the interpreter. Pyodide would log that and wait for ever.
 * @returns {Promise<never>}
 */
function instantiationFailure() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const instance = instantiate(source, imports);
      instance.catch(reject);
      return instance;
    };
  });
}

/**
 * @param {import("pyodide").PyodideAPI["FS"]} files
 * @param {string} folder
 * @param {ArrayBuffer} zip
 */
function unzipInto(files, folder, zip) {
  for (const [name, content] of Object.entries(unzipSync(new Uint8Array(zip)))) {
    const path = `${folder}/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, content, { canOwn: true });
  }
}
