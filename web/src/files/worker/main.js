/** The worker that ../background.js starts. It does one job. */

import { Misreading, Refusal } from "../limits.js";
import { readFile } from "./read.js";
import { seal, unseal } from "./seal.js";

export const JOBS = { read: readFile, seal, unseal };

/** @param {{job: keyof typeof JOBS, args: [any, any]}} message */
export async function main({ job, args }) {
  try {
    const result = await JOBS[job](...args);
    const bytes = "bytes" in result ? result.bytes : result;
    postMessage({ result }, { transfer: bytes instanceof Uint8Array ? [bytes.buffer] : [] });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    postMessage({ refusal: error.message, misread: error instanceof Misreading });
  }
}
