import Papa from "papaparse";

const BYTE_ORDER_MARK = "\ufeff"; // without it, Excel does not read the file as UTF-8
// What a spreadsheet would run. A dash alone is not, nor a signed number however a file spells it.
const FORMULA = /^(?!-$|[-+]\p{Sc}?[.,]?\d[\d.,'’\p{Zs}]*([eE][-+]?\d+)?[%\p{Sc}]?$)[=+\-@\t\r]/u;

/**
 * A CSV file. Text that looks like a formula gets a leading apostrophe. null and NaN are empty cells.
 * @param {string[]} names
 * @param {ArrayLike<string | number | boolean | null>[]} columns
 */
export function toCsv(names, columns) {
  const rows = Array.from({ length: columns[0]?.length ?? 0 }, (_, row) =>
    columns.map((column) => (Number.isNaN(column[row]) ? null : column[row])),
  );
  const text = Papa.unparse([names, ...rows], { escapeFormulae: FORMULA });
  return new Blob([BYTE_ORDER_MARK, text, "\r\n"], { type: "text/csv;charset=utf-8" });
}
