/** Work on a file's bytes. Each job gets its own worker, whose memory goes when the job ends. */

import reader from "../../generated/reader.json" with { type: "json" };
import { startLoader } from "../loader.js";
import { Misreading, Refusal } from "./limits.js";
import { keepTable, recallTable } from "./tab-store.js";

/** @import { TableFile } from "./opened.js" */
/** @import { JOBS } from "./worker/main.js" */

/**
 * @param {TableFile} table
 * @param {import("./worker/read.js").Reading} reading
 * @param {AbortSignal} signal
 */
export const read = (table, reading, signal) => run("read", [table, reading], signal);

/** @param {TableFile} table */
export const keep = (table) => keepTable(table, (...args) => run("seal", args));

/** @param {string} id */
export const recall = (id) => recallTable(id, (...args) => run("unseal", args));

/**
 * @template {keyof typeof JOBS} Job
 * @param {Job} job
 * @param {Parameters<(typeof JOBS)[Job]>} args
 * @param {AbortSignal} [signal]
 * @returns {Promise<Awaited<ReturnType<(typeof JOBS)[Job]>>>}
 */
async function run(job, args, signal) {
  signal?.throwIfAborted();
  const worker = startLoader();
  const ended = new AbortController();
  try {
    /** @type {Promise<any>} */
    const answer = new Promise((resolve, reject) => {
      /** @param {unknown} cause */
      const fail = (cause) =>
        reject(new Error("The file could not be read. It may be too large for memory.", { cause }));
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: ended.signal });
      worker.onmessage = ({ data }) => {
        if (data.result) resolve(data.result);
        else if (data.refusal) reject(new (data.misread ? Misreading : Refusal)(data.refusal));
        else fail(data.failure);
      };
      worker.onerror = (event) => {
        event.preventDefault();
        fail(event.message);
      };
      worker.postMessage({ worker: reader.source, job, args });
    });
    return await answer;
  } finally {
    ended.abort();
    worker.terminate();
  }
}
