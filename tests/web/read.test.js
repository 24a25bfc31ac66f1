import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { strToU8, zipSync } from "../../web/node_modules/fflate/esm/index.mjs";
import { holdFile } from "../../web/src/files/opened.js";
import { readFile } from "../../web/src/files/worker/read.js";
import { number, word, workbook } from "./workbooks.js";

const open = (content, reading = {}) =>
  readFile({ name: "data.csv", bytes: new Uint8Array(Buffer.from(content)) }, reading);
const textOf = async (content, reading) => (await open(content, reading)).cells.text.trimEnd();

for (const [form, content] of Object.entries({
  commas: "a,b\n1,2\n3,4\n",
  semicolons: "a;b\n1;2\n3;4",
  tabs: "a\tb\n1\t2\n3\t4",
  quotes: '"a","b"\n"1",2\n3,"4"',
  "quotes between tabs": '"a"\t"b"\n1\t2\n3\t4',
  bars: "a|b\n1|2\n3|4",
  "single spaces": "a b\n1 2\n3 4",
  "aligned columns": '  a    "b"\n  1      2 \n  3\t4',
  "JSON records": '[{"a": 1, "b": 2}, {"b": 4, "a": 3}]',
  "JSON lines": '{"a": 1, "b": 2}\n{"a": 3, "b": 4}\n',
  "JSON records inside an object": '{"count": 2, "rows": [{"a": 1, "b": 2}, {"a": 3, "b": 4}]}',
  "JSON columns": '{"a": [1, 3], "b": [2, 4]}',
  "ARFF's rows":
    "% c\n@RELATION r\n@attribute 'a' real\n@attribute b {2,4}\n@DATA\n1, '2' % c\n3,4\n%",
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

test("the encoding and the separator can be chosen", async () => {
  const content = Buffer.from("a,b;\xe0\n1,5;2", "latin1");
  const reading = { encoding: "windows-1251", separator: "," };
  assert.equal(await textOf(content, reading), "a\tb;а\n1\t5;2");
  assert.deepEqual((await open(content, reading)).understood, { format: "CSV", ...reading });
});

for (const [content, separator] of [
  ["Sales, by month\nx;y\n1,5;a\n2,5;b", ";"],
  ["Sales, 2024\nDraft, again\nx;y\n1,5;a\n2,5;b", ";"],
  ["x,tags\n1,a;b\n2,c;d\n3,e;f", ","],
  ["full name,born\nA B,2020-01-01\nC D,2021-01-01", ","],
  ["x;y\n1 234,5;2\n2 345,5;3", ";"],
  ["x y\n1,5 2,5\n3,5 4,5", " "],
  ["town      size\nNew York  12\nParis     7", "  "],
  ['18.0   8   307.0\t"a b"\n15.0   8   350.0\t"c"', "  "],
]) {
  test(`${JSON.stringify(separator)} separates ${JSON.stringify(content)}`, async () => {
    assert.equal((await open(content)).understood.separator, separator);
  });
}

test("records may lack fields, and nest them", async () => {
  const { cells } = await open('[{"a": 1}, {"a": null, "b": {"c": true}, "d": [1]}, {"d": "x"}]');
  assert.equal(cells.text, "a\tb.c\td\n1\t\t\n\ttrue\t[1]\n\t\tx");
});

test("Python's NaN is a missing value, unless it is quoted", async () => {
  assert.equal(await textOf('[{"a": NaN, "b": -Infinity, "c": "\\"NaN"}]'), 'a\tb\tc\n\t\t"NaN');
});

test("quotes that first appear far down still quote", async () => {
  assert.ok((await textOf(`${"1,a\n".repeat(100_000)}2,"b,c"`)).endsWith("2\tb,c"));
});

test("ARFF's quotes hold commas, percent signs and escaped quotes", async () => {
  const content = `@relation r\n@attribute "a b" string\n@attribute c{x}\n@data\n'5%, it\\'s "so"' ,x`;
  const { cells } = await open(content);
  assert.deepEqual([cells.text, cells.categories], [`a b\tc\n5%, it's "so"\tx`, [1]]);
});

test("a workbook opens past its cover, with its dates, and any sheet can be chosen", async () => {
  const bytes = workbook({
    Cover: [word("A1", "Report")],
    Blank: [],
    Sales: [word("A1", "day") + word("B1", "n"), number("A2", 45292, 1) + number("B2", 1.5)],
  });
  const { cells, understood } = await open(bytes);
  assert.equal(cells.text, "day\tn\n2024-01-01\t1.5");
  assert.deepEqual(understood, { format: "XLSX", sheet: "Sales", sheets: ["Cover", "Sales"] });
  assert.equal(await textOf(bytes, { sheet: "Cover" }), "Report");
  await assert.rejects(open(bytes, { sheet: "Costs" }), /no sheet named "Costs"/);
});

test("a cell's text is not taken for an address", async () => {
  const row = word("A1", 'r="x"') + number("B1", 1);
  assert.equal(await textOf(workbook({ S: [row] })), 'r="x"\t1');
});

test("a workbook's size is judged before it is unpacked", async () => {
  const bytes = Buffer.from(
    workbook({ Sales: [word("A1", randomBytes(2 ** 19).toString("hex"))] }),
  );
  bytes.writeUInt32LE(300 * 2 ** 20, bytes.lastIndexOf("PK\x01\x02") + 24);
  await assert.rejects(open(bytes), /Unpacked, "data.csv" is 301 MB/);
});

test("a title does not hide semicolons among decimal commas", async () => {
  assert.equal(await textOf("Title\n\nx;y\n1,5;2,5\n3,5;4"), "Title\n\nx\ty\n1,5\t2,5\n3,5\t4");
  assert.equal(await textOf("1,5;a\n2,5;b"), "1,5\ta\n2,5\tb");
});

test("separators and line breaks inside quotes stay in their cell", async () => {
  assert.equal(await textOf('a,b\n"x, ""y""","1\n2\t3"'), 'a\tb\nx, "y"\t1 2 3');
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
  ["a workbook cut short", "PK\x03\x04\x14\0\x06\0", /damaged workbook/],
  ["another zip", zipSync({ "a.csv": strToU8("a,b") }), /not an XLSX workbook/],
  ["an old workbook", Buffer.from("d0cf11e0a1b11ae1", "hex"), /old or password-protected/],
  ["a value in a far corner", workbook({ S: [number("XFD99999", 1)] }), /10 million cells/],
  ["JSON cut short", '[\n  {"a": 1, "b": 2},', /not valid JSON/],
  ["JSON under a comment", '// rows\n[{"a": 1,\n"b": 2}]', /not valid JSON/],
  ["an endless row", `a,b\n1,2\n3,${"x".repeat(12e6)}`, /Row 3 .* runs on/],
  ["JSON settings", '{"a": 1, "b": 2}', /not a list of records/],
  ["ARFF with no columns", "% notes\n@RELATION labor\n@data\n1,2", /@attribute/],
  ["sparse ARFF", "@relation r\n@attribute a real\n@data\n{0 1}", /sparse/],
  ["a web page", "<!DOCTYPE html><p>a, b</p>", /web page/],
  ["binary data", Uint8Array.from({ length: 4000 }, (_, i) => (i * i + 7 * i) % 251), /not.* text/],
  [
    "noise that opens as UTF-16 does",
    Buffer.concat([Buffer.from([255, 254, 44, 1]), randomBytes(9000)]),
    /not.* text/,
  ],
  ["UTF-32", Buffer.from("fffe0000610000002c00000062000000", "hex"), /UTF-8/],
  ["prose", "Dear all\nWe met and ate.\nThen it rained.\nYours", /not a table/],
  ["an unclosed quote", '"a",b\n"1",2\n"3,4\n5,6\n', /Row 3 .* quotation mark/],
]) {
  test(`${what} is refused with its cause`, () => assert.rejects(open(content), message));
}

test("a file over 200 MB is refused unread", async () => {
  const file = { name: "big.csv", size: 200 * 2 ** 20 + 1 };
  await assert.rejects(holdFile(file), /201 MB, and the limit is 200 MB/);
});

test("the limit is ten million cells", async () => {
  const content = `${"1,".repeat(99)}1\n`.repeat(100_000);
  assert.equal((await textOf(content)).length, content.length - 1);
  await assert.rejects(open(`${content}1,1\n`), /over 10 million cells/);
});

for (const encoding of ["utf8", "latin1"]) {
  test(`${encoding} is recognised when its first accent comes far down`, async () => {
    const content = `${"1;Bonn\n".repeat(60_000)}${GERMAN}`;
    assert.ok((await textOf(Buffer.from(content, encoding))).endsWith("München\n2,5\tKöln"));
  });
}

const ALIGNED =
  "name   age  mass\nAnn     31  60.5\nBob         80.0\n        28  71.2\nDee     45\nEve     50  66.0\nFay     19  58.3";

test("a blank cell between aligned columns is found by its place", async () => {
  const rows = (await textOf(ALIGNED)).split("\n");
  assert.deepEqual(rows.slice(2, 5), ["Bob\t\t80.0", "\t28\t71.2", "Dee\t45\t"]);
  assert.match(await textOf(ALIGNED, { rules: 1 }), /\nBob\t80.0\n/);
});

test("a short row stays short where spaces do not show its columns", async () => {
  assert.match(await textOf("1 2 3\n4 6\n7 8 9\n1 1 1\n2 2 2"), /\n4\t6\n/);
});

test("a file that starts with narrow cells is not taken for a larger one", async () => {
  const content = `${"1,1\n".repeat(40_000)}${`1,${"x".repeat(5000)}\n`.repeat(8100)}`;
  assert.equal((await textOf(content)).length, content.length - 1);
});

test("a mistake in JSON lines is reported with its line", async () => {
  await assert.rejects(open('{"a": 1}\n\n{"a": 2}\n{"a" 3}\n'), /mistake on line 4\./);
});
