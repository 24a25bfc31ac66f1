/** A tab's views: the list of those that apply, and the open one. */

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { openPanel } from "../../actions.js";
import { catalogue, findModel } from "../../catalogue.js";
import { menu } from "../../panels/fields.js";
import { offer } from "../../panels/offer.js";
import { Panel } from "../../panels/panel.js";
import { engine, store } from "../../state.js";
import "./view-figure.js";
import "./views.css";

/** The views of a tab that suit the scene's task, model and data. @param {string} tab */
export function viewsFor(tab) {
  const { task, model } = store.scene;
  /** @param {{ name: string, values: unknown[] }} condition */
  const holds = ({ name, values }) => {
    const setting = findModel(model.name)?.settings.find((each) => each.name === name);
    return !setting || values.includes(name in model.params ? model.params[name] : setting.default);
  };
  return catalogue.views.filter(
    (view) =>
      view.tab === tab &&
      (view.task ?? task) === task &&
      (!view.models.length || view.models.includes(model.name)) &&
      view.when.every(holds) &&
      view.needs.every((trait) => engine.fit?.traits?.includes(trait)),
  );
}

class ViewsTab extends Panel {
  /** The view that the list was last scrolled to. */
  #listed = "";

  /** @override */
  render() {
    const tab = this.getAttribute("tab") ?? "";
    const views = viewsFor(tab);
    const open = views.find(({ name }) => name === store.scene.panel?.view) ?? views[0];
    if (!open)
      return html`<p class="view-message">There is nothing to show here for this model. Explain and Evaluate work for every model.</p>`;
    /** @param {string} view */
    const choose = (view) => view !== open.name && openPanel(tab, { view });
    const options = views.map(({ name, title }) => ({ value: name, words: title }));
    const list = html`
      <nav aria-label="Views">
        ${views.map(({ name, title }) => html`<button class="plain" aria-current=${name === open.name} @click=${() => choose(name)}>${title}</button>`)}
      </nav>
      ${menu({ id: "view", label: "View", value: open.name, options, choose })}
    `;
    return html`
      ${views.length > 1 ? offer("views", list) : nothing}
      ${keyed(open.name, html`<view-figure .view=${open}></view-figure>`)}
    `;
  }

  /** A scene may open a view that is far down the list. @override */
  updated() {
    const button = this.querySelector("nav [aria-current=true]");
    const list = button?.parentElement;
    if (!(button instanceof HTMLElement) || !list || button.textContent === this.#listed) return;
    this.#listed = button.textContent;
    const least = button.offsetTop + button.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, least), button.offsetTop);
  }
}

customElements.define("views-tab", ViewsTab);
