import { boot } from "./boot.js";
import { serve } from "./serve.js";

/**
 * What the loader in ../start.js calls. Resolves when calls can be answered.
 * @param {import("../runtime.js").Runtime} runtime
 */
export async function main(runtime) {
  serve(await boot(runtime));
}
