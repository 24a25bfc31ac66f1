/** A lesson's text as HTML that runs nothing and loads nothing. */

import { tex } from "@mdit/plugin-tex";
import MarkdownIt from "markdown-it";
import temml from "temml";
import { atLine, Mistake } from "./mistake.js";

const LONGEST_FORMULA = 1000;
const LINK = /^(https?:\/\/|#(lesson|scene)=)/i;
// A macro that doubles its argument can fill the memory, and so can alignat's count of columns.
const REFUSED =
  /\\([egx]?def|(future)?let|(re)?newcommand|providecommand|href|url|includegraphics|(eq)?ref|label)(?![a-z])|align(ed)?at/i;

// These write their argument out twice or more, which multiplies when they hold each other.
const BRACE_OR_COPIER = /\\(?:cancelto|(?:math)?llap|equilibrium(?:Left|Right))|\\.|[{}]/g;
const MOST_COPIER_LEVELS = 3;

/** @param {string} formula */
function checkCopiers(formula) {
  const levels = new Set();
  let depth = 0;
  for (const [piece] of formula.matchAll(BRACE_OR_COPIER)) {
    if (piece.length === 1) depth += piece === "{" ? 1 : -1;
    else if (piece.length > 2 && levels.add(depth).size > MOST_COPIER_LEVELS)
      throw new Error(`A formula can nest ${piece} at most ${MOST_COPIER_LEVELS} deep.`);
  }
}

/** @param {string} formula @param {boolean} displayMode */
function typeset(formula, displayMode) {
  if (formula.length > LONGEST_FORMULA)
    throw new Error(`A formula can have at most ${LONGEST_FORMULA} characters.`);
  const refused = REFUSED.exec(formula);
  if (refused) throw new Error(`A formula cannot use ${refused[0]}.`);
  checkCopiers(formula);
  try {
    return temml.renderToString(formula, {
      displayMode,
      throwOnError: true,
      trust: false,
      maxSize: [20, 200],
    });
  } catch (problem) {
    const [, command] = /function name: (\\\w{1,40})/.exec(String(problem)) ?? [];
    const advice = command ? `${command} is not known` : "check its commands and braces";
    throw new Error(`The formula "${formula.trim().slice(0, 40)}" cannot be typeset: ${advice}.`);
  }
}

export const markdown = new MarkdownIt({ html: false }).use(tex, { render: typeset });
// Every link is recognised, so that a refused one is reported and not left as stray text.
markdown.validateLink = () => true;

/** @typedef {ReturnType<typeof markdown.parse>[number]} Token */

/** @param {Token} token */
function admit(token) {
  if (token.type === "image") throw new Error("A lesson cannot hold images.");
  if (token.type === "math_inline") typeset(token.content, false);
  if (token.type === "math_block") typeset(token.content, true);
  if (token.type !== "link_open") return;
  const address = String(token.attrGet("href"));
  if (!LINK.test(address))
    throw new Error("A link must start with https://, http://, #lesson= or #scene=.");
  if (address.startsWith("#")) return;
  token.attrSet("target", "_blank");
  token.attrSet("rel", "noopener noreferrer");
}

/** @param {Token[]} tokens */
export function toHtml(tokens) {
  let line = 1;
  for (const token of tokens) {
    if (token.map) line = token.map[0] + 1;
    if (token.type === "heading_open") throw new Mistake(line, "A heading cannot go here.");
    for (const part of [token, ...(token.children ?? [])]) {
      atLine(line, () => admit(part));
      if (part.type.endsWith("break")) line++;
    }
  }
  return markdown.renderer.render(tokens, markdown.options, {});
}
