/** Workbooks for the tests of the reader. */

import { strToU8, zipSync } from "../../web/node_modules/fflate/esm/index.mjs";

/** The parts of a workbook whose sheets have these rows of XML. */
export function partsOf(sheets) {
  const names = Object.keys(sheets);
  const each = (write) => names.map((name, index) => write(name, index + 1)).join("");
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const files = {
    "xl/workbook.xml": `<workbook xmlns:r="${type}"><sheets>${each((name, n) => `<sheet name="${name}" sheetId="${n}" r:id="r${n}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, n) => `<Relationship Id="r${n}" Type="${type}/worksheet" Target="worksheets/${n}.xml"/>`)}</Relationships>`,
    "xl/styles.xml":
      '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
  };
  for (const [index, name] of names.entries()) {
    const rows = sheets[name].map((cells) => `<row>${cells}</row>`).join("");
    files[`xl/worksheets/${index + 1}.xml`] =
      `<worksheet><sheetData>${rows}</sheetData></worksheet>`;
  }
  return files;
}

export const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, xml]) => [path, strToU8(xml)])), {
    mtime: "2024-01-01",
  });
export const workbook = (sheets) => zip(partsOf(sheets));
export const word = (at, text) => `<c r="${at}" t="str"><v>${text}</v></c>`;
export const number = (at, value, style = 0) => `<c r="${at}" s="${style}"><v>${value}</v></c>`;
