/**
 * The page's way to Python.
 *
 *     const runtime = await loadRuntime({ onProgress });
 *     const python = await startPython(runtime);
 *     const result = await python.call("name", { points: new Float64Array(600) });
 */

/** @typedef {import("./runtime.js").Runtime} Runtime */
/** @typedef {import("./python.js").Python} Python */

export { PythonStopped } from "./errors.js";
export { loadExtras, loadRuntime } from "./runtime.js";
export { startPython } from "./start.js";
export { isForTabs } from "./tabs.js";
