// Usage: node write-one-file.mjs SITE. Writes SITE/pyml.html from the files beside it.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { assemble } from "../src/offline/one-file/assemble.js";

const site = process.argv[2];
const page = await assemble(async (path) => new Blob([await readFile(join(site, path))]));
await writeFile(join(site, "pyml.html"), new Uint8Array(await page.arrayBuffer()));
