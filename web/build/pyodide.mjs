// Usage: node pyodide.mjs NAME [ARGUMENTS]. Calls main(*arguments) of in_pyodide/NAME.py in stock
// Pyodide, with the current folder mounted, and exits with the status that it returns.
import { loadPyodide } from "pyodide";

const [name, ...parameters] = process.argv.slice(2);
// Bytecode is a fifth smaller without the columns that only underline a traceback's lines.
const lean = name.startsWith("compile_");
const pyodide = await loadPyodide({ env: lean ? { PYTHONNODEBUGRANGES: "1" } : {} });
pyodide.mountNodeFS("/project", process.cwd());
pyodide.FS.chdir("/project");
pyodide.pyimport("sys").path.insert(0, "/project");

// The default streams hold text back until the end of a line, which would hide pytest's dots.
pyodide.setStdout({
  write(/** @type {Uint8Array} */ bytes) {
    process.stdout.write(bytes.slice());
    return bytes.length;
  },
});

try {
  process.exitCode = pyodide.pyimport(`web.build.in_pyodide.${name}`).main(...parameters);
} catch (error) {
  // Left uncaught, Node would print a megabyte of Pyodide's minified source as the context.
  console.error(String(error));
  process.exitCode = 1;
}
