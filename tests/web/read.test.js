import assert from "node:assert/strict";
import { test } from "node:test";
import { readTableFile } from "../../web/src/files/read.js";

const open = (content) => readTableFile(new File([content], "data.csv"));
const textOf = async (content) => (await open(content)).cells.text.trimEnd();

test("a file keeps its name and gets a new id each time", async () => {
  const [first, second] = await Promise.all([open("a,b\n1,2"), open("a,b\n1,2")]);
  assert.equal(first.name, "data.csv");
  assert.match(first.id, /^[0-9a-f]{16}$/);
  assert.notEqual(first.id, second.id);
  assert.deepEqual(JSON.parse(JSON.stringify(first)), first);
});

for (const [form, content] of Object.entries({
  commas: "a,b\n1,2\n3,4\n",
  semicolons: "a;b\n1;2\n3;4",
  tabs: "a\tb\n1\t2\n3\t4",
  quotes: '"a","b"\n"1",2\n3,"4"',
  "quotes between tabs": '"a"\t"b"\n1\t2\n3\t4',
  "mixed line ends": "a,b\r\n1,2\n3,4\r",
})) {
  test(`${form} give the same cells`, async () => {
    assert.equal(await textOf(content), "a\tb\n1\t2\n3\t4");
  });
}

const GERMAN = "Größe;Stadt\n1,5;München\n2,5;Köln";
for (const [encoding, bytes] of Object.entries({
  "UTF-8": Buffer.from(GERMAN),
  "UTF-8 with a byte-order mark": Buffer.from(`\ufeff${GERMAN}`),
  "UTF-16": Buffer.from(`\ufeff${GERMAN}`, "utf16le"),
  "big-endian UTF-16": Buffer.from(`\ufeff${GERMAN}`, "utf16le").swap16(),
  "Windows-1252": Buffer.from(GERMAN, "latin1"),
})) {
  test(`${encoding} is decoded`, async () => {
    assert.equal(await textOf(bytes), GERMAN.replaceAll(";", "\t"));
  });
}

test("an accent far down a file is decoded", async () => {
  const text = await textOf(`${"12,plain\n".repeat(50_000)}13,café`);
  assert.ok(text.endsWith("13\tcafé"));
});

test("a title does not hide semicolons among decimal commas", async () => {
  assert.equal(await textOf("Title\n\nx;y\n1,5;2,5\n3,5;4"), "Title\n\nx\ty\n1,5\t2,5\n3,5\t4");
  assert.equal(await textOf("1,5;a\n2,5;b"), "1,5\ta\n2,5\tb");
});

test("separators and line breaks inside quotes stay in their cell", async () => {
  assert.equal(await textOf('a,b\n"x, ""y""","1\n2\t3"'), 'a\tb\nx, "y"\t1 2\v3');
});

test("between tabs, a quote that does not wrap a cell is a character", async () => {
  const content = 'ham\tfine\nham\t"Hi" she said\nspam\t"Win\nham\tno';
  assert.equal(await textOf(content), content);
});

test("rows that straddle the blocks of a large file are whole, and counted", async () => {
  const count = 100_000;
  const content = `"${"long, ".repeat(15)}\nend" ,"7"\n`.repeat(count);
  assert.ok((await textOf(content)) === `${"long, ".repeat(15)} end\t7\n`.repeat(count).trimEnd());
  await assert.rejects(open(`${content}"open,1\n`), /Row 100001 /);
});

for (const [what, content, message] of [
  ["an empty file", "", /"data.csv" is empty/],
  ["a file of blank lines", "\ufeff \r\n\n", /is empty/],
  ["a workbook", "PK\x03\x04\x14\0\x06\0", /Excel workbook.*Save the table as CSV/],
  ["JSON", '[\n  {"a": 1, "b": 2}\n]', /JSON/],
  ["ARFF", "% notes\n@RELATION labor\n@data\n1,2", /ARFF/],
  ["a web page", "<!DOCTYPE html><p>a, b</p>", /web page/],
  ["binary data", Uint8Array.from({ length: 4000 }, (_, i) => (i * i + 7 * i) % 251), /not.* text/],
  ["UTF-32", Buffer.from("fffe0000610000002c00000062000000", "hex"), /UTF-8/],
  ["aligned columns", "a   b\n1   2\n", /aligned with spaces/],
  ["an unclosed quote", 'a,b\n1,2\n"3,4\n5,6\n', /Row 3 .* quotation mark/],
]) {
  test(`${what} is refused with its cause`, () => assert.rejects(open(content), message));
}

test("a file over 200 MB is refused unread", async () => {
  const file = { name: "big.csv", size: 200 * 2 ** 20 + 1 };
  await assert.rejects(readTableFile(file), /201 MB, and the limit is 200 MB/);
});

test("the limit is ten million cells", async () => {
  const content = `${"1,".repeat(99)}1\n`.repeat(100_000);
  assert.equal((await textOf(content)).length, content.length - 1);
  await assert.rejects(open(`${content}1,1\n`), /over 10 million cells/);
});
