/** A line such as `expected >= best - 2%` as a tree, which `pyml.lab.lessons.conditions` judges. */

import { catalogue } from "../../catalogue.js";
import { isControl } from "../../scene/controls.js";
import { QUANTITIES } from "./quantities.js";

/**
 * @typedef {{ value: number | string | boolean | null } | { name: string } | { op: string, of: Tree[] }} Tree
 * @typedef {{ line: number, text: string, tree: Tree, names: string[] }} Condition
 */

const LONGEST = 300;
const WORD = /"[^"]*"|\d+(?:\.\d+)?(?:e-?\d+)?%?|[a-z_][\w.]*|[<>!]=|\S/gi;
const COMPARISONS = ["<", "<=", ">", ">=", "=", "!=", "~", "has"];
const CONSTANTS = new Map(Object.entries({ true: true, false: false, none: null }));

/** @param {string} word A number, such as 12.5%. */
function readNumber(word) {
  const [, digits, decimals = "", power = "0", percent] =
    /^(\d+)(?:\.(\d+))?(?:e(-?\d+))?(%)?$/i.exec(word) ?? [];
  const exponent = Number(power) - decimals.length - (percent ? 2 : 0);
  const value = Number(`${digits}${decimals}e${exponent}`);
  if (!Number.isFinite(value)) throw new Error(`"${word}" is not a number that can be used.`);
  return { value, halfDigit: 10 ** exponent / 2 };
}

/** @param {string} name */
function checkName(name) {
  const [head, ...rest] = name.split(".");
  if (!Object.hasOwn(QUANTITIES, head) || Boolean(QUANTITIES[head].family) !== rest.length > 0) {
    const known = Object.entries(QUANTITIES).map(([key, { family }]) => key + (family ? ".…" : ""));
    throw new Error(
      `"${name}" is not a quantity. Put text in quotes, or use: ${known.join(", ")}.`,
    );
  }
  if (head === "settings" && !isControl(name)) throw new Error(`No model has "${name}".`);
  if (head === "option" && !catalogue.views.some((view) => Object.hasOwn(view.defaults, rest[0])))
    throw new Error(`No view has "${name}".`);
  if (head === "cell" && !/^cell(\.\d+){2,3}$/.test(name))
    throw new Error(`Write a cell as cell.ROW.COLUMN, not "${name}".`);
  if (head === "fitted" && !/^fitted\.[a-z]\w*_(\.\d+)*$/i.test(name))
    throw new Error(`Write a fitted attribute like fitted.coef_.0, not "${name}".`);
}

class Reader {
  /** @type {Set<string>} */
  names = new Set();

  /** @param {string} text */
  constructor(text) {
    /** @type {string[]} */
    this.words = text.replaceAll("−", "-").match(WORD) ?? [];
  }

  /** @param {string[]} wanted */
  take(...wanted) {
    return wanted.includes(this.words[0]) ? this.words.shift() : undefined;
  }

  /** @param {string} what @returns {never} */
  expected(what) {
    const [word] = this.words;
    throw new Error(
      `The condition needs ${what} ${word ? `in place of "${word}"` : "at its end"}.`,
    );
  }

  /** @param {string[]} ops @param {() => Tree} part */
  chain(ops, part) {
    let tree = part();
    for (let op = this.take(...ops); op; op = this.take(...ops)) tree = { op, of: [tree, part()] };
    return tree;
  }

  /** @returns {Tree} */
  comparison() {
    const left = this.sum();
    const op = this.take(...COMPARISONS) ?? this.expected(`one of ${COMPARISONS.join(" ")}`);
    if (op !== "~") return { op, of: [left, this.sum()] };
    const sign = this.take("-") ? -1 : 1;
    if (!/^\d/.test(this.words[0] ?? "")) this.expected("a number");
    const { value, halfDigit } = readNumber(this.words.shift() ?? "");
    return { op, of: [left, { value: sign * value }, { value: halfDigit }] };
  }

  /** @returns {Tree} */
  sum() {
    return this.chain(["+", "-"], () => this.chain(["*", "/"], () => this.term()));
  }

  /** @returns {Tree} */
  term() {
    if (this.take("-")) return { op: "-", of: [{ value: 0 }, this.term()] };
    if (this.take("abs")) return { op: "abs", of: [this.term()] };
    if (this.take("(")) {
      const inside = this.sum();
      return this.take(")") ? inside : this.expected('")"');
    }
    if (!/^(\w|".*")/.test(this.words[0] ?? "")) this.expected("a quantity or a value");
    const word = this.words.shift() ?? "";
    if (word.startsWith('"')) return { value: word.slice(1, -1) };
    if (/^\d/.test(word)) return { value: readNumber(word).value };
    const constant = CONSTANTS.get(word);
    if (constant !== undefined) return { value: constant };
    checkName(word);
    this.names.add(word);
    return { name: word };
  }
}

/** @param {string} text @param {number} line @returns {Condition} */
export function parseCondition(text, line) {
  if (text.length > LONGEST) throw new Error(`A condition can have at most ${LONGEST} characters.`);
  const reader = new Reader(text);
  const tree = reader.chain(["or"], () => reader.comparison());
  if (reader.words.length) reader.expected('a new line or "or"');
  return { line, text, tree, names: [...reader.names] };
}
