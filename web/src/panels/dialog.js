import { html } from "lit";
import { icon } from "./icons.js";

/** A modal box that closes on Escape, its button, or a click outside. @param {string} id @param {string} title @param {unknown} body */
export function dialog(id, title, body) {
  /** @param {Event} event */
  const closeFromOutside = ({ target }) => target instanceof HTMLDialogElement && target.close();
  return html`
    <dialog id=${id} aria-labelledby="${id}-title" @click=${closeFromOutside}>
      <div>
        <div class="heading">
          <h2 id="${id}-title">${title}</h2>
          <button class="icon" aria-label="Close" @click=${() => boxOf(id).close()}>${icon("close")}</button>
        </div>
        ${body}
      </div>
    </dialog>
  `;
}

/** @param {string} id */
const boxOf = (id) => /** @type {HTMLDialogElement} */ (document.getElementById(id));

/** @param {string} id */
export const openDialog = (id) => boxOf(id).showModal();
