/**
 * Keeps opened tables across a reload, for this tab alone.
 *
 * sessionStorage belongs to one tab but holds only a few megabytes. IndexedDB is large enough, but
 * outlives the tab and is shared with whoever uses the computer next. So the rows go into IndexedDB
 * encrypted, under a random name, and the name and key go into sessionStorage.
 */

import { bytesToHex, randomBytes } from "@noble/ciphers/utils.js";
import { createStore, delMany, get, getMany, keys, setMany } from "idb-keyval";

/** @import { TableFile } from "./opened.js" */
/** @typedef {{slot: string, key: string}} Ticket */

const HOUR = 3_600_000;
/** Long enough for a tab that sleeps through a weekend to find its rows again. */
const ABANDONED_AFTER = 7 * 24 * HOUR;

const store = createStore("pyml-tables", "sealed");

/** The slots that this page uses. It stamps them every hour, so that no other tab sweeps them. */
const held = new Set(/** @type {string[]} */ ([]));

/**
 * @param {TableFile} table
 * @param {(table: TableFile, key: string) => Promise<Uint8Array>} seal
 * @returns {Promise<void>}
 */
export async function keepTable(table, seal) {
  try {
    const { slot, key } = findTicket(table.id) ?? issueTicket(table.id);
    await sweep();
    const sealed = await seal(table, key);
    await setMany([stamp(slot), [`rows:${slot}`, sealed]], store);
    hold(slot);
  } catch (cause) {
    throw new Error(
      `This browser's storage is full or blocked, so "${table.name}" will have to be opened ` +
        "again after a reload.",
      { cause },
    );
  }
}

/**
 * @param {string} id
 * @param {(sealed: Uint8Array, key: string) => Promise<TableFile>} unseal
 * @returns {Promise<TableFile | undefined>} Nothing, unless this tab kept the table.
 */
export async function recallTable(id, unseal) {
  try {
    const ticket = findTicket(id);
    const sealed = ticket && (await get(`rows:${ticket.slot}`, store));
    if (sealed) hold(ticket.slot);
    await sweep().catch(() => {}); // Full storage can refuse a stamp and still give the rows back.
    if (!sealed) return undefined;
    return await unseal(sealed, ticket.key);
  } catch {
    return undefined;
  }
}

/**
 * @param {string} id
 * @returns {Ticket | null}
 */
function findTicket(id) {
  return JSON.parse(sessionStorage.getItem(`pyml-table:${id}`) ?? "null");
}

/** @param {string} id */
function issueTicket(id) {
  const ticket = { slot: bytesToHex(randomBytes(16)), key: bytesToHex(randomBytes(32)) };
  sessionStorage.setItem(`pyml-table:${id}`, JSON.stringify(ticket));
  return ticket;
}

/**
 * The time of last use is a record of its own, so that sweeping never loads anyone's rows.
 * @param {string} slot
 * @returns {[string, number]}
 */
function stamp(slot) {
  return [`used:${slot}`, Date.now()];
}

/** @param {string} slot */
function hold(slot) {
  if (held.size === 0) setInterval(() => sweep().catch(() => {}), HOUR);
  held.add(slot);
}

/** Deletes the tables that no tab has used for a week, and stamps this page's own. */
async function sweep() {
  const stamps = (await keys(store)).map(String).filter((name) => name.startsWith("used:"));
  const times = await getMany(stamps, store);
  const abandoned = stamps
    .filter((_, index) => Date.now() - times[index] > ABANDONED_AFTER)
    .map((name) => name.slice("used:".length))
    .filter((slot) => !held.has(slot));
  const records = abandoned.flatMap((slot) => [`used:${slot}`, `rows:${slot}`]);
  await delMany(records, store);
  await setMany([...held].map(stamp), store);
}
