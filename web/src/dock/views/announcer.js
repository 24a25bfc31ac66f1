/** Reads a result out once it has stood for a moment, so that a drag or a player does not chatter. */

const STANDS_MS = 600;

export class Announcer {
  element = Object.assign(document.createElement("p"), { className: "unseen", role: "status" });
  /** @type {string | null} */
  #next = null;
  /** @type {number | undefined} */
  #timer;

  /** @param {string | null} words Null while there is no finished result. */
  follow(words) {
    if (words === this.#next) return;
    this.#next = words;
    clearTimeout(this.#timer);
    if (words === null || words === this.element.textContent) return;
    this.#timer = window.setTimeout(() => this.element.replaceChildren(words), STANDS_MS);
  }
}
