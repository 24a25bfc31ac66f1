/** A view's sliders, menus and switches. */

import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { menu, slider, toggle } from "../../panels/fields.js";
import { engine, store } from "../../state.js";
import { optionsOf, setOptions, withOptions } from "./figure.js";

/**
 * @import { ViewEntry } from "../../catalogue.js"
 * @import { Scene, Value } from "../../scene/schema.js"
 * @import { Control, Figure } from "./figure.js"
 */

const replace = (/** @type {Scene} */ scene) => store.replace(scene);
const NO_HISTORY = { set: replace, preview: replace, commit() {} };

/** @param {ViewEntry} view @param {Figure | null | undefined} figure */
export function controlsOf(view, figure) {
  const all = [...view.controls, ...(figure?.controls ?? [])];
  return [...new Map(all.map((control) => [control.name, control])).values()];
}

/** @param {ViewEntry} view @param {Figure | null} figure */
export function drawControls(view, figure) {
  const controls = controlsOf(view, figure);
  const [given, used] = [optionsOf(view), figure?.options ?? {}];
  /** The user's value shows at once, unless it is not among this data's choices. @param {string} name */
  const current = (name) => {
    const control = controls.find((each) => each.name === name);
    if (name in given && (!control || offers(control, given[name])))
      return given[name] ?? used[name] ?? null;
    return name in used ? used[name] : view.defaults[name];
  };
  const shown = controls.filter(
    ({ control, options, when, needs }) =>
      (control === "switch" || options.length > 0) &&
      when.every(({ name, values }) => values.some((value) => value === current(name))) &&
      (needs === null || engine.fit?.traits?.includes(needs)),
  );
  /** @param {boolean} more */
  const fields = (more) =>
    repeat(
      shown.filter((control) => control.more === more),
      ({ name }) => name,
      (control) => field(view, control, current(control.name)),
    );
  return html`
    ${fields(false)}
    ${shown.some(({ more }) => more) ? html`<details><summary>More</summary>${fields(true)}</details>` : nothing}
  `;
}

/** @param {Control} control @param {unknown} given */
function offers({ control, options }, given) {
  if (control === "switch" || options.some(({ value }) => value === given)) return true;
  const stops = options.map(({ value }) => value).filter((value) => typeof value === "number");
  return (
    control === "slider" &&
    stops.some((stop) => stop <= Number(given)) &&
    stops.some((stop) => stop >= Number(given))
  );
}

/** @param {ViewEntry} view @param {Control} control @param {unknown} value */
function field(view, { control, name, label, help, options }, value) {
  const shared = { id: `option-${name}`, label, help, options, value };
  const choose = (/** @type {Value} */ chosen) => setOptions(view, { [name]: chosen });
  if (control !== "slider") return (control === "menu" ? menu : toggle)({ ...shared, choose });
  const stops = options.map((stop) => stop.value).filter((stop) => typeof stop === "number");
  const [low, high, whole] = [
    Math.min(...stops),
    Math.max(...stops),
    stops.every(Number.isInteger),
  ];
  /** @param {Value} chosen */
  const apply = (chosen) => {
    const fits = typeof chosen !== "number" || (chosen >= low && chosen <= high);
    if (!fits || (whole && typeof chosen === "number" && !Number.isInteger(chosen)))
      throw new Error(`${label} needs a ${whole ? "whole " : ""}number from ${low} to ${high}.`);
    return withOptions(view, { [name]: chosen });
  };
  return slider({ ...shared, apply, history: NO_HISTORY });
}
