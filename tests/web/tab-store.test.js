import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { seal, unseal } from "../../web/src/files/worker/seal.js";

const HOUR = 3_600_000;
const bytes = new TextEncoder().encode("Zoë\t52000\n");
const TABLE = { id: "00112233aabbccdd", name: "salaries.csv", bytes };

const settle = () => new Promise(setImmediate);
let records;
let full;
let pages = 0;

/** As much of IndexedDB as idb-keyval uses. */
function fakeIndexedDB() {
  const answer = (result) => {
    const request = { result };
    queueMicrotask(() => request.onsuccess());
    return request;
  };
  const transaction = () => {
    const state = { error: null };
    setImmediate(() => (state.error ? state.onabort : state.oncomplete)?.());
    const objectStore = () => ({
      transaction: state,
      get: (key) => answer(records.get(key)),
      getAllKeys: () => answer([...records.keys()]),
      delete: (key) => records.delete(key),
      put(value, key) {
        if (full) state.error = new DOMException("No room", "QuotaExceededError");
        else records.set(key, value);
      },
    });
    return { objectStore };
  };
  return { open: () => answer({ transaction }) };
}

/** Loads the module afresh, as a page does, in the tab that has this session storage. */
async function loadPage(session) {
  globalThis.sessionStorage = session && {
    getItem: (key) => session.get(key) ?? null,
    setItem: (key, value) => session.set(key, value),
  };
  const store = await import(`../../web/src/files/tab-store.js?page=${pages++}`);
  return {
    keepTable: (table) => store.keepTable(table, seal),
    recallTable: (id) => store.recallTable(id, unseal),
  };
}

beforeEach(() => {
  records = new Map();
  full = false;
  globalThis.indexedDB = fakeIndexedDB();
  mock.timers.enable({ apis: ["setInterval", "Date"] });
});

afterEach(() => mock.timers.reset());

test("a table survives a reload", async () => {
  const tab = new Map();
  await (await loadPage(tab)).keepTable(TABLE);
  assert.deepEqual(await (await loadPage(tab)).recallTable(TABLE.id), TABLE);
});

test("another tab cannot recall it, or replace it", async () => {
  const tab = new Map();
  await (await loadPage(tab)).keepTable(TABLE);
  const other = await loadPage(new Map());
  assert.equal(await other.recallTable(TABLE.id), undefined);
  await other.keepTable({ ...TABLE, name: "other.csv" });
  assert.deepEqual(await (await loadPage(tab)).recallTable(TABLE.id), TABLE);
});

test("what outlives the tab shows no name, id, cell or key", async () => {
  const tab = new Map();
  await (await loadPage(tab)).keepTable(TABLE);
  const stored = [...records].flat().map((item) => (item.buffer ? Buffer.from(item) : item));
  const { key } = JSON.parse([...tab.values()][0]);
  assert.ok(stored.some(Buffer.isBuffer));
  for (const secret of ["salaries", "52000", TABLE.id, key]) {
    assert.ok(!stored.join().includes(secret));
  }
});

test("damaged rows are not recalled", async () => {
  const page = await loadPage(new Map());
  await page.keepTable(TABLE);
  [...records.values()].find((value) => value.buffer)[30] ^= 1;
  assert.equal(await page.recallTable(TABLE.id), undefined);
});

test("a closed tab's rows are swept away after a week, and no sooner", async () => {
  await (await loadPage(new Map())).keepTable(TABLE);
  for (const [days, left] of [
    [6, 2],
    [8, 0],
  ]) {
    mock.timers.setTime(days * 24 * HOUR); // No timer fires, as in a closed tab.
    await (await loadPage(new Map())).recallTable("ffffffffffffffff");
    assert.equal(records.size, left);
  }
});

test("a tab that stays open keeps its rows from being swept", async () => {
  const tab = new Map();
  await (await loadPage(tab)).keepTable(TABLE);
  mock.timers.tick(8 * 24 * HOUR);
  for (let turn = 0; turn < 5; turn++) await settle();
  await (await loadPage(new Map())).keepTable(TABLE);
  assert.deepEqual(await (await loadPage(tab)).recallTable(TABLE.id), TABLE);
});

test("full storage refuses a new table and still gives back an old one", async () => {
  const page = await loadPage(new Map());
  await page.keepTable(TABLE);
  full = true;
  await assert.rejects(page.keepTable({ ...TABLE, id: "f".repeat(16) }), /full or blocked/);
  assert.deepEqual(await page.recallTable(TABLE.id), TABLE);
});

for (const blocked of ["indexedDB", "sessionStorage"]) {
  test(`without ${blocked}, keeping says so and recalling finds nothing`, async () => {
    if (blocked === "indexedDB") globalThis.indexedDB = undefined;
    const page = await loadPage(blocked === "indexedDB" ? new Map() : undefined);
    await assert.rejects(page.keepTable(TABLE), /"salaries.csv" will have to be opened again/);
    assert.equal(await page.recallTable(TABLE.id), undefined);
  });
}
