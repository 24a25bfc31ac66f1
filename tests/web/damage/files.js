/** A small table in every format, and its damaged forms. */

import { number, partsOf, word, zip } from "../workbooks.js";
import { damagedBytes, damagedValue, fc } from "./damage.js";

const NAMES = ["id", "size", "price", "day", "town", "note", "class"];
const ROWS = Array.from({ length: 12 }, (_, i) => [
  i + 1,
  i % 5 ? 1.5 * i : null,
  `$${i},250.00`,
  `${i + 9}/3/2024 9:3${i % 10}`,
  ["Köln", "Ely", "ely"][i % 3],
  `It is "row", number ${i} here`,
  ["AA", "Aa", "aa"][i % 3],
]);
const TABLE = [NAMES, ...ROWS];
const RECORDS = ROWS.map((row) => Object.fromEntries(row.map((cell, i) => [NAMES[i], cell])));

const quoted = (cell) => (/[", ]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : (cell ?? ""));
const lines = (rows, spell, mark) => rows.map((row) => row.map(spell).join(mark)).join("\n");
const padded = (cell) => String(cell ?? "").padEnd(32);
const ARFF = `% towns\n@relation r\n${NAMES.map((name, i) => `@attribute '${name}' ${i === 6 ? "{AA,Aa,aa}" : "string"}\n`).join("")}@data\n${lines(ROWS, (cell) => (cell === null ? "?" : `'${cell}'`), ", ")}`;

const cellAt = (row) => (cell, i) =>
  (typeof cell === "string" ? word : number)(`${"ABCDEFG"[i]}${row + 1}`, cell ?? "", row % 2);
const PARTS = partsOf({
  Cover: [word("A1", "Report")],
  Towns: TABLE.map((row, place) => row.map(cellAt(place)).join("")),
});
const SHAPES = [
  RECORDS,
  TABLE,
  { columns: NAMES, data: ROWS },
  Object.fromEntries(NAMES.map((name, i) => [name, ROWS.map((row) => row[i])])),
];
const CSV = lines(TABLE, quoted, ",");

export const DAMAGED = {
  CSV: damagedBytes(CSV, `Title\r\n\r\n${lines(TABLE, quoted, ";")}\r\nTotal;9`),
  "other encodings": damagedBytes(
    Buffer.from(`\ufeff${CSV}`, "utf16le"),
    Buffer.from(CSV, "latin1"),
  ),
  TSV: damagedBytes(lines(ROWS, String, "\t")),
  "aligned text": damagedBytes(lines(TABLE, padded, ""), lines(TABLE, quoted, " ")),
  "JSON text": damagedBytes(
    ...SHAPES.map((shape) => JSON.stringify(shape)),
    RECORDS.map((record) => JSON.stringify(record)).join("\n"),
  ),
  "JSON values": damagedValue(...SHAPES).map((value) => Buffer.from(JSON.stringify(value) ?? "")),
  ARFF: damagedBytes(ARFF),
  "XLSX archive": damagedBytes(zip(PARTS)),
  "XLSX parts": fc.oneof(
    ...Object.entries(PARTS).map(([path, xml]) =>
      damagedBytes(xml).map((bytes) => zip({ ...PARTS, [path]: bytes.toString() })),
    ),
  ),
};
