import { moving } from "../wire.js";

/**
 * Answer the page's calls, each with any number of `{share}` messages and then one reply.
 * @param {import("pyodide").PyodideAPI} pyodide
 */
export function serve(pyodide) {
  const answer = pyodide.pyimport("pyml.lab.wire").answer;
  const requests = pyodide.pyimport("pyml.lab.requests").REQUESTS;
  const report = (/** @type {number} */ share) => postMessage({ share });

  self.onmessage = ({ data }) => {
    try {
      const buffers = pyodide.toPy(data.arrays);
      // Synchronous on purpose: an interpreter that dies in an asynchronous call never replies.
      const reply = answer(requests, data.name, data.text, buffers, report);
      const [text, arrays] = reply.toJs({ create_pyproxies: false });
      reply.destroy();
      buffers.destroy();
      postMessage({ text, arrays }, moving(arrays));
    } catch (error) {
      // `answer` replies to every exception of a request, so this is the interpreter's own end.
      postMessage({ crash: String(error) });
    }
  };
}
