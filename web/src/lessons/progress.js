/** How far the student is in each lesson. With storage blocked, it lasts for this visit. */

import * as v from "valibot";

const KEY = `pyml.lessons:${location.pathname.replace(/index\.html$/, "")}`;
const Place = v.pipe(v.number(), v.integer(), v.minValue(0));
const Progress = v.object({
  at: Place,
  done: v.array(Place),
  answers: v.record(v.string(), Place),
});

/** @typedef {v.InferOutput<typeof Progress>} Progress Steps and choices count from 0. */

/** @type {Map<string, Progress>} What storage would not take. */
const unsaved = new Map();

/** @param {string} name @returns {Progress} */
export function progressOf(name) {
  try {
    return (
      unsaved.get(name) ?? v.parse(Progress, JSON.parse(localStorage.getItem(KEY + name) ?? ""))
    );
  } catch {
    return { at: 0, done: [], answers: {} };
  }
}

/** @param {string} name @param {Partial<Progress>} changes */
export function record(name, changes) {
  const progress = { ...progressOf(name), ...changes };
  try {
    localStorage.setItem(KEY + name, JSON.stringify(progress));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, progress);
  }
}
