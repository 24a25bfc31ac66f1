/** The models and examples, as `pyml.lab.catalogue` exports them at build time. */

import exported from "../generated/catalogue.json" with { type: "json" };

/**
 * @import { Label, Task, Value, View } from "./scene/schema.js"
 * @import { SourceRows } from "./engine/results.js"
 *
 * @typedef {object} Setting
 * @property {"slider" | "menu" | "switch"} control
 * @property {string} name The Python name.
 * @property {string} label
 * @property {string} help
 * @property {{ value: Value, words: string | null }[]} options
 * @property {Value} default
 * @property {boolean} more Folded away until asked for.
 * @property {{ name: string, values: Value[] }[]} when Shown only while these all hold.
 * @property {string | null} needs Shown only for data with this trait.
 *
 * @typedef {object} Model
 * @property {string} name
 * @property {string} module Where its class is written.
 * @property {Task} task
 * @property {string} title
 * @property {string} variant Models with one title share a place in the picker, and differ by this.
 * @property {string | null} needs Offered only for data with this trait.
 * @property {string} family
 * @property {string} about
 * @property {boolean} needsScaling
 * @property {string[]} params Every name that a scene can set, with a control or without.
 * @property {Setting[]} settings
 *
 * @typedef {object} Example
 * @property {string} name
 * @property {Task} task
 * @property {string} title
 * @property {string} about
 * @property {number} noise
 * @property {number} maxNoise
 * @property {View} view
 * @property {Label[]} classes
 * @property {number[][]} thumbnail Rows of (x, y, class), or (x, y).
 *
 * @typedef {object} First What a task starts with.
 * @property {{ generator: string, n: number, noise: number, seed: number }} data
 * @property {string} model
 * @property {SourceRows} rows
 *
 * @typedef {object} BuiltinTable
 * @property {string} name
 * @property {string} title
 * @property {string} about
 * @property {string} credit
 * @property {Task} task
 * @property {string} target
 * @property {string[]} features
 * @property {string[] | "pca"} axes
 *
 * @typedef {object} ViewEntry See `View` in pyml/lab/views/registry.py.
 * @property {string} name
 * @property {string} title
 * @property {string} tab
 * @property {string} module
 * @property {Task | null} task
 * @property {string[]} models
 * @property {string[]} needs
 * @property {Setting["when"]} when
 * @property {Omit<Setting, "default">[]} controls
 * @property {Record<string, Value>} defaults
 * @property {boolean | "without test rows"} slow
 * @property {boolean} followsPointer
 * @property {boolean} usesModel
 *
 * @typedef {object} Catalogue
 * @property {ViewEntry[]} views
 * @property {Model[]} models
 * @property {Model[]} own For each task, whatever the student's code stages.
 * @property {Example[]} examples
 * @property {BuiltinTable[]} tables
 * @property {Record<Task, First>} first
 * @property {number} rows
 * @property {number} fullSample A smaller example gets the test rows of one this size.
 * @property {number} testShare
 */

export const catalogue = /** @type {Catalogue} */ (/** @type {unknown} */ (exported));

/** @param {Task} task */
export const modelsFor = (task) => catalogue.models.filter((model) => model.task === task);

/** @param {Task} task */
export const examplesFor = (task) => catalogue.examples.filter((example) => example.task === task);

/** @param {string | undefined} name */
export const findModel = (name) =>
  [...catalogue.models, ...catalogue.own].find((model) => model.name === name);

/** @param {string | undefined} name */
export const findExample = (name) => catalogue.examples.find((example) => example.name === name);

/** @param {string | undefined} id A scene's `data.table`. */
export const findTable = (id) => catalogue.tables.find(({ name }) => `builtin:${name}` === id);
