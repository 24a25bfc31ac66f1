/** A file and its name, encrypted for ../tab-store.js. */

import { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
import { concatBytes, hexToBytes, managedNonce } from "@noble/ciphers/utils.js";

/** @import { TableFile } from "../opened.js" */

const cipher = managedNonce(xchacha20poly1305);
const LINE_END = 10;

/**
 * @param {TableFile} table
 * @param {string} key
 * @returns {Promise<Uint8Array>}
 */
export async function seal({ bytes, ...label }, key) {
  const line = new TextEncoder().encode(`${JSON.stringify(label)}\n`);
  return cipher(hexToBytes(key)).encrypt(concatBytes(line, bytes));
}

/**
 * @param {Uint8Array} sealed
 * @param {string} key
 * @returns {Promise<TableFile>}
 */
export async function unseal(sealed, key) {
  const plain = cipher(hexToBytes(key)).decrypt(sealed);
  const end = plain.indexOf(LINE_END);
  const label = JSON.parse(new TextDecoder().decode(plain.subarray(0, end)));
  return { ...label, bytes: plain.subarray(end + 1) };
}
