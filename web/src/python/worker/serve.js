import { moving } from "../wire.js";
import { addPackages } from "./boot.js";

/**
 * Answer the page's calls, each with any number of `{share}` messages and then one reply.
 * @param {import("pyodide").PyodideAPI} pyodide
 */
export function serve(pyodide) {
  // Importing makes little garbage, so looking for it, now or later, would only take time.
  const collector = pyodide.pyimport("gc");
  collector.disable();
  const answer = pyodide.pyimport("pyml.lab.wire").answer;
  const requests = pyodide.pyimport("pyml.lab.requests").REQUESTS;
  collector.freeze();
  collector.enable();
  const report = (/** @type {number} */ share) => postMessage({ share });

  self.onmessage = ({ data }) => {
    try {
      if (data.zip) return addPackages(pyodide, data.zip);
      const buffers = pyodide.toPy(data.arrays);
      // Synchronous on purpose: an interpreter that dies in an asynchronous call never replies.
      const reply = answer(requests, data.name, data.text, buffers, report);
      const [text, arrays] = reply.toJs({ create_pyproxies: false });
      reply.destroy();
      buffers.destroy();
      postMessage({ text, arrays }, moving(arrays));
    } catch (error) {
      // `answer` replies to every exception of a request, so this is the interpreter's own end.
      postMessage({ crash: `${data.name}: ${error}` });
    }
  };
}
