/** From a lesson's Markdown to its steps. docs/writing-lessons.md describes the format. */

import { parseCondition } from "./condition.js";
import { atLine, Mistake } from "./mistake.js";
import { missingControls } from "./needed-controls.js";
import { readScene } from "./scenes.js";
import { markdown, toHtml } from "./text.js";

/**
 * @import { Scene } from "../../scene/schema.js"
 * @import { Condition } from "./condition.js"
 * @import { Draft } from "./scenes.js"
 * @import { Token } from "./text.js"
 *
 * @typedef {{ title: string, line: number, tokens: Token[] }} Section
 * @typedef {{ line: number, html: string, scene: Scene, claims: Condition[] }} Part
 * @typedef {{ html: string, right: boolean, why: string }} Choice
 * @typedef {{ html: string, choices: Choice[], reveal: Part }} Question
 * @typedef {{ line: number, html: string, goal: Condition[], hint: string, solution: Part }} Task
 * @typedef {Part & { title: string, question?: Question, task?: Task }} Step
 * @typedef {{ title: string, summary: string, steps: Step[] }} Lesson
 */

export const MOST_BYTES = 200_000;
const MOST_STEPS = 50;
const MOST_CONDITIONS = 30;
const SUBHEADINGS = ["Question", "Task", "Hint", "Solution"];
const CODE = ["", "text", "python"];
const BOX = /^\[([ xX])\] +/;

/** Split at the headings of one rank. The first section is what comes before them. @param {Token[]} tokens @param {string} tag */
function sections(tokens, tag) {
  /** @type {Section[]} */
  const found = [{ title: "", line: lineOf(tokens[0]), tokens: [] }];
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i];
    if (token.type === "heading_open" && token.tag === tag && token.level === 0) {
      found.push({ title: tokens[i + 1].content, line: lineOf(token), tokens: [] });
      i += 2;
    } else found[found.length - 1].tokens.push(token);
  }
  return found;
}

/** @param {Token | undefined} token */
const lineOf = (token) => (token?.map?.[0] ?? 0) + 1;

/** A section's text, and its fenced blocks by kind. @param {Token[]} tokens @param {string[]} kinds */
function sorted(tokens, kinds) {
  /** @type {Record<string, Token | undefined>} */
  const blocks = {};
  const text = tokens.filter((token) => {
    const info = token.info.trim();
    if (token.type !== "fence" || CODE.includes(info)) return true;
    const kind = info === "scene new" ? "scene" : info;
    if (!kinds.includes(kind)) {
      const known = [...kinds, ...CODE.slice(1)].join(", ");
      throw new Mistake(
        lineOf(token),
        `A block here is one of ${known}, not "${kind.slice(0, 40)}".`,
      );
    }
    if (blocks[kind]) throw new Mistake(lineOf(token), `There is a ${kind} block here already.`);
    blocks[kind] = token;
    return false;
  });
  return { html: toHtml(text), blocks };
}

/** @param {Token | undefined} block */
function conditionsIn(block) {
  const lines = (block?.content.split("\n") ?? [])
    .map((text, i) => ({ text: text.trim(), line: lineOf(block) + 1 + i }))
    .filter(({ text }) => text && !text.startsWith("#"));
  if (lines.length > MOST_CONDITIONS)
    throw new Mistake(lineOf(block), `A block can have at most ${MOST_CONDITIONS} conditions.`);
  return lines.map(({ text, line }) => atLine(line, () => parseCondition(text, line)));
}

/** @param {Token[]} item What is inside one item of the list. @returns {Choice} */
function choiceFrom(item) {
  const first = item.find(({ type }) => type === "inline");
  const [head, ...rest] = first?.content.split("\n") ?? [""];
  const line = lineOf(first ?? item[0]);
  const box = BOX.exec(head);
  if (!box) throw new Mistake(line, 'A choice starts with "- [ ]", or "- [x]" if it is right.');
  /** @param {string} text @param {number} at */
  const inline = (text, at) =>
    toHtml(
      markdown.parseInline(text, {}).map((token) => Object.assign(token, { map: [at - 1, at] })),
    );
  const why = inline(rest.join("\n").trim(), line + 1) + toHtml(item.slice(4, -1));
  if (!why) throw new Mistake(line, "A choice needs an explanation, on an indented line below it.");
  return { html: inline(head.slice(box[0].length), line), right: box[1] !== " ", why };
}

/** Reads the steps in order, since each scene builds on the one before. */
class StepReader {
  /** @type {{ draft: Draft, scene: Scene } | undefined} */
  #latest;

  /** @param {Section} section @returns {Part} */
  #part({ tokens, line }) {
    const { html, blocks } = sorted(tokens, ["scene", "claims"]);
    const { scene: block } = blocks;
    if (block) {
      const before = block.info.includes("new") ? {} : (this.#latest?.draft ?? {});
      this.#latest = atLine(lineOf(block), () => readScene(block.content, lineOf(block), before));
    }
    if (!this.#latest) throw new Mistake(line, "The first step needs a scene block.");
    return { line, html, scene: this.#latest.scene, claims: conditionsIn(blocks.claims) };
  }

  /** @param {Section} section @returns {Question} */
  #question({ tokens, line }) {
    const start = tokens.findIndex(
      ({ type, level }, i) =>
        type === "bullet_list_open" && level === 0 && BOX.test(tokens[i + 3]?.content),
    );
    const end = tokens.findIndex(({ level }, i) => i > start && level === 0);
    const list = start < 0 ? [] : tokens.slice(start + 1, end);
    const edges = list.flatMap(({ level }, i) => (level === 1 ? i : []));
    const choices = edges.flatMap((from, i) =>
      i % 2 ? [] : choiceFrom(list.slice(from, edges[i + 1] + 1)),
    );
    if (choices.length < 2 || !choices.some(({ right }) => right))
      throw new Mistake(line, 'A question needs two or more choices, with "- [x]" on a right one.');
    const { html } = sorted(tokens.slice(0, start), []);
    return {
      html,
      choices,
      reveal: this.#part({ title: "", line, tokens: tokens.slice(end + 1) }),
    };
  }

  /** @param {Record<string, Section | undefined>} parts @param {Scene} start @returns {Task | undefined} */
  #task({ Task: task, Hint: hint, Solution: solved }, start) {
    const any = task ?? hint ?? solved;
    if (!any) return undefined;
    if (!task || !solved)
      throw new Mistake(any.line, 'A task needs "### Task" and "### Solution".');
    const { html, blocks } = sorted(task.tokens, ["goal"]);
    const goal = conditionsIn(blocks.goal);
    if (!goal.length) throw new Mistake(task.line, "A task needs a goal block with a condition.");
    const solution = this.#part(solved);
    if (solution.scene === start) throw new Mistake(solved.line, "A solution needs a scene block.");
    const missing = missingControls(start, solution.scene).join(", ");
    if (missing)
      throw new Mistake(
        solved.line,
        `The solution needs what the step hides or locks: ${missing}.`,
      );
    return { line: task.line, html, goal, hint: sorted(hint?.tokens ?? [], []).html, solution };
  }

  /** @param {Section} section @returns {Step} */
  step({ title, line, tokens }) {
    const [opening, ...rest] = sections(tokens, "h3");
    let place = -1;
    for (const each of rest) {
      if (SUBHEADINGS.indexOf(each.title) <= place)
        throw new Mistake(each.line, `A step's headings are, in order: ${SUBHEADINGS.join(", ")}.`);
      place = SUBHEADINGS.indexOf(each.title);
    }
    const parts = Object.fromEntries(rest.map((each) => [each.title, each]));
    const first = this.#part({ ...opening, line });
    const question = parts.Question && this.#question(parts.Question);
    return {
      ...first,
      title,
      question,
      task: this.#task(parts, (question?.reveal ?? first).scene),
    };
  }
}

/** The title, the summary and the steps' sections, unread. @param {string} text */
export function outline(text) {
  if (text.length > MOST_BYTES) throw new Error("A lesson can be at most 200 kB.");
  const tokens = markdown.parse(text.replace(/^\uFEFF/, ""), {});
  if (tokens[0]?.tag !== "h1")
    throw new Mistake(lineOf(tokens[0]), 'A lesson starts with "# " and its title.');
  const [summary, ...steps] = sections(tokens.slice(3), "h2");
  if (!steps.length) throw new Mistake(1, 'A lesson needs a step, which starts with "## ".');
  if (steps.length > MOST_STEPS)
    throw new Mistake(steps[MOST_STEPS].line, `A lesson can have at most ${MOST_STEPS} steps.`);
  return { title: tokens[1].content, summary: sorted(summary.tokens, []).html, steps };
}

/** Throws an Error that gives the line of the first mistake. @param {string} text @returns {Lesson} */
export function parseLesson(text) {
  const { steps, ...head } = outline(text);
  const reader = new StepReader();
  return { ...head, steps: steps.map((section) => reader.step(section)) };
}
