/**
 * The shapes of a figure (see `pyml/lab/views/`), and what its buttons and handles do.
 *
 * @import { Setting, ViewEntry } from "../../catalogue.js"
 * @import { Surface } from "../../engine/results.js"
 * @import { Label, Scene, Value, View } from "../../scene/schema.js"
 *
 * @typedef {Record<string, Value | Value[]>} Options
 * @typedef {Omit<Setting, "default">} Control
 * @typedef {{ label: string, model: string | null, params: Record<string, Value> | null, options: Options | null }} Action
 * @typedef {{ count: number, at: number, label: string, first: number }} Steps
 * @typedef {{ kind: string, title: string, weight: number } & Record<string, any>} FigurePanel
 * @typedef {Surface & View & { classes: Label[] }} PlacedSurface
 * @typedef {{ marks: Mark[], surface: PlacedSurface | null, shows: string }} Overlay
 *
 * @typedef {object} MarkStyle
 * @property {string} kind
 * @property {string} name
 * @property {string | number} color
 * @property {{ labels: Label[], codes: Int32Array } | null} classes
 * @property {boolean} dashed
 * @property {number | null} opacity
 * @typedef {MarkStyle & Record<string, any>} Mark Its coordinates are Float64Arrays of one length.
 *
 * @typedef {object} Figure
 * @property {string} sentence
 * @property {string} note
 * @property {FigurePanel[]} panels
 * @property {Control[]} controls
 * @property {Options} options
 * @property {Action[]} actions
 * @property {Steps | null} steps
 * @property {Overlay | null} overlay
 * @property {number | null} progress
 *
 * @typedef {object} Host What a panel can do to the page.
 * @property {(action: Action) => void} act
 * @property {(option: string, value: number) => void} drag
 * @property {(option: string, drawnAt: number, step: (from: number) => number) => void} nudge
 */

import { findModel } from "../../catalogue.js";
import { canChange } from "../../panels/offer.js";
import { complain, store } from "../../state.js";

/** The options that the user has set for this view. @param {ViewEntry} view @returns {Options} */
export function optionsOf(view, { panel } = store.scene) {
  return (panel?.view === view.name && panel.options) || {};
}

/** @param {ViewEntry} view @param {Options} changes @returns {Scene} */
export function withOptions(view, changes, scene = store.scene) {
  const options = { ...optionsOf(view, scene), ...changes };
  return { ...scene, panel: { tab: scene.panel?.tab ?? view.tab, view: view.name, options } };
}

/** Like the view of the stage, an option is no step to undo. @param {ViewEntry} view @param {Options} changes */
export function setOptions(view, changes) {
  if (canChange(`dock.${view.tab}`)) store.replace(withOptions(view, changes));
}

/** @param {ViewEntry} view @param {Action} action */
export function act(view, { model, params, options }) {
  setOptions(view, options ?? {});
  if (!model && !params) return;
  const { scene } = store;
  if (model && findModel(model)?.task !== scene.task)
    return complain(`${model} does not suit this task.`);
  const touched = model ? ["model"] : Object.keys(params ?? {}).map((name) => `settings.${name}`);
  if (![`dock.${view.tab}`, ...touched].every(canChange))
    return complain("That setting is fixed here.");
  const from = model ? { name: model, params: {} } : scene.model;
  store.set({ ...scene, model: { ...from, params: { ...from.params, ...params } } });
}
