import { LitElement } from "lit";
import { onChange } from "../state.js";

/** A component that shows the page's state and shares the page's styles. */
export class Panel extends LitElement {
  /** @type {AbortController | undefined} */
  #connection;

  /** Aborts when the component leaves the page. */
  get connection() {
    return this.#connection?.signal;
  }

  /** @override */
  createRenderRoot() {
    return this;
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    this.#connection = new AbortController();
    onChange(() => this.requestUpdate(), this.#connection.signal);
  }

  /** @override */
  disconnectedCallback() {
    super.disconnectedCallback();
    this.#connection?.abort();
  }
}
