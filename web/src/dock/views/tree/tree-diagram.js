/** A decision tree from the top down. Arrow keys move and choose, and Enter folds or unfolds. */

import { html, nothing, svg } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import { classMark } from "../../../panels/class-mark.js";
import { Panel } from "../../../panels/panel.js";
import { currentClasses } from "../../../state.js";
import { scale } from "../../../theme.js";
import { inkOf } from "../colours.js";
import { layOut, NODE_HEIGHT } from "./layout.js";
import "./tree.css";

/**
 * @import { Host } from "../figure.js"
 * @import { Placed, Tree } from "./layout.js"
 */

class TreeDiagram extends Panel {
  /** @override */
  static properties = { tree: { attribute: false } };

  /** @type {Map<string, boolean>} */
  #byHand = new Map();
  #folds = 0; // changes with #byHand
  #room = { width: 0, height: 0 };
  /** @type {Placed[]} */
  #placed = [];
  /** @type {{ chosen?: string | null, lit?: string | null }} What was last brought into sight. */
  #seen = {};
  /** @type {string | null} */
  #toShow = null;
  #observer = new ResizeObserver(() => {
    this.#room = { width: this.offsetWidth / scale(), height: this.offsetHeight / scale() };
    this.requestUpdate();
  });

  constructor() {
    super();
    this.tree = /** @type {Tree} */ ({});
    this.host = /** @type {Host} */ ({});
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    this.#observer.observe(this);
  }

  /** @override */
  disconnectedCallback() {
    super.disconnectedCallback();
    this.#observer.disconnect();
  }

  /** @override */
  render() {
    if (!this.#room.width) return nothing;
    for (const end of /** @type {const} */ (["lit", "chosen"])) {
      const route = this.tree[end];
      if (route === this.#seen[end]) continue;
      for (let depth = 0; route && depth < route.length; depth++)
        if (this.#byHand.get(route.slice(0, depth)) === false)
          this.#byHand.delete(route.slice(0, depth));
      if (end === "chosen" || end in this.#seen) this.#toShow = route ?? this.#toShow;
      else this.#toShow = "";
      this.#seen[end] = route;
    }
    return guard([this.tree, this.#room, this.#folds], () => this.#diagram());
  }

  /** @override */
  updated() {
    const item = this.#toShow === null ? null : this.#item(this.#toShow);
    this.#toShow = null;
    if (!item) return;
    // Not scrollIntoView, which would scroll the page as well.
    const [box, frame] = [item.getBoundingClientRect(), this.getBoundingClientRect()];
    if (box.left < frame.left || box.right > frame.right)
      this.scrollLeft += (box.left + box.right - frame.left - frame.right) / 2;
    if (box.top < frame.top || box.bottom > frame.bottom)
      this.scrollTop += (box.top + box.bottom - frame.top - frame.bottom) / 2;
  }

  #diagram() {
    const { placed, width, height } = layOut(this.tree, this.#byHand, this.#room);
    this.#placed = placed;
    const known = currentClasses();
    const inks = this.tree.classes.map((label) => inkOf(label, known));
    const stop = placed.find((node) => node.data.route === this.tree.chosen) ?? placed[0];
    return html`
      <div role="tree" aria-orientation="horizontal" aria-label=${this.tree.title}
        style="width: ${width}px; height: ${height}px">
        <svg class="tree-links" width=${width} height=${height} aria-hidden="true">
          ${placed.map((node) => this.#link(node))}
        </svg>
        ${repeat(
          placed,
          (node) => node.data.route,
          (node) => this.#node(node, inks, node === stop),
        )}
      </div>
    `;
  }

  /** @param {Placed} node */
  #link({ parent, x, y, data, depth }) {
    if (!parent) return nothing;
    const top = parent.y + NODE_HEIGHT;
    const middle = (top + y) / 2;
    const lit = this.tree.lit?.startsWith(data.route);
    const yes = data.route.endsWith("y");
    return svg`
      <path class=${lit ? "lit" : ""} stroke-width=${(lit ? 2 : 1) + 4 * data.weight}
        d="M${parent.x},${top}C${parent.x},${middle} ${x},${middle} ${x},${y}"></path>
      ${depth > 1 ? nothing : svg`<text x=${x + (yes ? -6 : 6)} y=${y - 5} text-anchor=${yes ? "end" : "start"}>${yes ? "yes" : "no"}</text>`}
    `;
  }

  /** @param {Placed} node @param {number[]} inks @param {boolean} isTabStop */
  #node(node, inks, isTabStop) {
    const { route, label, detail, shares, leaves, width } = node.data;
    const leaf = leaves === 1;
    const folded = !leaf && !node.children;
    const answer = route && (route.endsWith("y") ? "Yes: " : "No: ");
    const ink = leaf && shares.length ? inks[this.tree.classes.map(String).indexOf(label)] : -1;
    return html`
      <div role="treeitem" data-route=${route} tabindex=${isTabStop ? 0 : -1}
        class=${classMap({ leaf, folded, lit: this.tree.lit?.startsWith(route) ?? false })}
        style="left: ${node.x - width / 2}px; top: ${node.y}px; width: ${width}px; height: ${NODE_HEIGHT}px"
        title="${label}\n${detail}" aria-label="${answer}${label}. ${detail}"
        aria-level=${node.depth + 1} aria-expanded=${leaf ? nothing : !folded}
        aria-selected=${route === this.tree.chosen}
        @click=${() => this.#choose(route)}
        @keydown=${(/** @type {KeyboardEvent} */ event) => this.#press(event, node)}>
        <span class="tree-label">${ink < 0 ? nothing : classMark(ink)}${label}</span>
        <span class="tree-shares">${shares.map((share, i) => html`<i style="flex-grow: ${share}; background: var(--class-${inks[i]})"></i>`)}</span>
        ${
          leaf
            ? nothing
            : html`<span class="tree-fold" data-sign=${folded ? `+${leaves}` : "−"} title=${folded ? `Unfold its ${leaves} leaves` : "Fold"}
                @click=${(/** @type {Event} */ event) => {
                  event.stopPropagation();
                  this.#fold(node);
                }}></span>`
        }
      </div>
    `;
  }

  /** @param {KeyboardEvent} event @param {Placed} node */
  #press(event, node) {
    const level = this.#placed.filter((each) => each.depth === node.depth);
    const beside = (/** @type {number} */ step) => level[level.indexOf(node) + step];
    /** @type {Record<string, () => void>} */
    const keys = {
      ArrowUp: () => this.#go(node.parent),
      ArrowDown: () => (node.children ? this.#go(node.children[0]) : this.#fold(node)),
      ArrowLeft: () => this.#go(beside(-1)),
      ArrowRight: () => this.#go(beside(1)),
      Home: () => this.#go(this.#placed[0]),
      Enter: () => (node.data.route === this.tree.chosen ? this.#fold(node) : this.#go(node)),
      " ": () => this.#go(node),
    };
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    keys[event.key]();
  }

  /** @param {Placed | null | undefined} node */
  #go(node) {
    if (!node) return;
    this.#item(node.data.route)?.focus();
    this.#choose(node.data.route);
  }

  /** Fold it if it is unfolded, and otherwise unfold it. @param {Placed} node */
  #fold({ children, data }) {
    if (data.leaves === 1) return;
    this.#byHand.set(data.route, !children);
    this.#folds++;
    this.#toShow = children ? data.route : `${data.route}y`;
    if (data.cutShort) this.#choose(data.route); // which sends for its children
    this.requestUpdate();
  }

  /** @param {string} route */
  #choose(route) {
    const cleared = Object.fromEntries(this.tree.clears.map((option) => [option, null]));
    this.host.act({ label: "", model: null, params: null, options: { ...cleared, node: route } });
  }

  /** @param {string} route @returns {HTMLElement | null} */
  #item(route) {
    return this.querySelector(`[data-route="${route}"]`);
  }
}

customElements.define("tree-diagram", TreeDiagram);
