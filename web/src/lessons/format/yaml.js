/** A block of YAML as a value, or a mistake on its line. */

import { isScalar, Lexer, LineCounter, Parser, parseDocument, visit } from "yaml";
import { Mistake } from "./mistake.js";

const DEEPEST = 20;

/** By the parser's code for the error. @type {Record<string, string>} */
const ADVICE = {
  BAD_INDENT: "Check its indentation, and that its brackets are closed",
  TAB_AS_INDENT: "Indent with spaces, not tabs",
  BLOCK_AS_IMPLICIT_KEY: "Give each field its own line, and put quotes around text with a colon",
  MISSING_CHAR: "A quote, bracket, comma or colon is missing",
};

/** Building the value takes a call for each level, so the levels are counted first. @param {string} text */
function isTooDeep(text) {
  const parser = new Parser();
  for (const piece of new Lexer().lex(text)) {
    Array.from(parser.next(piece));
    if (parser.stack.length > DEEPEST) return true;
  }
  return false;
}

/** @param {string} text @param {number} line That of the opening fence. */
export function readYaml(text, line) {
  if (isTooDeep(text)) throw new Mistake(line, `A scene can be nested at most ${DEEPEST} deep.`);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, {
    lineCounter,
    prettyErrors: false,
    logLevel: "error",
    stringKeys: true,
    uniqueKeys: false, // its search takes time that grows with the square of their number
  });
  const lineAt = (/** @type {number} */ offset) => line + lineCounter.linePos(offset).line;
  const [error] = document.errors;
  if (error) {
    const advice = ADVICE[error.code] ?? "Check its brackets, quotes and indentation";
    throw new Mistake(lineAt(error.pos[0]), `The scene is not YAML. ${advice}.`);
  }
  visit(document, {
    Map(_, { items }) {
      const seen = new Set();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value))
          throw new Mistake(lineAt(key.range?.[0] ?? 0), "The scene gives this field twice.");
        seen.add(key.value);
      }
    },
    Alias() {
      throw new Mistake(
        line,
        "A scene cannot use an alias, which starts with *. Write the value out.",
      );
    },
  });
  return { value: document.toJS(), document, lineAt };
}
