/** Prints the cells of those damaged files that the page's reader accepts, for Python's to try. */

import { readFile } from "../../../web/src/files/worker/read.js";
import { fc, runs } from "./damage.js";
import { DAMAGED } from "./files.js";

for (const damaged of Object.values(DAMAGED)) {
  for (const bytes of fc.sample(damaged, runs(40))) {
    const read = await readFile({ name: "t", bytes: new Uint8Array(bytes) }, {}).catch(() => null);
    if (read) console.log(JSON.stringify(read.cells));
  }
}
