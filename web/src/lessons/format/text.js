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

/** @param {string} formula @param {boolean} displayMode */
function typeset(formula, displayMode) {
  if (formula.length > LONGEST_FORMULA)
    throw new Error(`A formula can have at most ${LONGEST_FORMULA} characters.`);
  const refused = REFUSED.exec(formula);
  if (refused) throw new Error(`A formula cannot use ${refused[0]}.`);
  return temml.renderToString(formula, {
    displayMode,
    throwOnError: true,
    trust: false,
    maxSize: [20, 200],
  });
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
