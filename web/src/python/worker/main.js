import { boot } from "./boot.js";
import { serve } from "./serve.js";
import { admitStudents } from "./student.js";

/**
 * What the loader in ../start.js calls. Resolves when calls can be answered.
 * @param {import("../runtime.js").Runtime} runtime
 */
export async function main(runtime) {
  const pyodide = await boot(runtime);
  if (runtime.wheels) await admitStudents(pyodide, runtime.wheels);
  serve(pyodide);
}
