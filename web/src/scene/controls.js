/** Which controls a scene shows, and which of those can be changed. */

import { catalogue } from "../catalogue.js";

/** @typedef {{ show?: string[], lock?: string[] }} Controls */

/** Each control's name and label. A name also covers those that continue it after a dot. */
export const CONTROLS = {
  task: "Classify or Regress",
  examples: "Examples and built-in tables",
  open: "Opening a file",
  data: "All the data's settings",
  "data.noise": "Noise",
  "data.priors": "Priors",
  "data.seed": "Seed",
  "data.rows": "Rows",
  "data.test": "Test rows",
  "data.columns": "Target and features",
  "data.axes": "Columns on the axes",
  draw: "Drawing and editing",
  model: "Model picker",
  settings: "All the model's settings",
  scores: "All the scores",
  "scores.train": "Training score",
  "scores.test": "Test score",
  "scores.best": "Best possible score",
  "scores.baseline": "Baseline",
  zoom: "Zoom and axis ranges",
  dock: "All the tabs",
  "dock.explain": "Explain",
  "dock.inside": "Inside",
  "dock.truth": "Truth",
  "dock.evaluate": "Evaluate",
  "dock.compare": "Compare",
  "dock.table": "Table",
  "dock.columns": "Columns",
  "dock.predict": "Predict",
  "dock.python": "Python",
  "dock.export": "Export",
  views: "A tab's list of views",
  header: "All the header's buttons",
  "header.lessons": "Lessons",
  "header.undo": "Undo and Redo",
  "header.share": "Share",
  "header.help": "Help",
  "header.theme": "Theme and projector mode",
};

/** One setting is `settings.` and its Python name. @param {string} name */
export const isControl = (name) =>
  Object.hasOwn(CONTROLS, name) ||
  name === "settings.scale" ||
  catalogue.models.some(({ settings }) => settings.some((one) => `settings.${one.name}` === name));

/** @param {string[]} names @param {string} name */
const covers = (names, name) => names.includes(name) || names.includes(name.split(".")[0]);

/** A group is shown if any of it is. @param {Controls | undefined} controls @param {string} name */
export const isShown = (controls, name) =>
  !controls?.show ||
  covers(controls.show, name) ||
  controls.show.some((shown) => shown.startsWith(`${name}.`));

/** @param {Controls | undefined} controls @param {string} name */
export const isLocked = (controls, name) => covers(controls?.lock ?? [], name);

/** @param {Controls | undefined} controls @param {string} name */
export const isFree = (controls, name) => isShown(controls, name) && !isLocked(controls, name);
