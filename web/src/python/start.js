import { startLoader } from "../loader.js";
import { Python } from "./python.js";

const BOOT_SECONDS = 60;

/**
 * Start an interpreter in a new worker. This needs no network.
 * @param {import("./runtime.js").Runtime} runtime
 * @returns {Promise<Python>}
 */
export async function startPython({ tabs, ...bytes }) {
  /** @type {Worker | undefined} */
  let worker;
  try {
    worker = startLoader();
    worker.postMessage(bytes);
    await booted(worker);
    return new Python(worker, tabs);
  } catch (cause) {
    worker?.terminate();
    console.error(cause);
    throw new Error(`Python could not start. ${adviceFor(cause)}`, { cause });
  }
}

/**
 * @param {Worker} worker
 * @returns {Promise<void>}
 */
function booted(worker) {
  /** @type {ReturnType<typeof setTimeout>} */
  let timer;
  return new Promise((resolve, reject) => {
    timer = setTimeout(() => reject(new DOMException("", "TimeoutError")), BOOT_SECONDS * 1000);
    worker.onmessage = ({ data }) => (data.failure ? reject(data.failure) : resolve(undefined));
    worker.onerror = (event) => {
      event.preventDefault();
      reject(event.message);
    };
  }).finally(() => clearTimeout(timer));
}

/** @param {unknown} cause */
function adviceFor(cause) {
  if (/TimeoutError/.test(String(cause))) {
    return `It was not ready after ${BOOT_SECONDS} seconds. Close other tabs and try again.`;
  }
  if (/RangeError|MemoryError|out of memory/i.test(String(cause))) {
    return "There is not enough memory. Close other tabs and try again.";
  }
  return "Try again, or use a recent browser with WebAssembly switched on.";
}
