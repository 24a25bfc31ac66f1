/** A figure's panels, side by side. Each kind is drawn by the module in panels/ with its name. */

import { html, nothing } from "lit";
import { Panel } from "../../panels/panel.js";
import { complain } from "../../state.js";
import "./figure-panels.css";

/**
 * @import { FigurePanel, Host } from "./figure.js"
 * @typedef {(panel: any, host: Host) => unknown} Draw
 */

/** @type {Map<string, Draw>} */
const loaded = new Map();

class FigurePanels extends Panel {
  /** @override */
  static properties = { panels: { attribute: false } };

  constructor() {
    super();
    /** @type {FigurePanel[]} */
    this.panels = [];
    this.host = /** @type {Host} */ ({});
  }

  /** @override */
  render() {
    return this.panels.map(
      (panel) => html`
        <section class="view-panel of-${panel.kind}" style="flex-grow: ${Number(panel.weight)}">
          ${panel.title ? html`<h3>${panel.title}</h3>` : nothing}
          ${this.#renderer(panel.kind)?.(panel, this.host)}
        </section>
      `,
    );
  }

  /** @param {string} kind */
  #renderer(kind) {
    if (!loaded.has(kind))
      import(`./panels/${kind}.js`).then(
        ({ draw }) => {
          loaded.set(kind, draw);
          this.requestUpdate();
        },
        () => {
          loaded.set(kind, () => nothing);
          complain("That view could not be downloaded. Check the connection, and reload the page.");
        },
      );
    return loaded.get(kind);
  }
}

customElements.define("figure-panels", FigurePanels);
