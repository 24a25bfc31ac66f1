import bundles from "../../generated/bundles.json" with { type: "json" };
import { download } from "./download.js";
import { prepareWorker } from "./start.js";

/**
 * All the bytes that Python starts from. Any number of workers can start from one Runtime.
 * @typedef {object} Runtime
 * @property {ArrayBuffer} worker The worker's JavaScript.
 * @property {ArrayBuffer} wasm
 * @property {ArrayBuffer} stdlib A zip of bytecode.
 * @property {ArrayBuffer[]} packages Zips to unpack into site-packages.
 * @property {() => Promise<ArrayBuffer>} [tabs] Gets the zip that the tabs' requests need, if it
 *   is not among the packages.
 * @property {Record<string, Uint8Array>} [wheels] To install. With these, even none, the worker is
 *   a student's, and has no network.
 */

/** @typedef {{onProgress?: import("./download.js").OnProgress}} Options */

/**
 * After a failure, the browser's cache may hold the damaged file.
 * @type {RequestCache}
 */
let cache = "default";

/**
 * @param {Options} [options]
 * @returns {Promise<Runtime>}
 */
export async function loadRuntime(options) {
  if (!("WebAssembly" in globalThis && "DecompressionStream" in globalThis)) {
    throw new Error(
      "This browser cannot run Python: it is too old, or WebAssembly is switched off. " +
        "Use a recent Firefox, Chrome, Edge or Safari.",
    );
  }
  const [worker, wasm, stdlib, ...packages] = await load(
    [bundles.worker, bundles.wasm, bundles.stdlib, bundles.numpy, bundles.pyml],
    { ...options, onFirst: prepareWorker },
  );
  return { worker, wasm, stdlib, packages, tabs: loadTabs };
}

/** @type {Promise<ArrayBuffer> | undefined} */
let tabs;

function loadTabs() {
  tabs ??= load([bundles.tabs]).then(
    ([zip]) => zip,
    (error) => {
      tabs = undefined;
      throw error;
    },
  );
  return tabs;
}

/**
 * A runtime that also has micropip, the whole standard library and NumPy, and pyml's source, for
 * running students' code.
 * @param {Runtime} runtime
 * @param {Options} [options]
 * @returns {Promise<Runtime>}
 */
export async function loadExtras(runtime, options) {
  const [forTabs, [extras]] = await Promise.all([loadTabs(), load([bundles.extras], options)]);
  return { ...runtime, packages: [...runtime.packages, forTabs, extras], tabs: undefined };
}

/**
 * @param {import("./download.js").PackedFile[]} files
 * @param {Parameters<typeof download>[1]} [options]
 */
function load(files, options) {
  return download(files, { ...options, cache }).catch((error) => {
    cache = "reload";
    throw error;
  });
}
