import { startLoader } from "../loader.js";
import { confineToSite } from "./confine.js";
import { PythonStopped } from "./errors.js";
import { Pulse } from "./pulse.js";
import { Python } from "./python.js";

const BOOT_SECONDS = 60;

/** A worker that waits for its runtime, under the source it runs. @type {WeakMap<ArrayBuffer, Worker>} */
const spares = new WeakMap();

/** Get the next worker going while the larger bundles are still on their way. @param {ArrayBuffer} source */
export function prepareWorker(source) {
  try {
    const spare = startLoader();
    spare.onerror = () => spares.delete(source);
    spare.postMessage({ worker: source, early: true });
    spares.set(source, spare);
  } catch {
    // `startPython` will meet the same failure, and explain it.
  }
}

/**
 * Start an interpreter in a new worker. This needs no network.
 * @param {import("./runtime.js").Runtime} runtime
 * @returns {Promise<Python>}
 */
export async function startPython({ tabs, ...bytes }) {
  /** @type {Worker | undefined} */
  let worker;
  const pulse = new Pulse();
  try {
    if (bytes.wheels) confineToSite();
    else worker = spares.get(bytes.worker); // It started before any policy.
    if (worker) spares.delete(bytes.worker);
    worker ??= startLoader();
    // Handing over a copy is quicker than leaving the browser to copy it out and in again.
    const [wasm, stdlib, ...packages] = [bytes.wasm, bytes.stdlib, ...bytes.packages].map(
      (buffer) => buffer.slice(0),
    );
    const moved = [wasm, stdlib, ...packages, pulse.port];
    worker.postMessage({ ...bytes, wasm, stdlib, packages, pulse: pulse.port }, moved);
    await pulse.during(booted(worker, pulse));
    return new Python(worker, pulse, tabs);
  } catch (cause) {
    worker?.terminate();
    pulse.close();
    console.error(cause);
    if (cause instanceof PythonStopped) throw cause;
    throw new Error(`Python could not start. ${adviceFor(cause)}`, { cause });
  }
}

/**
 * @param {Worker} worker
 * @param {Pulse} pulse
 * @returns {Promise<void>}
 */
function booted(worker, pulse) {
  /** @type {ReturnType<typeof setTimeout>} */
  let timer;
  return new Promise((resolve, reject) => {
    timer = setTimeout(() => reject(new DOMException("", "TimeoutError")), BOOT_SECONDS * 1000);
    worker.onmessage = ({ data }) => {
      if (data.busy) pulse.busy();
      else if (data.failure) reject(data.failure);
      else resolve(undefined);
    };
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
