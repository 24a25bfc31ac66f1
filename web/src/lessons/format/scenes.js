/** A lesson's `scene` blocks: YAML that gives a whole scene, or changes to the one before. */

import { stringify } from "yaml";
import { catalogue } from "../../catalogue.js";
import { CONTROLS } from "../../scene/controls.js";
import { publicPart } from "../../scene/link.js";
import { isBuiltin, parseScene } from "../../scene/schema.js";
import { Mistake } from "./mistake.js";
import { readYaml } from "./yaml.js";

/**
 * @import { Scene } from "../../scene/schema.js"
 * @typedef {Record<string, any>} Draft A scene as written so far, with `show` and `lock` on top.
 */

/** @param {unknown} value @returns {value is Draft} */
const isMap = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {Draft} map */
const withoutNulls = (map) =>
  Object.fromEntries(Object.entries(map).filter(([, value]) => value !== null));

/** @param {Draft} before @param {Draft} changes */
function merged(before, { controls, ...changes }) {
  const { data, model, panel } = changes;
  const next = { ...before, ...controls, ...changes };
  if (data?.generator || data?.table) {
    for (const name of ["view", "axes", "focus"]) next[name] = changes[name] ?? null;
  } else if (isMap(data)) next.data = withoutNulls({ ...before.data, ...data });
  if (isMap(model) && !model.name && isMap(model.params))
    next.model = {
      ...before.model,
      ...model,
      params: { ...before.model?.params, ...model.params },
    };
  if (isMap(panel) && !panel.tab && !panel.view && isMap(panel.options))
    next.panel = {
      ...before.panel,
      ...panel,
      options: { ...before.panel?.options, ...panel.options },
    };
  return withoutNulls(next);
}

/** A view's name is enough to open it. @param {any} panel */
function withTab(panel) {
  if (typeof panel?.view !== "string" || !panel.view || ["predict", "export"].includes(panel.tab))
    return panel;
  const view = catalogue.views.find(({ name }) => name === panel.view);
  if (!view) throw new Error(`The scene's panel.view names no view: "${panel.view.slice(0, 60)}".`);
  const odd = Object.keys(panel.options ?? {}).find((name) => !Object.hasOwn(view.defaults, name));
  if (odd) {
    const known = Object.keys(view.defaults).join(", ") || "none";
    throw new Error(`The scene's panel.options.${odd} is not among this view's options: ${known}.`);
  }
  return { ...panel, tab: view.tab };
}

/** @param {Scene["model"]} model */
function checkParams({ name, params }) {
  const known = catalogue.models.find((model) => model.name === name)?.params;
  const odd = Object.keys(params).find((key) => known?.includes(key.split("__")[0]) === false);
  if (odd)
    throw new Error(
      `The scene's model.params.${odd} is not among ${name}'s parameters: ${known?.join(", ")}.`,
    );
}

/** @param {Draft} draft @returns {Scene} */
function completed({ show, lock, panel, ...rest }) {
  const scene = parseScene({ ...rest, panel: withTab(panel), controls: { show, lock } });
  checkParams(scene.model);
  const { table } = scene.data;
  if (table !== undefined && !isBuiltin(table))
    throw new Error("The scene's data.table must be built in, since a lesson holds no file.");
  const tab = scene.panel && `dock.${scene.panel.tab}`;
  if (tab && !Object.hasOwn(CONTROLS, tab))
    throw new Error(`The scene's panel.tab names no tab: "${scene.panel?.tab}".`);
  return { ...scene, controls: { show: show && [...show, "header", ...(tab ? [tab] : [])], lock } };
}

/** @param {string} text @param {number} line That of the opening fence. @param {Draft} before */
export function readScene(text, line, before) {
  const { value: changes, document, lineAt } = readYaml(text, line);
  try {
    if (!isMap(changes)) throw new Error('A scene needs lines like "testShare: 0.5".');
    const draft = merged(before, changes);
    const scene = completed(draft);
    // Later changes apply to the example on show, even if it was left out.
    if (!draft.data && scene.data.generator) draft.data = { generator: scene.data.generator };
    return { draft, scene };
  } catch (problem) {
    const { message } = /** @type {Error} */ (problem);
    const path = /^(?:The scene's |A scene has no field ")([\w.]+)/.exec(message)?.[1] ?? "";
    /** @type {any} */
    const node = document.getIn(path.replace(/^controls\./, "").split("."), true);
    const quoted = text.indexOf(/^"(.+?)"/.exec(message)?.[1] ?? "\0");
    const offset = node?.range?.[0] ?? quoted;
    throw new Mistake(offset < 0 ? line : lineAt(offset), message.slice(0, 900));
  }
}

/** A step to paste into a lesson. @param {Scene} scene */
export function stepFor(scene) {
  const { version, controls, ...rest } = publicPart(scene);
  const lines = Object.entries({ ...rest, ...controls })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => {
      const options = { collectionStyle: /** @type {const} */ ("flow"), lineWidth: 0 };
      return `${name}: ${stringify(value, { ...options, aliasDuplicateObjects: false })}`;
    });
  return `## The step's title\n\nWhat to look at.\n\n\`\`\`scene new\n${lines.join("")}\`\`\`\n`;
}
