import assert from "node:assert/strict";
import { test } from "node:test";
import Papa from "../../../web/node_modules/papaparse/papaparse.js";
import { Refusal } from "../../../web/src/files/limits.js";
import { readFile } from "../../../web/src/files/worker/read.js";
import { number, partsOf, word, zip } from "../workbooks.js";
import { check, fc, resultOrSentence } from "./damage.js";
import { DAMAGED } from "./files.js";

/** The page shows only a `Refusal`'s own words. */
const open = (content, reading = {}) =>
  readFile({ name: "t", bytes: new Uint8Array(Buffer.from(content)) }, reading).catch((error) => {
    throw error instanceof Refusal ? error : new TypeError(error.stack.split("\n", 3).join(" "));
  });

const READINGS = fc.record({
  encoding: fc.constantFrom(
    "UTF-8",
    "UTF-8",
    "UTF-16LE",
    "Shift_JIS",
    "replacement",
    "nonsense",
    "",
  ),
  separator: fc.constantFrom(undefined, ",", "\t", " ", "  ", '"', "\n", "]", "\\", ", ", "", " ,"),
  sheet: fc.constantFrom(undefined, "Cover", "__proto__"),
});

for (const [format, damaged] of Object.entries(DAMAGED)) {
  test(`damaged ${format} gives cells or a sentence`, () =>
    check(
      fc.tuple(damaged, fc.oneof(fc.constant({}), fc.constant({}), READINGS)),
      80,
      async (given) => {
        const read = await resultOrSentence(() => open(...given));
        if (read) assert.equal(typeof read.cells.text, "string");
        return read;
      },
    ));
}

const OVER = 10_000_100;
const withSheet = (xml) =>
  zip({
    ...partsOf({ S: [] }),
    "xl/worksheets/1.xml": `<worksheet><sheetData>${xml}</sheetData></worksheet>`,
  });

for (const [what, make, message] of [
  [
    "commas",
    () => `${'"a,b",'.repeat(9)}1\n${"1,1,1,1,1,1,1,1,1,1\n".repeat(OVER / 10)}`,
    /10 million/,
  ],
  ["spaces", () => "1 1 1 1 1 1 1 1 1 1\n".repeat(OVER / 10), /10 million/],
  [
    "ARFF rows",
    () => `@relation r\n${"@attribute a real\n".repeat(100)}@data\n${"1\n".repeat(OVER / 100)}`,
    /10 million/,
  ],
  ["JSON values", () => `[${"[1,1,1,1,1,1,1,1,1,1],".repeat(OVER / 10)}[]]`, /10 million/],
  ["JSON levels", () => `[${'{"a":'.repeat(1e5)}1${"}".repeat(1e5)}]`, /nested over 50/],
]) {
  test(`too many ${what} are refused before they are parsed`, async ({ mock }) => {
    const parsers = [mock.method(Papa, "parse"), mock.method(JSON, "parse")];
    await assert.rejects(open(make()), message);
    const lengths = parsers.flatMap(({ mock }) =>
      mock.calls.map((call) => call.arguments[0].length),
    );
    assert.ok(Math.max(...lengths) < 200_000);
  });
}

for (const [what, make, message] of [
  ["a far row", () => withSheet('<row r="999999999"/>'), /damaged workbook/],
  ["a long address", () => withSheet(`<row>${number("nullnullA1", 1)}</row>`), /damaged workbook/],
  ["a far cell", () => withSheet(`<row><c s="0" r='XFD99999'><v>1</v></c></row>`), /10 million/],
  [
    "one sheet listed many times",
    () => {
      const parts = partsOf({ S: [number("A1", 1)] });
      const listed = parts["xl/workbook.xml"].replace(/<sheet .*?>/, (tag) => tag.repeat(1000));
      return zip({ ...parts, "xl/workbook.xml": listed });
    },
    /damaged workbook/,
  ],
  [
    "a part that claims to be small",
    () => {
      const bytes = Buffer.from(withSheet(word("A1", "x".repeat(1e6))));
      bytes.writeUInt32LE(10, bytes.lastIndexOf("PK\x01\x02") + 24);
      return bytes;
    },
    /damaged workbook/,
  ],
  [
    "one long text in every cell",
    () => {
      const rows = Array.from({ length: 300 }, (_, i) => `<c r="A${i + 1}" t="s"><v>0</v></c>`);
      const shared = `<sst><si><t>${"x".repeat(1e6)}</t></si></sst>`;
      return zip({ ...partsOf({ S: rows }), "xl/sharedStrings.xml": shared });
    },
    /limit is 200 MB/,
  ],
  [
    "one long name around many fields",
    () => JSON.stringify([{ ["x".repeat(10_000)]: { ...Array(2000).fill(1) } }]),
    /names .* too long/,
  ],
]) {
  test(`a small file that would grow by ${what} is refused`, () =>
    assert.rejects(open(make()), message));
}
