/** Whether a student could reach a task's solution with the controls that the step offers. */

import { isFree } from "../../scene/controls.js";

/**
 * @import { Scene } from "../../scene/schema.js"
 * @import { Draft } from "./scenes.js"
 */

/** @type {Record<string, string>} */
const DATA_CONTROLS = {
  noise: "data.noise",
  seed: "data.seed",
  n: "data.rows",
  priors: "data.priors",
  target: "data.columns",
  features: "data.columns",
  kinds: "dock.columns",
};
/** @type {Record<string, string>} */
const FIELD_CONTROLS = {
  testShare: "data.test",
  scale: "settings.scale",
  axes: "data.axes",
  code: "dock.python",
};

/** @param {Draft} a @param {Draft} b */
const differing = (a = {}, b = {}) =>
  Object.keys({ ...a, ...b }).filter((key) => JSON.stringify(a[key]) !== JSON.stringify(b[key]));

/** The controls that a student needs to get from one scene to another. @param {Scene} from @param {Scene} to */
function controlsBetween(from, to) {
  const [fields, data] = [differing(from, to), differing(from.data, to.data)];
  const sameSource = !data.includes("generator") && !data.includes("table");
  const sameModel = from.model.name === to.model.name;
  const settings = differing(sameModel ? from.model.params : {}, to.model.params);
  return [
    from.task !== to.task && "task",
    ...(sameSource ? data.map((name) => DATA_CONTROLS[name] ?? "draw") : ["examples"]),
    ...fields.map((name) => (sameSource || name !== "axes") && FIELD_CONTROLS[name]),
    !sameModel && "model",
    ...settings.map((name) => `settings.${name}`),
    fields.includes("panel") && to.panel && `dock.${to.panel.tab}`,
    to.panel?.view && to.panel.view !== from.panel?.view && "views",
  ].filter((name) => typeof name === "string");
}

/** @param {Scene} from @param {Scene} to */
export const missingControls = (from, to) => [
  ...new Set(controlsBetween(from, to).filter((name) => !isFree(from.controls, name))),
];
