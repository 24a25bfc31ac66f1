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

  /** @type {Set<string>} The kinds asked for. One that fails is asked for again when the view reopens. */
  #asked = new Set();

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
        <section class="view-panel of-${panel.kind}" style="--weight: ${Number(panel.weight)}">
          ${panel.title ? html`<h3>${panel.title}</h3>` : nothing}
          ${this.#renderer(panel.kind)?.(panel, this.host)}
        </section>
      `,
    );
  }

  /** @param {string} kind */
  #renderer(kind) {
    if (!loaded.has(kind) && !this.#asked.has(kind)) {
      this.#asked.add(kind);
      import(`./panels/${kind}.js`).then(({ draw }) => {
        loaded.set(kind, draw);
        this.requestUpdate();
      }, complain);
    }
    return loaded.get(kind);
  }
}

customElements.define("figure-panels", FigurePanels);
