/** The table of ticks that says which controls an embed shows and which it locks. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { findModel } from "../catalogue.js";
import { CONTROLS, isLocked, isShown } from "../scene/controls.js";

/**
 * @import { Controls } from "../scene/controls.js"
 * @import { Scene } from "../scene/schema.js"
 * @typedef {{ name: string, label: string }} Part
 * @typedef {Part & { parts: Part[] }} Group
 */

const NEVER_LOCKED = ["scores", "header"];

/** @param {Scene} scene @returns {Group[]} */
function groupsOf(scene) {
  const settings = (findModel(scene.model.name)?.settings ?? []).map(({ name, label }) => ({
    name: `settings.${name}`,
    label,
  }));
  const all = [
    ...Object.entries(CONTROLS).map(([name, label]) => ({ name, label })),
    ...settings,
    { name: "settings.scale", label: "Standardise" },
  ];
  return all
    .filter(({ name }) => !name.includes("."))
    .map((group) => ({
      ...group,
      parts: all.filter(({ name }) => name.startsWith(`${group.name}.`)),
    }));
}

/** @param {Group} group */
const namesIn = ({ name, parts }) => (parts.length ? parts.map((part) => part.name) : [name]);

/** @param {Scene} scene @param {Controls} controls @param {(controls: Controls) => void} choose */
export function ticks(scene, controls, choose) {
  const groups = groupsOf(scene);
  const holds = { show: isShown, lock: isLocked };

  /** A group whose parts are all ticked goes by its own name. @param {keyof Controls} list @param {string[]} changed @param {boolean} on */
  function tick(list, changed, on) {
    const names = groups.flatMap((group) => {
      const ticked = namesIn(group).filter((name) =>
        changed.includes(name) ? on : holds[list](controls, name),
      );
      return ticked.length === namesIn(group).length ? group.name : ticked;
    });
    choose({ ...controls, [list]: names });
  }

  /** @param {keyof Controls} list @param {string} label @param {string[]} names */
  function box(list, label, names) {
    const count = names.filter((name) => holds[list](controls, name)).length;
    const all = count === names.length;
    const hidden = !names.some((name) => isShown(controls, name));
    return html`<input type="checkbox" aria-label="${list === "show" ? "Show" : "Lock"}: ${label}" .checked=${live(all)} .indeterminate=${live(count > 0 && !all)} ?disabled=${list === "lock" && hidden} @change=${() => tick(list, names, !all)}>`;
  }

  /** @param {Part} part @param {string[]} names */
  const boxes = ({ name, label }, names) =>
    html`${box("show", label, names)}${NEVER_LOCKED.includes(name.split(".")[0]) ? nothing : box("lock", label, names)}`;

  /** @param {Part} part */
  const row = (part) =>
    html`<div class="tick-row"><span>${part.label}</span>${boxes(part, [part.name])}</div>`;

  /** @param {Group} group */
  const folded = (group) => html`
    <div class="tick-row">
      <details><summary>${group.label}</summary>${group.parts.map(row)}</details>
      ${boxes(group, namesIn(group))}
    </div>
  `;

  return html`
    <div class="ticks" role="group" aria-label="Controls">
      <div class="tick-row about" aria-hidden="true"><span></span><span>Show</span><span>Lock</span></div>
      ${groups.map((group) => (group.parts.length ? folded(group) : row(group)))}
    </div>
  `;
}
