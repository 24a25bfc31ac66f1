/** Weka's format: a line that declares each column, and then rows between commas. */

import { checkMatches, Refusal } from "../limits.js";
import { splitFields, toLine } from "./fields.js";

const ATTRIBUTE = /^[ \t]*@attribute\s+(?:'((?:\\.|[^'\\])*)'|"([^"]*)"|([^\s{]+))\s*(\S*)/gim;
const QUOTED_OR_PADDED =
  /(?<!\\)(?:'((?:\\.|[^'\\\n])*)'|"((?:\\.|[^"\\\n])*)")|(?<! ) *, *|^[ \t]+|%.*/gm;

/**
 * @param {string} text
 * @param {string} name
 */
export function readArff(text, name) {
  const start = /^[ \t]*@data\b.*\n?/im.exec(text);
  const attributes = [...text.slice(0, start?.index ?? 0).matchAll(ATTRIBUTE)];
  if (!start || !attributes.length) {
    throw new Refusal(`"${name}" is an ARFF file without its @attribute or @data lines. Add them.`);
  }
  const data = text.slice(start.index + start[0].length);
  if (/^[ \t]*\{/m.test(data) || attributes.some((match) => /^relational$/i.test(match[4]))) {
    throw new Refusal(
      `"${name}" is a sparse or relational ARFF file. Save it as CSV and open that.`,
    );
  }
  checkMatches(data, /^[ \t]*[^\s%]/gm, name, attributes.length);
  const names = attributes.map(([, single, double, bare]) => unescaped(single ?? double ?? bare));
  return {
    text: `${toLine(names)}\n${splitFields(asCsv(data), { delimiter: "," }, name)}`,
    headerRow: 1,
    categories: attributes.flatMap((match, place) => (match[4].startsWith("{") ? [place] : [])),
  };
}

/** ARFF has two kinds of quote, backslash escapes, padding and comments. @param {string} data */
function asCsv(data) {
  return data.replace(QUOTED_OR_PADDED, (piece, single, double) => {
    const quoted = single ?? double;
    if (quoted !== undefined) return `"${unescaped(quoted).replaceAll('"', '""')}"`;
    return piece.trim() === "," ? "," : "";
  });
}

/** @param {string} text */
const unescaped = (text) => text.replace(/\\[nrt]/g, " ").replace(/\\(.)/g, "$1");
