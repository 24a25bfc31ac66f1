/** The model picker and its settings, all from the catalogue. */

import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { chooseModel } from "../actions.js";
import { findModel, modelsFor } from "../catalogue.js";
import { engine, store } from "../state.js";
import { isProjecting } from "../theme.js";
import { menu, slider, toggle } from "./fields.js";
import { canChange, offer, shows } from "./offer.js";
import { Panel } from "./panel.js";

/**
 * @import { Model, Setting } from "../catalogue.js"
 * @import { Value } from "../scene/schema.js"
 */

/** @param {Model} model @param {string} name */
function currentValue(model, name) {
  const { params } = store.scene.model;
  return name in params
    ? params[name]
    : model.settings.find((setting) => setting.name === name)?.default;
}

/** @param {Model} model @param {Setting} setting */
function control(model, { control, name, label, help, options }) {
  /** @param {Value} value */
  const apply = (value) => {
    const { scene } = store;
    return {
      ...scene,
      model: { ...scene.model, params: { ...scene.model.params, [name]: value } },
    };
  };
  const field = {
    id: `setting-${name}`,
    code: name,
    label,
    help,
    options,
    value: currentValue(model, name),
  };
  if (control === "slider") return slider({ ...field, apply });
  return (control === "menu" ? menu : toggle)({
    ...field,
    choose: (/** @type {Value} */ value) => store.set(apply(value)),
  });
}

/** @param {string | null} trait */
const suitsData = (trait) => trait === null || Boolean(engine.fit?.traits?.includes(trait));

/** A setting that has been given a value always shows, so that it can be changed back. @param {Model} model @param {Setting} setting */
function applies(model, { name, when, needs }) {
  const holds = when.every((other) =>
    other.values.some((value) => value === currentValue(model, other.name)),
  );
  return holds && (suitsData(needs) || name in store.scene.model.params);
}

/** One menu of titles, and a second where a title has variants. @param {Model} chosen */
function picker(chosen) {
  const offered = [...new Set([...modelsFor(chosen.task), chosen])].filter(
    (model) => model === chosen || suitsData(model.needs),
  );
  const variants = offered.filter(({ title }) => title === chosen.title);
  const titles = offered.filter(
    (model) =>
      model ===
      (model.title === chosen.title ? chosen : offered.find(({ title }) => title === model.title)),
  );
  const shared = { value: chosen.name, choose: chooseModel };
  return html`
    ${menu({ ...shared, id: "model", label: "Model", options: titles.map(({ name, title, family }) => ({ value: name, words: title, group: family })) })}
    ${variants.length > 1 ? menu({ ...shared, id: "variant", label: "Variant", options: variants.map(({ name, variant }) => ({ value: name, words: variant })) }) : nothing}
  `;
}

/** @param {string[]} sentences */
function preparation(sentences) {
  if (!sentences.length) return nothing;
  return html`
    <details ?open=${!isProjecting()}>
      <summary>Before the model</summary>
      <ul class="about preparation">
        ${sentences.map((sentence) => html`<li>${sentence}</li>`)}
        <li>All of this is learned from the training rows alone.</li>
      </ul>
    </details>
  `;
}

function scaling() {
  const { scale, data } = store.scene;
  return toggle({
    id: "scale",
    label: "Standardise the columns",
    help: "This model depends on each column's unit. Standardising gives each a spread of 1, measured on the training rows.",
    value: scale ?? data.table !== undefined,
    choose: (scale) => store.set({ ...store.scene, scale }),
  });
}

/** @param {string} name */
const asked = (name) => store.scene.controls?.show?.includes(`settings.${name}`);

class ModelPanel extends Panel {
  /** @override */
  render() {
    const { model: chosen } = store.scene;
    const model = /** @type {Model} */ (findModel(chosen.name));
    this.hidden = !shows("model", "settings");
    const shown = model.settings.filter(
      (setting) => applies(model, setting) && shows(`settings.${setting.name}`),
    );
    /** A setting that the scene asks for by name is never folded away. @param {Setting} setting */
    const folded = ({ name, more }) => more && !asked(name);
    const scale =
      model.needsScaling && shows("settings.scale") ? offer("settings.scale", scaling()) : null;
    const canReset = Object.keys(chosen.params).every((name) => canChange(`settings.${name}`));
    /** @param {boolean} more */
    const controls = (more) =>
      repeat(
        shown.filter((setting) => folded(setting) === more),
        ({ name }) => `${model.name}.${name}`,
        (setting) => offer(`settings.${setting.name}`, control(model, setting)),
      );
    const reset = () => store.set({ ...store.scene, model: { ...chosen, params: {} } });
    return html`
      <div class="heading">
        <h2>Model</h2>
        ${Object.keys(chosen.params).length && canReset ? html`<button class="quiet" @click=${reset}>Reset settings</button>` : nothing}
      </div>
      ${offer("model", picker(model))}
      ${shows("model") ? nothing : html`<strong>${model.title}</strong>`}
      <p class="about">${model.about} <code>${model.name}</code></p>
      ${controls(false)}${asked("scale") ? scale : nothing}
      ${
        (scale && !asked("scale")) || shown.some(folded)
          ? html`<details><summary>More settings</summary>${controls(true)}${asked("scale") ? nothing : scale}</details>`
          : nothing
      }
      ${preparation(engine.fit?.preparation ?? [])}
    `;
  }
}

customElements.define("model-panel", ModelPanel);
