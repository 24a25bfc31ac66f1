import { boot } from "./boot.js";
import { startEcho } from "./echo.js";
import { serve } from "./serve.js";
import { admitStudents } from "./student.js";

/**
 * What the loader in ../../loader.js calls. Resolves when calls can be answered.
 * @param {import("../runtime.js").Runtime & { pulse: MessagePort }} runtime
 */
export async function main(runtime) {
  const [, pyodide] = await Promise.all([startEcho(runtime.pulse), boot(runtime)]);
  if (runtime.wheels) await admitStudents(pyodide, runtime.wheels);
  postMessage({ busy: true }); // Importing pyml takes long enough to try the pulse.
  serve(pyodide);
}
