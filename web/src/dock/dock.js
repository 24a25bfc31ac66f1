/** The tabs under the stage. Each is loaded when it is first opened, and only the open one works. */

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { openPanel } from "../actions.js";
import { icon } from "../panels/icons.js";
import { canChange, offer, shows } from "../panels/offer.js";
import { Panel } from "../panels/panel.js";
import { complain, store } from "../state.js";

/** @typedef {{ name: string, title: string, load: () => Promise<unknown>, body: unknown, forTables?: boolean }} Tab */

/** @param {string} name @param {string} title @returns {Tab} */
const ofViews = (name, title) => ({
  name,
  title,
  load: () => import("./views/views-tab.js"),
  body: html`<views-tab tab=${name}></views-tab>`,
});

/** @type {Tab[]} */
const TABS = [
  ofViews("explain", "Explain"),
  ofViews("inside", "Inside"),
  ofViews("truth", "Truth"),
  ofViews("evaluate", "Evaluate"),
  ofViews("compare", "Compare"),
  {
    name: "table",
    title: "Table",
    load: () => import("./table/table-tab.js"),
    body: html`<table-tab></table-tab>`,
  },
  {
    name: "columns",
    title: "Columns",
    load: () => import("./columns/columns-tab.js"),
    body: html`<columns-tab></columns-tab>`,
    forTables: true,
  },
  {
    name: "predict",
    title: "Predict",
    load: () => import("./predict/predict-tab.js"),
    body: html`<predict-tab></predict-tab>`,
  },
  {
    name: "python",
    title: "Python",
    load: () => import("./python/python-tab.js"),
    body: html`<python-tab></python-tab>`,
  },
  {
    name: "export",
    title: "Export",
    load: () => import("./export/export-tab.js"),
    body: html`<export-tab></export-tab>`,
  },
];

const offered = () =>
  TABS.filter(
    (tab) => shows(`dock.${tab.name}`) && (!tab.forTables || store.scene.data.table !== undefined),
  );
const opened = () => offered().find(({ name }) => name === store.scene.panel?.tab);

/** The Columns tab is another way to choose the target and the features. @param {Tab} tab */
const controlOf = ({ name }) =>
  name === "columns" && shows("data.columns") && !canChange("data.columns")
    ? "data.columns"
    : `dock.${name}`;

class Dock extends Panel {
  #tall = false;
  /** @type {Tab | undefined} */
  #loaded;

  /** @override */
  render() {
    const open = opened();
    this.hidden = !offered().length;
    // A locked tab's button is disabled while it is open.
    const reachable =
      open && canChange(`dock.${open.name}`) ? open : offered().find((tab) => tab !== open);
    const toggleHeight = () => {
      this.#tall = !this.#tall;
      this.requestUpdate();
    };
    const buttons = html`
      <button class="icon grow" aria-label=${this.#tall ? "Make the panel smaller" : "Make the panel larger"} @click=${toggleHeight}>${icon(this.#tall ? "down" : "up")}</button>
      <button class="icon" aria-label="Close the panel" ?disabled=${!canChange(`dock.${open?.name}`)} @click=${this.#close}>${icon("close")}</button>
    `;
    return html`
      <div class="tab-bar">
        <div role="tablist" aria-label="Panels" @keydown=${moveFocus}>${offered().map((tab) => tabButton(tab, tab === reachable, tab === open))}</div>
        ${open ? buttons : nothing}
      </div>
      ${open ? html`<div id="dock-body" role="tabpanel" aria-labelledby="tab-${open.name}" class=${this.#tall ? "tall" : ""}>${keyed(open.name, offer(controlOf(open), open.body))}</div>` : nothing}
    `;
  }

  #close() {
    document.getElementById(`tab-${opened()?.name}`)?.focus({ preventScroll: true });
    openPanel(null);
  }

  /** @override */
  updated() {
    const open = opened();
    if (open === this.#loaded) return;
    this.#loaded = open;
    const button = this.querySelector("[aria-selected=true]");
    if (button instanceof HTMLElement)
      button.parentElement?.scrollTo({ left: button.offsetLeft - 100 });
    open?.load().catch(complain);
  }
}

/** @param {Tab} tab @param {boolean} reachable Whether Tab stops at it. @param {boolean} isOpen */
function tabButton({ name, title }, reachable, isOpen) {
  return html`
    <button id="tab-${name}" role="tab" class="plain" tabindex=${reachable ? 0 : -1} aria-selected=${isOpen} ?disabled=${isOpen && !canChange(`dock.${name}`)} @click=${() => openPanel(isOpen ? null : name)}>${title}</button>
  `;
}

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const { key, target } = event;
  if (!(target instanceof HTMLElement)) return;
  const tabs = [...(target.parentElement?.querySelectorAll("button:enabled") ?? [])];
  const at = tabs.indexOf(target);
  const place = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[key];
  if (place === undefined) return;
  event.preventDefault();
  const next = tabs.at(place);
  if (next instanceof HTMLElement) next.focus();
}

customElements.define("pyml-dock", Dock);
