// Usage: node esbuild.mjs OPTIONS_AS_JSON. Prints esbuild's metafile.
import { build } from "esbuild";

try {
  const { metafile } = await build({
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: true,
    metafile: true,
    legalComments: "none", // The full texts ship in licences.txt.
    logLevel: "warning",
    ...JSON.parse(process.argv[2]),
  });
  console.log(JSON.stringify(metafile));
} catch (error) {
  // esbuild has already printed the errors that it lists, with their places in the source.
  if (!(error instanceof Error && "errors" in error)) throw error;
  process.exitCode = 1;
}
