/** The three kinds of control: a slider with a box to type in, a menu, and a switch. */

import { minIndex } from "d3-array";
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { complain, desk, store } from "../state.js";

/**
 * @import { Scene, Value } from "../scene/schema.js"
 *
 * @typedef {{ value: Value, words?: string | null, group?: string }} Option
 *
 * @typedef {object} Field
 * @property {string} id
 * @property {string} label
 * @property {string} [code] The Python name.
 * @property {string} [help]
 * @property {unknown} value
 */

/** @param {Event} event */
const control = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);

/** @param {Field} field */
const caption = ({ id, label, code }) =>
  html`<label for=${id}>${label}${code ? html` <code>${code}</code>` : nothing}</label>`;

/** @param {Field} field */
const helpText = ({ id, help }) =>
  help ? html`<p class="help" id="${id}-help">${help}</p>` : nothing;

/** @param {Field} field */
const describedBy = ({ id, help }) => (help ? `${id}-help` : nothing);

/** @param {unknown} value @param {Option[]} options */
const wordsFor = (value, options) =>
  options.find((option) => option.value === value)?.words ?? String(value ?? "None");

/** "1,000" could be one or a thousand, so a comma counts only where it is plainly a decimal one. @param {string} text */
export function readNumber(text) {
  const plain = text
    .trim()
    .replace("−", "-")
    .replace(/^(-?0|-?\d*(?=,(?:\d{1,2}|\d{4,})$)),/, "$1.");
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) ? Number(plain) : Number.NaN;
}

/**
 * A drag is one step in the history. Any value can be typed, not only the slider's stops.
 * @param {Field & { options: Option[], apply: (value: any) => Scene, unit?: string, history?: Pick<typeof store, "set" | "preview" | "commit"> }} field `apply` may throw.
 */
export function slider(field) {
  const { id, label, value, options, apply, unit = "", history = store } = field;
  const exact = options.findIndex((option) => option.value === value);
  const position =
    exact >= 0
      ? exact
      : minIndex(options, (option) => Math.abs(Number(option.value ?? Number.NaN) - Number(value)));
  const words =
    exact >= 0 && options[exact].words ? wordsFor(value, options) : wordsFor(value, []) + unit;

  /** @param {Event} event */
  function typed(event) {
    const text = control(event).value.trim();
    const named = options.find((option) =>
      [option.words, wordsFor(option.value, [])].some(
        (name) => name?.toLowerCase() === text.toLowerCase(),
      ),
    );
    const number = readNumber(unit ? text.replace(unit, "") : text);
    try {
      if (!named && !Number.isFinite(number))
        throw new Error(`${label} needs a number such as 1500 or 0.5, not "${text}".`);
      history.set(apply(named ? named.value : number));
      desk.update({ message: null });
    } catch (problem) {
      control(event).value = words;
      complain(problem);
    }
  }

  return html`
    <div class="field slider">
      ${caption(field)}
      <input class="value" type="text" aria-label="${label}, as a number" autocomplete="off" .value=${words} @change=${typed}>
      <input
        id=${id}
        type="range"
        max=${options.length - 1}
        aria-valuetext=${words}
        aria-describedby=${describedBy(field)}
        .value=${live(String(Math.max(position, 0)))}
        @input=${(/** @type {Event} */ event) => history.preview(apply(options[control(event).valueAsNumber].value))}
        @change=${() => history.commit()}
        @pointerup=${() => history.commit()}
      >
      ${helpText(field)}
    </div>
  `;
}

/** @param {Field & { options: Option[], choose: (value: any) => void }} field */
export function menu(field) {
  const { id, value, choose } = field;
  const listed = field.options.some((option) => option.value === value);
  /** @type {Option[]} */
  const options = listed
    ? field.options
    : [...field.options, { value: /** @type {Value} */ (value) }];
  /** @param {Option[]} some */
  const items = (some) =>
    repeat(
      some,
      (option) => option.value,
      (option) =>
        html`<option value=${String(option.value)} .selected=${live(option.value === value)}>${wordsFor(option.value, options)}</option>`,
    );
  const groups = [...new Set(options.map((option) => option.group))].map((group) => {
    const members = items(options.filter((option) => option.group === group));
    return group ? html`<optgroup label=${group}>${members}</optgroup>` : members;
  });
  /** @param {Event} event */
  const changed = (event) =>
    choose(options.find((option) => String(option.value) === control(event).value)?.value);
  return html`
    <div class="field menu">
      ${caption(field)}
      <select id=${id} aria-describedby=${describedBy(field)} @change=${changed}>${groups}</select>
      ${helpText(field)}
    </div>
  `;
}

/** @param {Field & { choose: (value: boolean) => void }} field */
export function toggle(field) {
  return html`
    <div class="field toggle">
      <input
        id=${field.id}
        type="checkbox"
        aria-describedby=${describedBy(field)}
        .checked=${live(Boolean(field.value))}
        @change=${(/** @type {Event} */ event) => field.choose(control(event).checked)}
      >
      ${caption(field)}${helpText(field)}
    </div>
  `;
}

/** @param {number[]} values */
export const stops = (values) => values.map((value) => ({ value }));

/** @param {string} name @param {number} value @param {number} low @param {number} high */
export function within(name, value, low, high, whole = false) {
  if (value >= low && value <= high && (!whole || Number.isInteger(value))) return value;
  throw new Error(
    `${name} must be a ${whole ? "whole " : ""}number from ${low} to ${high}, not ${value}.`,
  );
}
