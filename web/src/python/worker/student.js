/** Makes a worker fit for students' code, which may be a stranger's: see docs/python.md. */

const WAYS_OUT = `fetch XMLHttpRequest WebSocket WebSocketStream WebTransport EventSource FontFace
  fonts importScripts Worker SharedWorker BroadcastChannel Notification caches indexedDB navigator
  eval`.split(/\s+/);
const WHEELS = "/tmp/wheels";

/**
 * @param {import("pyodide").PyodideAPI} pyodide
 * @param {Record<string, Uint8Array>} wheels By file name.
 */
export async function admitStudents(pyodide, wheels) {
  removeNetwork();
  const discard = { write: (/** @type {Uint8Array} */ bytes) => bytes.length };
  pyodide.setStdout(discard);
  pyodide.setStderr(discard);
  pyodide.setStdin({ error: true });
  pyodide.registerJsModule("pyml_page", {
    show: (/** @type {string} */ output) => postMessage({ output }),
  });
  if (!Object.keys(wheels).length) return;
  pyodide.FS.mkdirTree(WHEELS);
  for (const name in wheels) pyodide.FS.writeFile(`${WHEELS}/${name}`, wheels[name]);
  await pyodide.pyimport("pyml.lab.own.wheels").install(WHEELS);
}

function removeNetwork() {
  for (let scope = globalThis; scope; scope = Object.getPrototypeOf(scope))
    for (const name of WAYS_OUT) Reflect.deleteProperty(scope, name);

  // `import()` is syntax and cannot be removed, so what turns text into JavaScript goes instead.
  function refuse() {
    throw new Error("JavaScript cannot be run from here.");
  }
  refuse.prototype = Function.prototype;
  for (const kind of [() => {}, async () => {}, function* () {}, async function* () {}])
    Object.defineProperty(Object.getPrototypeOf(kind), "constructor", { value: refuse });
  Object.assign(globalThis, { Function: refuse });
  for (const name of ["setTimeout", "setInterval"]) {
    const timer = Reflect.get(globalThis, name);
    for (let scope = globalThis; scope; scope = Object.getPrototypeOf(scope))
      Reflect.deleteProperty(scope, name);
    Reflect.set(globalThis, name, (/** @type {unknown[]} */ ...args) =>
      typeof args[0] === "function" ? timer(...args) : refuse(),
    );
  }
}
