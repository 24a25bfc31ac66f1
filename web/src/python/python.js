import { PythonError, PythonStopped } from "./errors.js";
import { isForTabs } from "./tabs.js";
import { decode, encode, moving } from "./wire.js";

/** @typedef {import("./wire.js").Encoded} Encoded */
/** @typedef {{share: number} | {output: string} | {crash: string} | Encoded} Reply */

/**
 * @typedef {object} PendingCall
 * @property {(result: any) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {(share: number) => void} [onProgress]
 * @property {(text: string) => void} [onOutput]
 */

/** A running interpreter. It answers calls one at a time, in the order in which it gets them. */
export class Python {
  #worker;
  /** @type {PendingCall[]} */
  #pending = [];
  /** @type {PythonStopped | undefined} */
  #stopped;
  #pulse;
  #loadTabs;

  /**
   * @param {Worker} worker One that has booted.
   * @param {import("./pulse.js").Pulse} pulse
   * @param {() => Promise<ArrayBuffer>} [loadTabs] Gets the tabs' code, if the worker lacks it.
   */
  constructor(worker, pulse, loadTabs) {
    this.#pulse = pulse;
    this.#loadTabs = loadTabs;
    this.#worker = worker;
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onmessageerror = () => this.#crash("A reply could not be read.");
    worker.onerror = (event) => {
      event.preventDefault();
      this.#crash(event.message);
    };
  }

  /**
   * Call `pyml.lab.requests.REQUESTS[name](**args)`. Rejects with PythonError or PythonStopped.
   * @param {string} name
   * @param {object} [args] JSON values, with typed arrays anywhere among them.
   * @param {Pick<PendingCall, "onProgress" | "onOutput">} [options]
   * @returns {Promise<any>}
   */
  async call(name, args = {}, { onProgress, onOutput } = {}) {
    if (this.#loadTabs && isForTabs(name)) {
      const zip = await this.#loadTabs();
      this.#worker.postMessage({ zip });
      this.#loadTabs = undefined;
    }
    const reply = new Promise((resolve, reject) => {
      if (this.#stopped) throw this.#stopped;
      const { text, arrays } = encode(args);
      this.#worker.postMessage({ name, text, arrays }, moving(arrays));
      this.#pending.push({ resolve, reject, onProgress, onOutput });
    });
    return this.#pulse.during(reply).catch((error) => {
      if (error instanceof PythonStopped) this.#stop(error);
      throw error;
    });
  }

  /** Stop at once, even in the middle of a call. Pending and later calls reject. */
  terminate() {
    this.#stop(new PythonStopped("Python was stopped."));
  }

  /** @param {Reply} reply */
  #receive(reply) {
    this.#pulse.feel();
    if ("crash" in reply) {
      this.#crash(reply.crash);
    } else if ("share" in reply) {
      this.#pulse.busy();
      this.#pending[0]?.onProgress?.(reply.share);
    } else if ("output" in reply) {
      this.#pending[0]?.onOutput?.(reply.output);
    } else {
      const { result, error } = decode(reply);
      const call = this.#pending.shift();
      if (error) call?.reject(new PythonError(error));
      else call?.resolve(result);
    }
  }

  /** @param {string} cause */
  #crash(cause) {
    this.#stop(new PythonStopped("Python stopped unexpectedly.", { cause }));
  }

  /** @param {PythonStopped} reason */
  #stop(reason) {
    if (this.#stopped) return;
    this.#stopped = reason;
    if (reason.cause) console.error(reason.message, reason.cause);
    this.#pulse.close();
    this.#worker.terminate();
    for (const call of this.#pending.splice(0)) call.reject(this.#stopped);
  }
}
