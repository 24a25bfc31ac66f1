/** What the stage's two axes are, and so which kind of picture it shows. */

import { widthOf } from "../scene/schema.js";

/**
 * @import { Axis, SourceRows } from "../engine/results.js"
 * @import { Label, Scene } from "../scene/schema.js"
 *
 * @typedef {object} Layout
 * @property {"classes" | "stripes" | "curve" | "heat"} kind With one feature, classes are stripes.
 * @property {[Axis, Axis]} axes
 * @property {boolean} projected
 */

/** @param {string} name @returns {Axis} */
const numbers = (name) => ({ name, kind: "number", labels: [] });

/** @param {Scene} scene @param {SourceRows | null} rows @param {Label[]} classes @returns {Layout} */
export function layoutOf(scene, rows, classes) {
  const { task, data } = scene;
  const names = Array.isArray(scene.axes) ? scene.axes : data.features;
  const plain = names ?? (widthOf(data, task) === 1 ? ["x"] : ["x1", "x2"]);
  const [across, up] = data.table !== undefined && rows ? rows.axes : plain.map(numbers);
  const projected = across.kind === "projection";
  if (up)
    return { kind: task === "regression" ? "heat" : "classes", axes: [across, up], projected };
  if (task === "regression")
    return { kind: "curve", axes: [across, numbers(data.target ?? "y")], projected };
  const lines = {
    name: data.target ?? "class",
    kind: /** @type {const} */ ("category"),
    labels: classes.map(String),
  };
  return { kind: "stripes", axes: [across, lines], projected };
}

/** Whether a tool can work there. A projected place is no row, and a heat map's has no value. @param {Layout} layout @param {string} tool */
export function allows({ kind, projected }, tool) {
  if (tool === "move") return !projected;
  return tool === "pen" || tool === "spray" ? !projected && kind !== "heat" : true;
}
