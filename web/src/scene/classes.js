/** The classes in the order that gives each its colour and shape. */

import { exampleClasses } from "./schema.js";

/**
 * @import { Label, Scene } from "./schema.js"
 * @import { SourceRows } from "../engine/results.js"
 */

/** The source's, then those that the scene declares, then any others. @param {Scene} scene @param {SourceRows | null} rows */
export function classesOf({ task, data }, rows) {
  if (task === "regression") return [];
  const source = exampleClasses(data) ?? rows?.classes ?? [];
  const used = [...new Set(data.y)].sort((a, b) => (a < b ? -1 : 1));
  const classes = [...new Set([...source, ...(data.classes ?? []), ...used])];
  while (classes.length < 2 && data.table === undefined) classes.push(nextClass(classes));
  return classes;
}

/** A label of the same kind as the others. @param {Label[]} classes @returns {Label} */
export function nextClass(classes) {
  if (typeof classes[0] === "boolean") return !classes[0];
  if (typeof classes[0] === "number") return Math.max(...classes.map(Number)) + 1;
  return [..."ABCDEFGHIJK"].filter((letter) => !classes.includes(letter))[0];
}
