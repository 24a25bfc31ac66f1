/** Fetch gzipped files in parallel and unpack them as they arrive. */

import { fetchFile } from "../offline/files.js";

/** @typedef {{url: string, size: number}} PackedFile `size` is in bytes, gzipped. */
/** @typedef {(loadedBytes: number, totalBytes: number) => void} OnProgress */

const STALL_SECONDS = 15;
const STALLED =
  `The download of Python stalled: nothing arrived for ${STALL_SECONDS} seconds. ` +
  "Check your connection and try again.";
const UNREACHABLE = "Python could not be downloaded. Check your connection and try again.";
const DAMAGED = "The download of Python arrived incomplete or damaged. Try again.";

/**
 * Rejects with a sentence for the person at the page, and stops the other downloads.
 * @param {PackedFile[]} files
 * @param {{onProgress?: OnProgress, onFirst?: (bytes: ArrayBuffer) => void, cache?: RequestCache}} [options]
 * @returns {Promise<ArrayBuffer[]>}
 */
export async function download(files, { onProgress, onFirst, cache } = {}) {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  const controller = new AbortController();
  const { signal } = controller;
  let loaded = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let stallTimer;

  /** @param {number} bytes */
  function advance(bytes) {
    if (signal.aborted) return;
    clearTimeout(stallTimer);
    stallTimer = setTimeout(() => controller.abort(new Error(STALLED)), STALL_SECONDS * 1000);
    loaded += bytes;
    onProgress?.(Math.min(loaded, total), total);
  }

  try {
    advance(0);
    const each = files.map(async ({ url }) =>
      unpack(await request(url, { signal, cache }), advance),
    );
    each[0].then(onFirst, () => {});
    return await Promise.all(each);
  } catch (error) {
    controller.abort(error);
    throw signal.reason; // The first failure: a stall also breaks the streams that it aborts.
  } finally {
    clearTimeout(stallTimer);
  }
}

/**
 * @param {string} url
 * @param {RequestInit} options
 */
async function request(url, options) {
  const response = await fetchFile(url, options).catch((cause) => {
    throw new Error(UNREACHABLE, { cause });
  });
  if (!response.ok || !response.body) {
    throw new Error(
      `Python could not be downloaded: the server answered with error ${response.status}. ` +
        "Try again, or reload the page.",
    );
  }
  return response.body;
}

/**
 * gzip ends with a checksum and a length, so unpacking also detects a cut or altered file.
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} body
 * @param {(bytes: number) => void} onBytes
 */
function unpack(body, onBytes) {
  const counter = new TransformStream({
    transform(chunk, stream) {
      onBytes(chunk.byteLength);
      stream.enqueue(chunk);
    },
  });
  const unpacked = body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked).arrayBuffer().catch((cause) => {
    throw new Error(DAMAGED, { cause });
  });
}
